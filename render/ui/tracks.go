package ui

import "sort"

// maxExtent bounds the length of a container's contents, and so a scroll offset.
const maxExtent = 1e9

// track is a column or a row of cells. Every container is a grid of them: a Row has one row, and a Column one column.
type track struct {
	natural     float32 // what its cells would like
	narrowest   float32 // what they can make do with by wrapping their text
	least, grow float32 // what they insist on if the track grows, and its share of the spare room
	start, size float32
}

// tracks is all of a container's tracks along one axis.
type tracks struct {
	list    []track
	natural float32 // the length that gives each track its natural size
	slack   float32 // how much the tracks that do not grow can give up of that
	extent  float32 // the length that they have been fitted into, or more if they overflow

	measured, fitted bool
	available        float32 // what they were last fitted into
}

// reset makes a number of empty tracks.
func (t *tracks) reset(count int) {
	t.list = append(t.list[:0], make([]track, count)...)
	t.measured = false
	t.fitted = false
}

// include makes room in a track for a cell.
func (t *tracks) include(index int, natural, narrowest, least, grow float32) {
	track := &t.list[index]
	track.natural = max(track.natural, natural)
	track.narrowest = max(track.narrowest, narrowest)
	track.least = max(track.least, least)
	track.grow = max(track.grow, grow)
}

// sums returns the length of the gaps and of the tracks that do not grow, and the shares of those that do.
// It adds in float64, as a long list would otherwise drift by whole points.
func (t *tracks) sums(gap float32) (fixed, shares float64) {
	fixed = float64(gap) * float64(max(len(t.list)-1, 0))
	for i := range t.list {
		if track := &t.list[i]; track.grow > 0 {
			shares += float64(track.grow)
		} else {
			fixed += float64(track.natural)
		}
	}
	return fixed, shares
}

// narrowest returns the length that the tracks can make do with.
func (t *tracks) narrowest(gap float32) float32 {
	length := gap * float32(max(len(t.list)-1, 0))
	for i := range t.list {
		length += t.list[i].narrowest
	}
	return min(length, t.natural)
}

// finishMeasuring works out the natural length, once every cell has been included.
func (t *tracks) finishMeasuring(gap float32) {
	var perShare float64
	t.slack = 0
	for i := range t.list {
		if track := &t.list[i]; track.grow > 0 {
			perShare = max(perShare, float64(track.natural)/float64(track.grow))
		} else {
			t.slack += track.natural - track.narrowest
		}
	}
	fixed, shares := t.sums(gap)
	t.natural = float32(min(fixed+perShare*shares, maxExtent))
	t.measured = true
}

// fit places the tracks in a length. If none grows, spread shares out what is spare evenly.
// Where the length is too short, those that can wrap share the shortfall.
func (t *tracks) fit(available, gap float32, spread bool) {
	if t.fitted && t.available == available {
		return
	}
	fixed, shares := t.sums(gap)
	spare := max(float64(available)-fixed, 0)
	shortfall := min(float32(fixed-float64(available)), t.slack)
	var position float64
	t.extent = 0
	for i := range t.list {
		track := &t.list[i]
		track.start = float32(position)
		track.size = track.natural
		if track.grow > 0 {
			track.size = max(float32(spare*float64(track.grow)/shares), track.least)
		} else if shortfall > 0 {
			track.size -= (track.natural - track.narrowest) * shortfall / t.slack
		} else if spread && shares == 0 {
			track.size += float32(spare / float64(len(t.list)))
		}
		t.extent = track.start + track.size
		position += float64(track.size) + float64(gap)
	}
	t.fitted = true
	t.available = available
}

// stretch gives a length to the one track that lies across a row or a column. It need not have been measured.
func (t *tracks) stretch(length float32) {
	if len(t.list) != 1 {
		t.reset(1)
	}
	t.list[0].start = 0
	t.list[0].size = length
	t.extent = length
}

// between returns the range of the tracks that touch a stretch of the axis.
func (t *tracks) between(from, to float32) (first, end int) {
	first = sort.Search(len(t.list), func(i int) bool { return t.list[i].start+t.list[i].size >= from })
	end = sort.Search(len(t.list), func(i int) bool { return t.list[i].start > to })
	return first, end
}
