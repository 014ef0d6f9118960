package audio

import "math"

// maxHeld is for how many calls of Follow a voice waits for its source to start again. A Restore that is no rollback thus soon silences it.
const maxHeld = 30

// followRecords has each of the last frame's requests name the playback that now stands for its own, and notes which have run out.
func (l *requestList) followRecords() {
	for i := range l.previous {
		r := &l.previous[i]
		if record := l.player.started.find(r.id.serial); record != nil {
			r.source = record.latest.playback()
			if r.done {
				record.reached = math.Inf(1)
			}
		}
	}
}

// resumeVoices gives each source the voice that it had before any rollback, and leaves out those that would only repeat themselves.
func (l *requestList) resumeVoices() {
	kept := l.requests[:0]
	for i := range l.requests {
		r := &l.requests[i]
		if r.id.entity == 0 || l.resume(r) {
			kept = append(kept, *r)
		}
	}
	clear(l.requests[len(kept):])
	l.requests = kept
}

// resume reports whether a source has anything left to play.
func (l *requestList) resume(r *voiceRequest) bool {
	var record *record
	before := l.previousOf(r.source)
	if before != nil {
		r.id = before.id
		record = l.player.started.find(r.id.serial)
	} else {
		record = l.recordOf(r.source)
	}
	if record == nil {
		return true
	}

	if before == nil {
		r.id = record.heard.playback()
		r.id.serial = record.serial
		if record.voiced {
			if r.time <= record.reached && r.loop.frames() == 0 {
				return false
			}
			r.start = r.time
		}
	}
	record.voiced = true
	record.reached = max(record.reached, r.time)
	if l.player.catchingUp() {
		r.time = 0 // The voice is ahead of its source, and must not be moved back.
	}
	return true
}

// recordOf returns the record of a playback's start, or nil.
func (l *requestList) recordOf(source voiceID) *record {
	for record := range l.player.started.all() {
		if record.latest.playback() == source {
			return record
		}
	}
	return nil
}

// holdVoices keeps the voices of sources whose start has been undone, for as long as they may yet start again.
func (l *requestList) holdVoices() {
	for _, r := range l.previous {
		record := l.player.started.find(r.id.serial)
		awaited := record != nil && record.credit && l.player.frame < record.deadline()
		if !awaited || r.held == maxHeld || len(l.requests) == maxVoices {
			continue
		}
		if indexOfRequest(l.requests, r.id) < 0 {
			r.held++
			r.time = 0
			l.requests = append(l.requests, r)
		}
	}
}

// playback returns the id of what a source's cue has started.
func (c *cue) playback() voiceID { return voiceID{entity: c.entity, number: c.frame, sound: c.sound} }
