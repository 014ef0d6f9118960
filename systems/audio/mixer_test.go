package audio_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/audio"
	"github.com/facet/facet/systems/transform"
)

// A frame is 10 ms, which is also how long a gain takes to change.
const (
	frameTime = 10 * time.Millisecond
	block     = audio.Rate / 100
)

// fixture is an engine whose sound is mixed and recorded, with no device.
type fixture struct {
	*systems.Engine
	*audio.Player
	mixer  audio.Mixer
	camera ecs.Entity
}

func newFixture(options ...systems.Option) *fixture {
	e := systems.NewEngine(options...)
	return &fixture{Engine: e, Player: audio.Of(e.World())}
}

func (s *fixture) frame() {
	s.Engine.Step(frameTime)
	s.mixer.Follow(s.World(), s.camera)
}

func (s *fixture) record(frames int) [][2]float32 {
	out := make([][2]float32, frames*block)
	for part := range slices.Chunk(out, block) {
		s.frame()
		s.mixer.Mix(part)
	}
	return out
}

// settled returns the left and right level once a change has taken effect.
func (s *fixture) settled() []float32 { return s.record(2)[2*block-1][:] }

func (s *fixture) start(sound *asset.Sound, loop bool) ecs.Entity {
	source := audio.NewSource(sound)
	source.Loop = loop
	source.Play()
	return s.World().Spawn(source, transform.Position{})
}

func (s *fixture) source(e ecs.Entity) *audio.Source { return ecs.Get[audio.Source](s.World(), e) }

func steady(frames int, levels ...float32) *asset.Sound {
	sound, _ := asset.NewSound(slices.Repeat(levels, frames), len(levels), audio.Rate)
	return sound
}

func sine(hertz float64, frames, rate int) []float32 {
	samples := make([]float32, frames)
	for i := range samples {
		samples[i] = float32(math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)) / 2)
	}
	return samples
}

func tone(hertz float64, frames, rate int) *asset.Sound {
	sound, _ := asset.NewSound(sine(hertz, frames, rate), 1, rate)
	return sound
}

func left(frames [][2]float32) (samples []float32) {
	for _, frame := range frames {
		samples = append(samples, frame[0])
	}
	return samples
}

func TestVolumesMultiplyAndSoundsAdd(t *testing.T) {
	s := newFixture()
	s.source(s.start(steady(9, 0.5, -0.25), true)).Volume = 0.5
	s.Play(steady(9999, 0.1), 2)
	s.SetVolume(0.5)
	expect.Near(t, s.record(1)[0][:], []float32{0.125 + 0.1, -0.0625 + 0.1}, 1e-6)
}

func TestDistanceAndSide(t *testing.T) {
	root := func(x float64) float32 { return float32(math.Sqrt(x)) }
	s := newFixture()
	e := s.start(steady(9, 0.75, 0.25), true)
	s.source(e).Spatial = true
	s.source(e).Range = 20
	for position, want := range map[transform.Position][]float32{
		{}:                           {0.5, 0.5},
		{0, 0, -10}:                  {0.125, 0.125},
		{0, 15, 0}:                   {0.03125, 0.03125},
		{0, 0, 21}:                   {0, 0},
		{10, 0, 0}:                   {0.125 * root(0.2), 0.125 * root(1.8)},
		{-1, 0, 0}:                   {0.45125 * root(1.4), 0.45125 * root(0.6)},
		{float32(math.Inf(1)), 0, 0}: {0, 0},
	} {
		ecs.Set(s.World(), e, position)
		expect.Near(t, s.settled(), want, 1e-5)
	}
}

func TestTheListenerGivesThePlaceAndTheCameraTheSides(t *testing.T) {
	s := newFixture()
	s.camera = s.World().Spawn(transform.Position{100, 30, 0}, transform.Rotation(mgl32.QuatRotate(math.Pi, mgl32.Vec3{0, 1, 0})))
	hero := s.World().Spawn(transform.Position{100, 0, 0})
	s.SetListener(hero)
	s.PlayAt(steady(9999, 1), mgl32.Vec3{120, 0, 0}, 1)
	expect.Near(t, s.settled(), []float32{0.33541, 0.11180}, 1e-4)
	s.World().Despawn(hero)
	expect.Near(t, s.settled(), []float32{0.01169, 0.00726}, 1e-4) // from the camera, 36.06 m away
}

func TestALoopHasNoGapAtAnyRateOrPitch(t *testing.T) {
	for _, rate := range []int{8000, 22050, 44100, 48000, 96000} {
		for _, pitch := range []float32{0.5, 1, 1.25} {
			s := newFixture()
			s.source(s.start(tone(200, rate/50, rate), true)).Pitch = pitch
			expect.Near(t, left(s.record(10)), sine(200*float64(pitch), 10*block, audio.Rate), 1e-4)
		}
	}
}

func TestASoundPlaysWholeAndOnceWhateverTheDevicesLag(t *testing.T) {
	for _, length := range []int{7, 1000} {
		for _, frames := range []int{1, 2000} {
			s := newFixture()
			out := make([][2]float32, frames)
			s.start(steady(length, 0.25), false)
			s.Play(steady(length, 0.5), 1)
			var heard []float32
			for len(heard) < 8000 {
				s.frame()
				s.mixer.Mix(out)
				heard = append(heard, left(out)...)
			}
			expect.Near(t, heard, append(slices.Repeat([]float32{0.75}, length), make([]float32, 8000-length)...), 0)
		}
	}
}

