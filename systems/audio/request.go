package audio

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/transform"
)

// lateStart is how many seconds a source may have played before it gets a voice, and still be heard from where it began.
// Skipping those seconds would cut off the sound's attack.
const lateStart = 0.1

// voiceRequest is what the game's goroutine wants one voice to play.
type voiceRequest struct {
	id      voiceID
	start   float64 // the seconds into the sound at which a new voice begins
	time    float64 // the source's own time, which the voice must stay near; 0 if there is none to follow
	pitch   float32
	gain    [2]float32 // left and right
	loop    loop
	spatial bool
	done    bool // set by Mix when the sound has run out

	// source is the id that a source's playback has now. After a rollback, the voice may have begun under another.
	source voiceID
	held   int // in how many frames it has been kept with no source

	// A one-shot has no component, so its request keeps these from frame to frame.
	volume   float32
	position mgl32.Vec3
}

// voiceID matches a request to its voice. Playing a source again gives it a new one.
type voiceID struct {
	entity ecs.Entity // zero for a one-shot
	number uint64     // the frame in which a source started, or a one-shot's serial number
	sound  *asset.Sound
	serial uint64 // that of the record of a source's start, or 0
}

func (r *voiceRequest) power() float32 { return r.gain[0]*r.gain[0] + r.gain[1]*r.gain[1] }

// requestList picks, in each frame, the sounds that get a voice.
type requestList struct {
	player       *Player
	requests     []voiceRequest
	previous     []voiceRequest // the last frame's, with done filled in
	oneShotCount uint64
}

func (l *requestList) build(w *ecs.World, camera ecs.Entity) {
	p := Of(w)
	tree := transform.TreeOf(w)
	if p != l.player { // Another world's sounds do not carry on in this one.
		l.player = p
		clear(l.previous)
		l.previous = l.previous[:0]
	}
	clear(l.requests)
	l.requests = l.requests[:0]
	l.followRecords()
	panner := newPanner(p, tree, camera)

	for _, r := range l.previous {
		if r.id.entity == 0 && !r.done {
			l.addOneShot(r, &panner)
		}
	}
	for {
		shot, ok := p.takeOneShot()
		if !ok {
			break
		}
		l.oneShotCount++
		l.addOneShot(voiceRequest{
			id:       voiceID{number: l.oneShotCount, sound: shot.sound},
			pitch:    1,
			spatial:  shot.spatial,
			volume:   shot.volume,
			position: shot.position,
		}, &panner)
	}

	for table := range p.activeSources.Tables() {
		sources := p.readSources.In(table)
		for i := range sources {
			l.addSource(table.Entities()[i], &sources[i], tree, &panner)
		}
	}
	l.keepLoudest()
	l.resumeVoices()
	l.holdVoices()
}

// addOneShot adds the request even if it is silent at present, since only its voice keeps a one-shot's time.
func (l *requestList) addOneShot(r voiceRequest, panner *panner) {
	r.gain = panner.flatGain(r.volume)
	if r.spatial {
		r.gain = panner.spatialGain(r.position, DefaultRange, r.volume)
	}
	l.requests = append(l.requests, r)
}

// addSource adds a request for the source if it can be heard.
func (l *requestList) addSource(e ecs.Entity, s *Source, tree *transform.Tree, panner *panner) {
	id := voiceID{entity: e, number: s.startFrame, sound: s.Sound}
	// The device lags behind the game, so a source that has ended keeps its voice until that has run out too.
	wanted := s.state == playing || s.state == ended && l.stillPlaying(id)
	if !wanted || s.Sound == nil || s.Check() != nil {
		return
	}

	r := voiceRequest{
		id:      id,
		source:  id,
		start:   s.startTime,
		pitch:   s.Pitch,
		gain:    panner.flatGain(s.Volume),
		time:    s.time,
		spatial: s.Spatial,
	}
	if s.Loop && s.state == playing {
		r.loop.start, r.loop.end = s.loopFrames()
	}
	if s.time < s.startTime || s.time > s.startTime+lateStart {
		r.start = s.time
	}
	if s.Spatial {
		r.gain = panner.spatialGain(tree.WorldPose(e).Position, s.Range, s.Volume)
	}
	if r.power() > 0 {
		l.requests = append(l.requests, r)
	}
}

// stillPlaying reports whether the last frame requested a voice, and that has not run out.
func (l *requestList) stillPlaying(source voiceID) bool {
	before := l.previousOf(source)
	return before != nil && !before.done
}

// previousOf returns the last frame's request for a source's playback, or nil.
func (l *requestList) previousOf(source voiceID) *voiceRequest {
	for i := range l.previous {
		if l.previous[i].source == source {
			return &l.previous[i]
		}
	}
	return nil
}

// keepLoudest cuts the list down to maxVoices. Of equals it prefers the newer, since an old sound has mostly died away.
func (l *requestList) keepLoudest() {
	if len(l.requests) <= maxVoices {
		return
	}
	slices.SortFunc(l.requests, func(a, b voiceRequest) int {
		return cmp.Or(
			cmp.Compare(b.power(), a.power()),
			cmp.Compare(b.id.entity, a.id.entity),
			cmp.Compare(b.id.number, a.id.number),
		)
	})
	clear(l.requests[maxVoices:])
	l.requests = l.requests[:maxVoices]
}

func indexOfRequest(requests []voiceRequest, id voiceID) int {
	for i := range requests {
		if requests[i].id == id {
			return i
		}
	}
	return -1
}
