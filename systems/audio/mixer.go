package audio

import (
	"slices"
	"sync"

	"github.com/facet/facet/ecs"
)

const (
	// Rate is the frames a second that a Mixer makes.
	Rate = 48000
	// maxVoices is how many sounds are heard at once. Of more, those with the most gain at the listener are.
	maxVoices = 64

	// limiterRelease is the share of a peak's excess that is left a frame later: it falls to a third in 0.1 s.
	limiterRelease = 1 - 10.0/Rate
)

// Mixer makes samples of a world's sounds. The zero value is ready to use. The game's goroutine calls Follow and Silence,
// and one other may call Mix. Neither waits for the other's work: they share only a short list.
type Mixer struct {
	// Only the game's goroutine uses this.
	list requestList

	// Both goroutines use this, under the mutex.
	mutex  sync.Mutex
	posted []voiceRequest

	// Only the goroutine that calls Mix uses these.
	voices []voice
	excess float64 // how far past full scale the recent peak was
}

// Follow has the mixer play what the world does now, and takes its one-shots. Call it after each frame.
// Left and right are the camera's, which may be the zero Entity.
func (m *Mixer) Follow(w *ecs.World, camera ecs.Entity) {
	clear(m.list.previous) // Requests beyond the new length would keep their sounds alive.
	m.mutex.Lock()
	m.list.previous = append(m.list.previous[:0], m.posted...)
	m.mutex.Unlock()
	m.list.build(w, camera)
	m.post(m.list.requests)
}

// Silence fades everything out, and lets go of the world.
func (m *Mixer) Silence() {
	m.list = requestList{oneShotCount: m.list.oneShotCount}
	m.post(nil)
}

func (m *Mixer) post(requests []voiceRequest) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	clear(m.posted)
	m.posted = append(m.posted[:0], requests...)
}

// Mix fills out with the next frames, each a left and a right sample from -1 to 1.
func (m *Mixer) Mix(out [][2]float32) {
	m.updateVoices()
	clear(out)
	for i := range m.voices {
		m.voices[i].addTo(out)
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.finished() })
	m.limit(out)
}

// updateVoices matches the voices to the posted requests. A voice with no request is released, and a request with no voice gets one.
// A voice that has drifted from its source's time fades over to a new one.
func (m *Mixer) updateVoices() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var voiced [maxVoices]bool
	for i := range m.voices {
		v := &m.voices[i]
		at := indexOfRequest(m.posted, v.id)
		if at < 0 || v.replaced {
			v.release()
			continue
		}
		r := &m.posted[at]
		v.apply(r)
		if v.hasDrifted(r) {
			v.replaced = true
			v.release()
			r.start = r.time
			continue
		}
		r.done = v.done
		voiced[at] = true
	}
	for i := range m.posted {
		if !voiced[i] {
			m.voices = append(m.voices, newVoice(&m.posted[i]))
		}
	}
}

// limit turns down a mix that is too loud. That keeps the shape of its waves, which clipping would distort.
func (m *Mixer) limit(out [][2]float32) {
	for i, frame := range out {
		peak := float64(max(frame[0], -frame[0], frame[1], -frame[1]))
		m.excess = max(m.excess*limiterRelease, peak-1)
		if m.excess < 1e-9 {
			m.excess = 0
			continue
		}
		left := float64(frame[0]) / (1 + m.excess)
		right := float64(frame[1]) / (1 + m.excess)
		out[i] = [2]float32{float32(left), float32(right)}
	}
}
