package audio_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/audio"
)

// marked returns a sound from a WAV that marks a loop.
func marked(t *testing.T, samples []float32, start, end uint32) *asset.Sound {
	var file []byte
	for _, field := range []any{
		[]byte("RIFF\x00\x00\x00\x00WAVEfmt "), uint32(16), [2]uint16{3, 1}, [2]uint32{audio.Rate}, [2]uint16{4, 32},
		[]byte("smpl"), uint32(60), [9]uint32{7: 1}, [6]uint32{2: start, 3: end - 1},
		[]byte("data"), uint32(4 * len(samples)), samples,
	} {
		file, _ = binary.Append(file, binary.LittleEndian, field)
	}
	sound, err := asset.NewLibrary(fstest.MapFS{"loop.wav": {Data: file}}).Sound("loop.wav")
	expect.NoError(t, err)
	return sound
}

// clockSamples rise by 0.1 a second, so that a level tells where a voice is.
func clockSamples(seconds float64) []float32 {
	samples := make([]float32, int(seconds*audio.Rate))
	for i := range samples {
		samples[i] = float32(i) / audio.Rate / 10
	}
	return samples
}

func clock(seconds float64) *asset.Sound {
	sound, _ := asset.NewSound(clockSamples(seconds), 1, audio.Rate)
	return sound
}

func TestLoopPointsCountOnlyWhereTheSourceAsks(t *testing.T) {
	samples := clockSamples(0.1)
	intro := samples[:2*block]
	loop := samples[2*block : 5*block]
	for use, want := range map[bool][]float32{
		false: slices.Concat(samples, samples[:3*block]),
		true:  slices.Concat(intro, loop, loop, loop, loop[:2*block]),
	} {
		s := newFixture()
		source := s.source(s.start(marked(t, samples, 2*block, 5*block), true))
		source.UseLoopPoints = use
		expect.Near(t, left(s.record(13)), want, 0)
		expect.Within(t, source.Time(), 10*float64(want[12*block]), 1e-6)
	}
}

func TestWhatFollowsTheLoopPointsPlaysWhenTheLoopIsTurnedOff(t *testing.T) {
	s := newFixture()
	samples := clockSamples(0.1)
	source := s.source(s.start(marked(t, samples, 2*block, 5*block), true))
	source.UseLoopPoints = true
	s.record(6)
	source.Loop = false
	expect.Near(t, left(s.record(9)), slices.Concat(samples[3*block:], make([]float32, 2*block)), 0)
	expect.Equal(t, source.Playing(), false)
}

func TestLoopPointsHaveNoSeamBetweenFrames(t *testing.T) {
	s := newFixture()
	samples := slices.Concat(make([]float32, 100), sine(200, 240, audio.Rate), slices.Repeat([]float32{1}, 100))
	source := s.source(s.start(marked(t, samples, 100, 340), true))
	source.UseLoopPoints = true
	source.Pitch = 0.5
	expect.Near(t, left(s.record(5))[200+block:], sine(100, 4*block-200, audio.Rate), 1e-4)
}

func TestAVoiceReturnsToItsSourcesTimeAfterAStall(t *testing.T) {
	gameStalls := func(s *fixture) {
		s.mixer.Mix(make([][2]float32, 3*audio.Rate))
		s.Engine.Step(3 * time.Second)
	}
	deviceStalls := func(s *fixture) {
		for range 120 {
			s.frame()
		}
	}
	for _, c := range []struct {
		seconds float64
		loop    bool
		pitch   float32
		stall   func(*fixture)
	}{
		{9, false, 1, gameStalls},
		{9, false, 0.25, gameStalls},
		{2, false, 1, gameStalls}, // The voice runs out during the stall.
		{2, true, 1, gameStalls},
		{9, false, 1, deviceStalls},
	} {
		s := newFixture()
		source := s.source(s.start(clock(c.seconds), c.loop))
		source.Pitch = c.pitch
		s.record(10)
		c.stall(s)
		heard := left(s.record(6))
		expect.Within(t, 10*float64(heard[5*block]), source.Time(), 0.001)
		for i := 1; i < len(heard); i++ {
			expect.Within(t, heard[i], heard[i-1], 0.001) // It fades over, and does not click.
		}
	}
}

func TestAVoiceIsNotMovedForLongFramesOrLongBuffers(t *testing.T) {
	const loopFrames = 0.73 * audio.Rate
	for _, c := range []struct{ frame, buffer int }{{1, 1}, {1, 20}, {30, 1}, {7, 13}} { // in hundredths of a second
		s := newFixture()
		s.start(clock(0.73), true)
		s.frame()
		out := make([][2]float32, c.buffer*block)
		var heard []float32
		for now := range 500 {
			if now > 0 && now%c.frame == 0 {
				s.Engine.Step(time.Duration(c.frame) * frameTime)
				s.mixer.Follow(s.World(), 0)
			}
			if now%c.buffer == 0 {
				s.mixer.Mix(out)
				heard = append(heard, left(out)...)
			}
		}
		want := slices.Repeat(clockSamples(0.73), int(math.Ceil(float64(len(heard))/loopFrames)))
		expect.Near(t, heard, want[:len(heard)], 0)
	}
}

func TestAVoiceIsMovedOnlyWhenFarOff(t *testing.T) {
	for ahead, want := range map[int]float64{14: 0.14, 16: 0} {
		s := newFixture()
		source := s.source(s.start(clock(2), false))
		s.record(10)
		s.mixer.Mix(make([][2]float32, ahead*block))
		expect.Within(t, 10*float64(s.record(6)[5*block][0])-source.Time(), want, 0.001)
	}
}
