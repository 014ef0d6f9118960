package audio_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/audio"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

// timeline is a game that does what its script says in each frame, and takes a snapshot after each.
type timeline struct {
	*fixture
	t      expect.T
	script map[int]func()
	saved  map[int]*systems.Snapshot
	out    [][2]float32
	// mixesAgain has the mixer run after frames that are run again too.
	mixesAgain bool
}

func newTimeline(t expect.T, mixesAgain bool) *timeline {
	g := &timeline{fixture: newFixture(), t: t, saved: map[int]*systems.Snapshot{}, mixesAgain: mixesAgain}
	g.Add(systems.Update, ecs.System{Name: "script", Run: func(*ecs.Context) {
		if act := g.script[g.at()]; act != nil {
			act()
		}
	}})
	g.save()
	return g
}

func eachWayOfMixing(t *testing.T, test func(t *testing.T, g *timeline)) {
	for _, mixesAgain := range []bool{false, true} {
		t.Run(fmt.Sprint("mixing again ", mixesAgain), func(t *testing.T) { test(t, newTimeline(t, mixesAgain)) })
	}
}

func (g *timeline) at() int { return int(g.Clock().Frame()) }

func (g *timeline) save() {
	g.saved[g.at()] = new(systems.Snapshot)
	expect.NoError(g.t, g.Snapshot(g.saved[g.at()]))
}

func (g *timeline) runTo(frame int, mixing bool) {
	for g.at() < frame {
		if mixing {
			g.out = append(g.out, g.record(1)...)
		} else {
			g.Engine.Step(frameTime)
		}
		g.save()
	}
}

// correct goes back to the end of a frame, and runs up to the present with another script.
func (g *timeline) correct(from int, script map[int]func()) {
	present := g.at()
	expect.NoError(g.t, g.Restore(g.saved[from]))
	g.script = script
	g.runTo(present, g.mixesAgain)
}

// heard runs on until all is quiet, and returns the sum of each side's samples in units of one pulse.
func (g *timeline) heard() []float32 {
	g.runTo(g.at()+20, true)
	var sums [2]float64
	for _, frame := range g.out {
		sums[0] += float64(frame[0])
		sums[1] += float64(frame[1])
	}
	return []float32{float32(sums[0] / (block * pulseLevel)), float32(sums[1] / (block * pulseLevel))}
}

const pulseLevel = 1.0 / 64

// Each lasts for one frame, on one side.
var (
	leftPulse  = steady(block, pulseLevel, 0)
	rightPulse = steady(block, 0, pulseLevel)
)

func (g *timeline) shot(sounds ...*asset.Sound) func() {
	return func() {
		for _, sound := range sounds {
			g.Play(sound, 1)
		}
	}
}

func (g *timeline) starter(sound *asset.Sound) func() { return func() { g.start(sound, false) } }

// ramp rises all along, so that a repeat or a gap shows in its samples.
func ramp(frames int) *asset.Sound {
	samples := make([]float32, frames*block)
	for i := range samples {
		samples[i] = float32(i+1) / float32(2*len(samples))
	}
	sound, _ := asset.NewSound(samples, 1, audio.Rate)
	return sound
}

// expectWhole fails unless the mix is a mono sound, once and unbroken, with silence around it.
func (g *timeline) expectWhole(sound *asset.Sound) {
	g.t.Helper()
	g.runTo(g.at()+sound.Frames()/block, true)
	samples := left(g.out)
	samples = samples[slices.IndexFunc(samples, func(sample float32) bool { return sample != 0 }):]
	for i, want := range sound.Samples() {
		expect.Within(g.t, samples[i], want, 1e-6)
	}
	expect.Equal(g.t, slices.Max(samples[sound.Frames():]), 0)
}

