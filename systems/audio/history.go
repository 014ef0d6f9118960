package audio

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
)

const (
	// maxRecords is how many sounds a history holds. Beyond that the newest replaces the oldest.
	maxRecords = 1024
	// maxShift is by how many frames a rollback may move a sound that still counts as the same one.
	maxShift = 4
)

// cue is a call of Play or PlayAt, or the start of a source.
type cue struct {
	sound *asset.Sound
	frame uint64

	// These are a one-shot's.
	volume   float32
	spatial  bool
	position mgl32.Vec3

	// These are a source's.
	entity    ecs.Entity
	startTime float64
}

// mayRepeat reports whether a cue can be another as a rollback has corrected it.
func (c *cue) mayRepeat(other *cue) bool {
	shift := max(c.frame, other.frame) - min(c.frame, other.frame)
	return c.sound == other.sound && shift <= maxShift && c.spatial == other.spatial && c.startTime == other.startTime
}

// difference is 0 for equal cues. It only ranks candidates, so it has no unit.
func (c *cue) difference(other *cue) float32 {
	sum := c.position.Sub(other.position).Len() + mgl32.Abs(c.volume-other.volume)
	if c.entity != other.entity {
		sum++
	}
	// All shifts count alike, so that a burst of shots that has moved as a whole is matched in its order.
	if c.frame != other.frame {
		sum += 0.001
	}
	return sum
}

// record is a sound that has been played once.
type record struct {
	serial   uint64
	playedAt float64
	// heard is the cue that was played, and latest is the one that stands for it since the last rollback.
	heard, latest cue
	// order is how many cues the history had taken before the latest.
	order uint64
	// credit says that a Restore has undone the latest cue, so that its repeat is not to be played.
	credit bool

	// A mixer notes whether it has given a source a voice, and up to which of the source's times.
	voiced  bool
	reached float64
}

// mayBeRepeatedBy goes by both cues, since one rollback may move a sound and the next move it back.
func (r *record) mayBeRepeatedBy(c *cue) bool { return c.mayRepeat(&r.latest) || c.mayRepeat(&r.heard) }

// deadline returns the last frame in which a cue may repeat it.
func (r *record) deadline() uint64 { return max(r.heard.frame, r.latest.frame) + maxShift }

// history is the recent sounds, by which frames that are run again play none twice.
type history struct {
	// records is a ring buffer by serial number, made on first use. It holds those after dropped, up to newest.
	records         *[maxRecords]record
	dropped, newest uint64
	cues            uint64 // how many it has taken, repeats included
	deadline        uint64 // the latest of any credit, after which there is no need to search
}

// add records a cue that is played, and returns its serial number, which is never 0.
func (h *history) add(c cue, now float64) uint64 {
	if h.records == nil {
		h.records = new([maxRecords]record)
	}
	h.newest++
	if h.newest-h.dropped > maxRecords {
		h.dropped++
	}
	h.records[h.newest%maxRecords] = record{serial: h.newest, playedAt: now, heard: c, latest: c, order: h.cues}
	h.cues++
	return h.newest
}

// find returns the record with a serial number, or nil if it is no longer held.
func (h *history) find(serial uint64) *record {
	if serial <= h.dropped {
		return nil
	}
	return &h.records[serial%maxRecords]
}

// all yields the records from the oldest on.
func (h *history) all() iter.Seq[*record] {
	return func(yield func(*record) bool) {
		for serial := h.dropped + 1; serial <= h.newest; serial++ {
			if !yield(&h.records[serial%maxRecords]) {
				return
			}
		}
	}
}

// undo makes credits of the cues since a snapshot, which was taken after a frame and a number of cues.
func (h *history) undo(frame, cues uint64) {
	for r := range h.all() {
		if r.order >= cues && r.latest.frame > frame {
			r.credit = true
			h.deadline = max(h.deadline, r.deadline())
		}
	}
}

// useCredit reports whether a cue repeats one that has been undone, and if so has it stand for the most alike of those.
func (h *history) useCredit(c cue) bool {
	if c.frame > h.deadline {
		return false
	}
	var best *record
	var least float32
	for r := range h.all() {
		if !r.credit || !r.mayBeRepeatedBy(&c) {
			continue
		}
		if difference := c.difference(&r.latest); best == nil || difference < least {
			best = r
			least = difference
		}
	}
	if best == nil {
		return false
	}
	best.credit = false
	h.setLatest(best, c)
	return true
}

// unheard returns what to play for a cue that has found no credit. That is the cue itself,
// unless a new sound elsewhere came before it and has used its credit.
func (h *history) unheard(c cue) cue {
	if c.frame > h.deadline {
		return c
	}
	for r := range h.all() {
		if r.mayBeRepeatedBy(&c) && c.difference(&r.heard) < r.latest.difference(&r.heard) {
			other := r.latest
			h.setLatest(r, c)
			return other
		}
	}
	return c
}

func (h *history) setLatest(r *record, c cue) {
	r.latest = c
	r.order = h.cues
	h.cues++
}

// forget has a sound count as never played.
func (h *history) forget(serial uint64) {
	if r := h.find(serial); r != nil {
		*r = record{}
	}
}

// dropBefore lets go of the records from before a time.
func (h *history) dropBefore(time float64) {
	for h.dropped < h.newest && h.find(h.dropped+1).playedAt < time {
		h.forget(h.dropped + 1)
		h.dropped++
	}
}