func TestNoWayOfStoppingClicks(t *testing.T) {
	fade := make([]float32, 2*block)
	for i := range block {
		fade[i] = 1 - float32(i+1)/block
	}
	for _, stop := range []func(*fixture, ecs.Entity){
		func(s *fixture, e ecs.Entity) { s.source(e).Stop() },
		func(s *fixture, e ecs.Entity) { s.source(e).Pitch = -1 },
		func(s *fixture, e ecs.Entity) { s.World().Despawn(e) },
		func(s *fixture, e ecs.Entity) { ecs.Set(s.World(), e, ecs.Inactive{}) },
		func(s *fixture, _ ecs.Entity) { s.SetVolume(0) },
		func(s *fixture, _ ecs.Entity) { s.Engine = systems.NewEngine() },
	} {
		s := newFixture()
		e := s.start(steady(9, 1), true)
		s.record(1)
		stop(s, e)
		expect.Near(t, left(s.record(2)), fade, 1e-4)
	}
}

func TestPlayRestartsAndARegainedVoiceKeepsTime(t *testing.T) {
	s := newFixture()
	want := sine(1, audio.Rate, audio.Rate)
	e := s.start(tone(1, audio.Rate, audio.Rate), false)
	s.record(20)
	s.source(e).Play()
	expect.Near(t, left(s.record(2))[block:], want[block:2*block], 1e-5)
	s.source(e).Volume = 0
	s.record(20)
	s.source(e).Volume = 1
	heard := left(s.record(2))
	expect.Within(t, heard[0], 0, 0.002)
	expect.Near(t, heard[block:], want[23*block:24*block], 1e-5)
}

func TestALoudMixIsTurnedDownAndRecovers(t *testing.T) {
	s := newFixture()
	e := s.start(tone(200, block, audio.Rate), true)
	s.source(e).Volume = 8
	heard := left(s.record(4))
	expect.Near(t, []float32{slices.Min(heard), slices.Max(heard)}, []float32{-1, 1}, 0)
	for i, sample := range sine(200, 3*block, audio.Rate) {
		expect.Within(t, heard[block+i], 2*sample, 0.02) // It is still a sine.
	}
	s.source(e).Volume = 1
	s.record(150)
	expect.Near(t, left(s.record(1)), sine(200, block, audio.Rate), 1e-4)
}

func TestOnlyTheLoudestGetAVoice(t *testing.T) {
	const voices = 64
	s := newFixture()
	sound := steady(9999, 0.001)
	for range voices {
		s.Play(sound, 1)
		s.source(s.start(sound, true)).Volume = 2
		s.Play(sound, 0.5)
	}
	s.Play(sound, 10)
	expect.Within(t, s.settled()[0], 0.001*(10+2*(voices-1)), 1e-5)
}

func TestOneShotsThatNobodyHearsDoNotPileUp(t *testing.T) {
	s := newFixture()
	sound := steady(9999, 0.001)
	expect.NoAllocations(t, 1000, func() { s.Play(sound, 1) })
	s.Advance(time.Second)
	s.Play(sound, 3)
	expect.Near(t, s.settled(), []float32{0.003, 0.003}, 1e-7)
}

func TestMixingBesideTheGameLeavesItsStateAlone(t *testing.T) {
	heard := newFixture()
	headless := newFixture()
	sound := steady(1000, 0.5)
	done := make(chan bool)
	heard.start(sound, false)
	headless.start(sound, false)
	heard.SetVolume(0.5)
	go func() {
		for range 100 {
			heard.mixer.Mix(make([][2]float32, 64))
		}
		close(done)
	}()
	for range 10 {
		heard.Play(sound, 1)
		heard.frame()
		headless.Engine.Step(frameTime)
		expect.Equal(t, heard.Hash(), headless.Hash())
	}
	<-done
}

func crowdedFixture() *fixture {
	s := newFixture()
	sound := tone(200, 4410, 44100)
	for i := range 200 {
		e := s.start(sound, true)
		s.source(e).Spatial = true
		ecs.Set(s.World(), e, transform.Position{float32(i*37%200) / 6, 0, 1})
	}
	s.record(3)
	return s
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	s := crowdedFixture()
	out := make([][2]float32, block)
	expect.NoAllocations(t, 10, func() {
		s.frame()
		s.mixer.Mix(out)
	})
}

func BenchmarkMix10Milliseconds(b *testing.B) {
	s := crowdedFixture()
	out := make([][2]float32, block)
	for b.Loop() {
		s.mixer.Mix(out)
	}
}

func BenchmarkFollow200Sources(b *testing.B) {
	s := crowdedFixture()
	for b.Loop() {
		s.mixer.Follow(s.World(), 0)
	}
}

func BenchmarkHeadlessOneShot(b *testing.B) {
	s := newFixture()
	sound := steady(9, 1)
	for b.Loop() {
		s.Play(sound, 1)
	}
}

func TestAOneShotIsHeardAfterAMomentOfSilence(t *testing.T) {
	s := newFixture()
	s.SetVolume(0)
	s.Play(steady(9999, 0.25), 1)
	expect.Equal(t, s.settled(), []float32{0, 0})
	s.SetVolume(1)
	expect.Near(t, s.settled(), []float32{0.25, 0.25}, 1e-6)
}

func TestPlayFromSkipsAShortLeadIn(t *testing.T) {
	s := newFixture()
	sound, _ := asset.NewSound(append(make([]float32, 5*block), slices.Repeat([]float32{0.25}, 20*block)...), 1, audio.Rate)
	s.source(s.start(sound, false)).PlayFrom(0.05)
	expect.Near(t, s.settled(), []float32{0.25, 0.25}, 1e-6)
}