func TestAOneShotIsHeardOnceThoughARollbackMovesIt(t *testing.T) {
	for frame, want := range map[int]float32{5: 2, 6: 1, 10: 1, 14: 1, 15: 2} {
		eachWayOfMixing(t, func(t *testing.T, g *timeline) {
			g.script = map[int]func(){10: g.shot(leftPulse)}
			g.runTo(12, true)
			g.correct(2, map[int]func(){frame: g.shot(leftPulse)})
			expect.Near(t, g.heard(), []float32{want, 0}, 1e-4)
		})
	}
}

func TestWhatFirstHappensInCorrectedFramesIsHeardOnce(t *testing.T) {
	eachWayOfMixing(t, func(t *testing.T, g *timeline) {
		g.script = map[int]func(){4: g.shot(leftPulse), 6: g.shot(leftPulse)}
		g.runTo(8, true)
		for range 3 {
			g.correct(4, map[int]func(){5: g.shot(rightPulse), 6: g.shot(leftPulse, leftPulse)})
		}
		expect.Near(t, g.heard(), []float32{3, 1}, 1e-4)
	})
}

func TestAOneShotFromBeforeTheSnapshotGivesNoCredit(t *testing.T) {
	g := newTimeline(t, false)
	g.Play(leftPulse, 1)
	g.save()
	g.runTo(2, true)
	g.correct(0, map[int]func(){1: g.shot(leftPulse)})
	expect.Near(t, g.heard(), []float32{2, 0}, 1e-4)
}

func TestANewOneShotIsHeardFromItsOwnPlace(t *testing.T) {
	pulse := steady(block, pulseLevel)
	eachWayOfMixing(t, func(t *testing.T, g *timeline) {
		onTheLeft := func() { g.PlayAt(pulse, mgl32.Vec3{-10, 0, 0}, 1) }
		onTheRight := func() { g.PlayAt(pulse, mgl32.Vec3{10, 0, 0}, 1) }
		g.script = map[int]func(){5: onTheLeft}
		g.runTo(8, true)
		g.correct(2, map[int]func(){4: onTheRight, 5: onTheLeft})
		heard := g.heard()
		expect.Within(t, heard[0], heard[1], 1e-4)
	})
}

func TestAOneShotThatNoMixerHadTakenIsHeardOnce(t *testing.T) {
	// After 80 frames it has been dropped as too late. After 40 it would be, if the frames that are run again counted.
	for _, frames := range []int{5, 40, 80} {
		eachWayOfMixing(t, func(t *testing.T, g *timeline) {
			g.script = map[int]func(){3: g.shot(leftPulse)}
			g.runTo(frames, false)
			g.correct(0, g.script)
			g.correct(0, g.script)
			expect.Near(t, g.heard(), []float32{1, 0}, 1e-4)
		})
	}
}

func TestRollbacksThatChangeNothingChangeNoSample(t *testing.T) {
	sounds := []*asset.Sound{leftPulse, rightPulse, ramp(7)}
	seeded.Check(t, func(t *rapid.T) {
		straight := newTimeline(t, false)
		rolled := newTimeline(t, false)
		straight.script = map[int]func(){}
		rolled.script = map[int]func(){}
		// The script restarts one source, beside those that it spawns.
		restarted := straight.start(sounds[2], false)
		rolled.start(sounds[2], false)
		rolled.save()
		for frame := 1; frame <= 30; frame++ {
			sound := rapid.SampledFrom(sounds).Draw(t, "sound")
			act := rapid.IntRange(0, 4).Draw(t, "act")
			for _, g := range []*timeline{straight, rolled} {
				restart := func() { g.source(restarted).Play() }
				g.script[frame] = []func(){nil, g.shot(sound), g.shot(sound, sound), g.starter(sound), restart}[act]
				g.runTo(frame, true)
			}
			for range rapid.IntRange(0, 2).Draw(t, "rollbacks") {
				rolled.correct(rapid.IntRange(max(frame-10, 0), frame).Draw(t, "from"), rolled.script)
			}
		}
		expect.Equal(t, slices.Equal(rolled.out, straight.out), true)
	})
}

