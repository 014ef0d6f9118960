// Package synth makes sounds out of tones and noise, and writes them as WAV files.
package synth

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

// A Sound is samples at any scale: encoding sets the peak.
type Sound []float64

func Silence(seconds float64) Sound { return make(Sound, int(math.Round(seconds*sampleRate))) }

// A Timbre is the strength of each harmonic.
type Timbre []float64

var (
	Pure   = Timbre{1}
	Mellow = Timbre{1, 0.3, 0.1}
	Hollow = Timbre{1, 0, 0.33, 0, 0.2}
	Brassy = Timbre{1, 0.6, 0.45, 0.3, 0.22, 0.15, 0.1, 0.06}
)

// Pitch is the frequency of a MIDI note.
func Pitch(note int) float64 { return 440 * math.Exp2(float64(note-69)/12) }

func glide(from, to, share float64) float64 { return from * math.Pow(to/from, share) }

// Tone glides between two frequencies.
func Tone(t Timbre, seconds, from, to float64) Sound {
	s := Silence(seconds)
	phase := 0.0
	for i := range s {
		for harmonic, strength := range t {
			s[i] += strength * math.Sin(phase*float64(harmonic+1))
		}
		phase += 2 * math.Pi * glide(from, to, float64(i)/float64(len(s))) / sampleRate
	}
	return s
}

// Noise is a band of noise whose middle glides between two frequencies, both under 4 kHz to keep the filter stable.
func Noise(seconds, from, to float64) Sound {
	s := Silence(seconds)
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

func (s Sound) withEnvelope(gain func(seconds, share float64) float64) Sound {
	s = slices.Clone(s)
	for i := range s {
		s[i] *= gain(float64(i)/sampleRate, float64(i)/float64(len(s)-1))
	}
	return s
}

// Struck rises at once and dies away to nothing.
func (s Sound) Struck() Sound {
	return s.withEnvelope(func(seconds, share float64) float64 {
		attack := min(seconds/0.003, 1)
		return attack * math.Exp(-3*share) * (1 - share)
	})
}

// Swelled is loudest at a share of its length.
func (s Sound) Swelled(top float64) Sound {
	return s.withEnvelope(func(_, share float64) float64 {
		return 0.5 - 0.5*math.Cos(math.Pi*min(share/top, (1-share)/(1-top)))
	})
}

func (s Sound) Tremolo(hertz float64) Sound {
	return s.withEnvelope(func(seconds, _ float64) float64 { return 0.65 + 0.35*math.Sin(2*math.Pi*hertz*seconds) })
}

// Faded starts and ends at zero, so that it does not click.
func (s Sound) Faded() Sound {
	length := float64(len(s)-1) / sampleRate
	return s.withEnvelope(func(seconds, _ float64) float64 { return min(seconds/0.002, (length-seconds)/0.01, 1) })
}

// Plus mixes in another sound from a time on, growing to hold it.
func (s Sound) Plus(at, gain float64, other Sound) Sound {
	start := int(math.Round(at * sampleRate))
	sum := make(Sound, max(len(s), start+len(other)))
	copy(sum, s)
	for i, v := range other {
		sum[start+i] += gain * v
	}
	return sum
}

// Looped cuts the sound to a length. What rings on past the end is heard at the start, so that the loop has no seam.
func (s Sound) Looped(seconds float64) Sound {
	looped := Silence(seconds)
	for i, v := range s {
		looped[i%len(looped)] += v
	}
	return looped
}

// Encode gives a 16-bit mono WAV file.
func (s Sound) Encode() ([]byte, error) {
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

// Arpeggio plays MIDI notes one after another.
func Arpeggio(t Timbre, gap, ring float64, notes ...int) Sound {
	var s Sound
	for i, note := range notes {
		s = s.Plus(gap*float64(i), 1, Tone(t, ring, Pitch(note), Pitch(note)).Struck())
	}
	return s
}

// Clang has overtones that are not harmonics, as metal does.
func Clang(seconds, hertz float64) Sound {
	var s Sound
	for i, ratio := range []float64{1, 1.51, 2.76, 4.07} {
		s = s.Plus(0, 1/float64(i+1), Tone(Pure, seconds, hertz*ratio, hertz*ratio).Struck())
	}
	return s
}
