package main

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	sampleRate = 22050
	peak       = 0.708 // -3 dB
)

// A sound is samples at any scale: encoding sets the peak.
type sound []float64

func silence(seconds float64) sound { return make(sound, int(math.Round(seconds*sampleRate))) }

// A timbre is the strength of each harmonic.
type timbre []float64

var (
	pure   = timbre{1}
	mellow = timbre{1, 0.3, 0.1}
	hollow = timbre{1, 0, 0.33, 0, 0.2}
	brassy = timbre{1, 0.6, 0.45, 0.3, 0.22, 0.15, 0.1, 0.06}
)

// pitch is the frequency of a MIDI note.
func pitch(note int) float64 { return 440 * math.Exp2(float64(note-69)/12) }

func glide(from, to, share float64) float64 { return from * math.Pow(to/from, share) }

// tone glides between two frequencies.
func tone(t timbre, seconds, from, to float64) sound {
	s := silence(seconds)
	phase := 0.0
	for i := range s {
		for harmonic, strength := range t {
			s[i] += strength * math.Sin(phase*float64(harmonic+1))
		}
		phase += 2 * math.Pi * glide(from, to, float64(i)/float64(len(s))) / sampleRate
	}
	return s
}

// noise is a band of noise whose middle glides between two frequencies, both under 4 kHz to keep the filter stable.
func noise(seconds, from, to float64) sound {
	s := silence(seconds)
	random := rand.New(rand.NewPCG(uint64(from), uint64(to)))
	var low, band float64
	for i := range s {
		tuning := 2 * math.Sin(math.Pi*glide(from, to, float64(i)/float64(len(s)))/sampleRate)
		low += tuning * band
		band += tuning * (2*random.Float64() - 1 - low - 0.7*band)
		s[i] = band / math.Sqrt(tuning)
	}
	return s
}

func (s sound) withEnvelope(gain func(seconds, share float64) float64) sound {
	s = slices.Clone(s)
	for i := range s {
		s[i] *= gain(float64(i)/sampleRate, float64(i)/float64(len(s)-1))
	}
	return s
}

// struck rises at once and dies away to nothing.
func (s sound) struck() sound {
	return s.withEnvelope(func(seconds, share float64) float64 {
		attack := min(seconds/0.003, 1)
		return attack * math.Exp(-3*share) * (1 - share)
	})
}

// swelled is loudest at a share of its length.
func (s sound) swelled(top float64) sound {
	return s.withEnvelope(func(_, share float64) float64 {
		return 0.5 - 0.5*math.Cos(math.Pi*min(share/top, (1-share)/(1-top)))
	})
}

func (s sound) tremolo(hertz float64) sound {
	return s.withEnvelope(func(seconds, _ float64) float64 { return 0.65 + 0.35*math.Sin(2*math.Pi*hertz*seconds) })
}

// faded starts and ends at zero, so that it does not click.
func (s sound) faded() sound {
	length := float64(len(s)-1) / sampleRate
	return s.withEnvelope(func(seconds, _ float64) float64 { return min(seconds/0.002, (length-seconds)/0.01, 1) })
}

// plus mixes in another sound from a time on, growing to hold it.
func (s sound) plus(at, gain float64, other sound) sound {
	start := int(math.Round(at * sampleRate))
	sum := make(sound, max(len(s), start+len(other)))
	copy(sum, s)
	for i, v := range other {
		sum[start+i] += gain * v
	}
	return sum
}

// encode gives a 16-bit mono WAV file.
func (s sound) encode() ([]byte, error) {
	const (
		pcm            = 1
		channels       = 1
		bytesPerSample = 2
	)
	le := binary.LittleEndian
	size := uint32(len(s) * bytesPerSample)
	out := []byte("RIFF")
	out = le.AppendUint32(out, 36+size)
	out = append(out, "WAVEfmt "...)
	out = le.AppendUint32(out, 16) // the size of the format chunk
	out = le.AppendUint16(out, pcm)
	out = le.AppendUint16(out, channels)
	out = le.AppendUint32(out, sampleRate)
	out = le.AppendUint32(out, sampleRate*bytesPerSample)
	out = le.AppendUint16(out, bytesPerSample)
	out = le.AppendUint16(out, 8*bytesPerSample)
	out = append(out, "data"...)
	out = le.AppendUint32(out, size)

	gain := peak * math.MaxInt16 / max(slices.Max(s), -slices.Min(s))
	for _, v := range s {
		out = le.AppendUint16(out, uint16(int16(math.Round(v*gain))))
	}
	return out, nil
}