func TestAReturnToAnOldCheckpointHasSound(t *testing.T) {
	g := newTimeline(t, true)
	g.script = map[int]func(){2: g.shot(leftPulse), 305: g.starter(rightPulse)}
	g.runTo(310, true)
	g.correct(0, g.script)
	expect.Near(t, g.heard(), []float32{2, 2}, 1e-4)
}

func TestTheHistoryLetsGoOfSounds(t *testing.T) {
	g := newTimeline(t, false)
	sound := playAndForget(g.Player)
	g.record(4)
	expect.Equal(t, isAlive(sound), true)
	g.Advance(3 * time.Second)
	expect.Equal(t, isAlive(sound), false)
	runtime.KeepAlive(g)
}

func TestASourceThatStartsAgainGoesOnInItsVoice(t *testing.T) {
	for _, length := range []int{1, 6, 40} {
		for _, frame := range []int{6, 10, 14} {
			sound := ramp(length)
			eachWayOfMixing(t, func(t *testing.T, g *timeline) {
				g.script = map[int]func(){10: g.starter(sound)}
				g.runTo(12, true)
				takeTheID := func() { g.World().Spawn(transform.Position{}) }
				g.correct(4, map[int]func(){5: takeTheID, frame: g.starter(sound)})
				g.runTo(15, true)
				if !g.mixesAgain {
					g.correct(4, map[int]func(){11: g.starter(sound)})
				}
				g.expectWhole(sound)
			})
		}
	}
}

func TestAResumedVoiceOutlastsTheHistory(t *testing.T) {
	sound := ramp(400)
	g := newTimeline(t, false)
	g.script = map[int]func(){3: g.starter(sound)}
	g.runTo(5, true)
	g.correct(0, map[int]func(){4: g.starter(sound)})
	g.expectWhole(sound)
}

func TestAVoiceIsNotMovedBackWhileFramesAreRunAgain(t *testing.T) {
	sound := ramp(40)
	g := newTimeline(t, true)
	g.script = map[int]func(){2: g.starter(sound)}
	g.runTo(25, true)
	g.correct(0, g.script)
	g.expectWhole(sound)
}

func TestASourceThatNoLongerStartsFallsSilent(t *testing.T) {
	hum := steady(9, 0.5)
	for start, want := range map[int]int{3: 7, 100: 31} {
		g := newTimeline(t, true)
		g.script = map[int]func(){start: func() { g.start(hum, true) }}
		g.runTo(start+50, true)
		g.out = nil
		g.correct(0, nil)
		silentFrom := slices.Index(left(g.out), 0)
		expect.Equal(t, (silentFrom+1)/block, want)
	}
}

func TestASourceThatNoLongerStopsGoesOnFromItsTime(t *testing.T) {
	sound := ramp(20)
	eachWayOfMixing(t, func(t *testing.T, g *timeline) {
		var e ecs.Entity
		start := func() { e = g.start(sound, false) }
		g.script = map[int]func(){2: start, 6: func() { g.source(e).Stop() }}
		g.runTo(8, true)
		g.out = nil
		g.correct(0, map[int]func(){2: start})
		g.runTo(10, true)
		// Its first four frames have been heard, and it comes back with a fade.
		samples := slices.DeleteFunc(left(g.out), func(sample float32) bool { return sample == 0 })
		expect.Greater(t, samples[block], sound.Samples()[4*block])
	})
}

func TestSoundAllocatesNothingInRollbacks(t *testing.T) {
	s := newFixture()
	e := s.start(leftPulse, false)
	var saved systems.Snapshot
	out := make([][2]float32, block)
	frame := func() {
		s.Play(rightPulse, 1)
		s.source(e).Play()
		s.frame()
		s.mixer.Mix(out)
	}
	rollback := func() {
		expect.NoError(t, s.Snapshot(&saved))
		frame()
		expect.NoError(t, s.Restore(&saved))
		frame()
	}
	for range 10 {
		rollback()
	}
	expect.NoAllocations(t, 400, rollback)
}
