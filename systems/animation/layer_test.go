package animation_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

// stride mixes a clip of 1 s that goes 1 along X with one of 0.5 s that goes 8.
var stride = []animation.BlendClip{{Clip: "Idle"}, {Clip: "Attack", X: 2}}

const halfRoot2 = math.Sqrt2 / 2

func (s *fixture) setBlend(x, y float32) {
	expect.NoError(s.t, s.animator().SetBlend(0, mgl32.Vec2{x, y}))
}

func handOf(a *animation.Animator) mgl32.Vec3 {
	var poser animation.Poser
	poser.Pose(a)
	return poser.NodePose(2).Position
}

func TestBlendKeepsItsClipsInPhase(t *testing.T) {
	s := newFixture(t)
	s.setBlend(1, 0)
	s.play(animation.Motion{Blend: stride, Loop: true, Events: []animation.ClipEvent{{Time: 0.5, Name: "step"}}})
	s.Step(0.37) // The cycle takes 0.75 s.
	s.expectLog("")
	s.Step(0.005)
	s.expectLog("step")
	s.expectHandAt((0.5+4)/2, 2)
	s.setBlend(9, 0)
	s.expectHandAt(4, 2)
	s.Step(0.125)
	s.expectHandAt(6, 2)
	s.setBlend(-9, 0)
	s.expectHandAt(0.75, 2)

	s.play(animation.Motion{Blend: []animation.BlendClip{{Clip: "Idle", Phase: 0.75}}, Loop: true})
	s.Step(0.5)
	s.expectHandAt(0.25, 2)
}

func TestBlendInTwoDimensions(t *testing.T) {
	s := newFixture(t)
	s.play(animation.Motion{Blend: []animation.BlendClip{{Clip: "Death"}, {Clip: "Idle", X: 1}, {Clip: "Attack", Y: 1}, {Clip: "Death", X: 1, Y: 1}}})
	s.Step(2)
	for point, x := range map[mgl32.Vec2]float32{{0, 0}: 0, {1, 0}: 1, {0, 1}: 8, {0, 0.25}: 2, {0.5, 0.5}: 2.25} {
		s.setBlend(point[0], point[1])
		s.expectHandAt(x, 2)
	}
}

func TestLayerKeepsToItsMaskAndFadesOutAtItsEnd(t *testing.T) {
	s := newFixture(t)
	s.play(animation.Motion{Clip: "Idle", Speed: 0.25})
	s.play(animation.Motion{Clip: "Run", Layer: 1, Mask: []string{"Elbow"}, Fade: 0.5, Events: []animation.ClipEvent{{Time: 1, Name: "bent"}}})
	s.Step(1)
	s.expectLog("bent")
	s.expectHandAt(0.25-1, 1)
	s.Step(0.25)
	s.expectHandAt(0.3125-halfRoot2, 1+halfRoot2)
	s.Step(0.75)
	s.expectHandAt(0.5, 2)

	s.play(animation.Motion{Clip: "Attack", Layer: 3, Loop: true})
	expect.NoError(t, s.animator().SetLayerWeight(3, 0.5))
	s.Step(0.25)
	s.expectHandAt((0.5625+4)/2, 2)
}

func TestAdditiveLayerAddsToWhatIsBeneath(t *testing.T) {
	s := newFixture(t)
	s.play(animation.Motion{Clip: "Run"})
	s.play(animation.Motion{Clip: "Run", Layer: 1, Additive: true})
	s.play(animation.Motion{Clip: "Idle", Layer: 2, Additive: true})
	s.Step(0.5)
	s.expectHandAt(0.5-1, 1)
	expect.Error(t, s.animator().Play(animation.Motion{Clip: "Run", Layer: 1, Fade: 1}), "layer 1", "additive")
}

func TestAnyNumberOfInterruptedFadesIsContinuousAndCanBeRecorded(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		s := newFixture(t)
		for range 30 {
			motion := animation.Motion{Fade: 1, Layer: rapid.IntRange(0, 2).Draw(t, "layer")}
			motion.Clip = rapid.SampledFrom([]string{"", "Idle", "Run", "Attack", "blend"}).Draw(t, "clip")
			if motion.Clip != "" && motion.Layer > 0 {
				motion.Mask = []string{rapid.SampledFrom([]string{"Shoulder", "Elbow"}).Draw(t, "mask")}
				motion.Additive = motion.Layer == 2
			}
			if motion.Clip == "blend" {
				motion.Clip = ""
				motion.Blend = stride
			}
			before := handOf(s.animator())
			s.play(motion)
			after := handOf(s.animator())
			expect.Near(t, after[:], before[:], 1e-3)

			record := s.animator().Record()
			restored, err := record.Animator()
			expect.NoError(t, err)
			twin := s.world.Spawn(restored)
			s.Step(rapid.Float32Range(0, 0.2).Draw(t, "seconds"))
			want := handOf(s.animator())
			got := handOf(ecs.Get[animation.Animator](s.world, twin))
			expect.Near(t, got[:], want[:], 1e-4)
			s.world.Despawn(twin)
		}
	})
}

func TestRootMotionMovesTheEntityAtAnyFrameRate(t *testing.T) {
	for _, frames := range []int{1, 7, 100} {
		s := newFixture(t)
		ecs.Set(s.world, s.actor, transform.Rotation(mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{0, 1, 0})))
		ecs.Set(s.world, s.actor, transform.Scale{2, 2, 2})
		expectTravel := func(motion animation.Motion, seconds, metres float32) {
			ecs.Set(s.world, s.actor, transform.Position{})
			s.play(motion)
			for range frames {
				s.Step(seconds / float32(frames))
			}
			expect.Near(t, ecs.Get[transform.Position](s.world, s.actor)[:], []float32{0, 0, -2 * metres}, 2e-3)
			s.expectHandAt(0, 2)
		}
		expectTravel(animation.Motion{Clip: "Idle", Loop: true, RootMotion: "Shoulder"}, 2.5, 2.5)
		expectTravel(animation.Motion{Fade: 1}, 2, 0.5)
		expectTravel(animation.Motion{Clip: "Idle", Loop: true, Speed: -1, RootMotion: "Shoulder"}, 1.5, -1.5)
		expectTravel(animation.Motion{Clip: "Attack", RootMotion: "Shoulder"}, 2, 8)
		s.setBlend(1, 0)
		expectTravel(animation.Motion{Blend: stride, Loop: true, RootMotion: "Shoulder"}, 1.5, 9)
	}
}

func TestRootMotionStopsACharacterAtAWall(t *testing.T) {
	s := newFixture(t)
	ecs.Set(s.world, s.actor, transform.Position{})
	ecs.Set(s.world, s.actor, physics.Capsule(0.5, 2))
	ecs.Set(s.world, s.actor, physics.NewCharacter())
	s.world.Spawn(transform.Position{3, 0, 0}, physics.Box(mgl32.Vec3{1, 9, 9}))
	s.play(animation.Motion{Clip: "Attack", RootMotion: "Shoulder"})
	s.Step(1)
	expect.Within(t, ecs.Get[transform.Position](s.world, s.actor)[0], 2, 0.05)
}

func TestStateOnALayerLeavesTheRunPlaying(t *testing.T) {
	s := newFixture(t)
	states, err := animation.NewStates(armModel(),
		animation.State{Type: animation.Run, Motion: animation.Motion{Clip: "Idle", Loop: true, Speed: 0.25}},
		animation.State{
			Type:     animation.Attack,
			Motion:   animation.Motion{Clip: "Run", Layer: 1, Mask: []string{"Elbow"}},
			Next:     animation.Run,
			OnUpdate: func(*ecs.World, ecs.Entity) { s.note("attacking") },
		})
	expect.NoError(t, err)
	ecs.Set(s.world, s.actor, animation.NewMachine(states))
	machine := func() *animation.Machine { return ecs.Write[animation.Machine](s.world).Of(s.actor) }
	s.Step(0.5)
	machine().Request(animation.Attack)
	s.Step(0.5)
	s.expectHandAt(0.25-halfRoot2, 1+halfRoot2)
	s.Step(1)
	expect.Equal(t, machine().State(), animation.Run)
	s.expectHandAt(0.5, 2)
	s.expectLog("attacking attacking")

	machine().Request(animation.Attack)
	s.Step(0.5)
	machine().Request(animation.Run)
	s.Step(0.5)
	s.expectHandAt(0.75, 2)
}

func TestBadLayersAndBlendsAreRefused(t *testing.T) {
	a := animation.NewAnimator(armModel())
	for mention, motion := range map[string]animation.Motion{
		`"Shoulder" "Elbow"`: {Clip: "Run", Layer: 1, Mask: []string{"Spine"}},
		`did you mean`:       {Clip: "Run", RootMotion: "shoulder"},
		`"Attack"`:           {Blend: []animation.BlendClip{{Clip: "Fly"}}},
		"0 to 3":             {Clip: "Run", Layer: 4},
		"Layer above 0":      {Clip: "Run", Additive: true},
		"only layer 0":       {Clip: "Run", Layer: 1, RootMotion: "Shoulder"},
		"both":               {Clip: "Run", Blend: stride},
		"point of its own":   {Blend: []animation.BlendClip{{Clip: "Run"}, {Clip: "Idle"}}},
		"at most 16":         {Blend: make([]animation.BlendClip, 17)},
		"fraction":           {Blend: stride, Events: []animation.ClipEvent{{Time: 2}}},
	} {
		expect.Error(t, a.Play(motion), mention)
	}
	expect.Error(t, a.SetBlend(0, mgl32.Vec2{float32(math.NaN()), 0}), "blend point")
	expect.Error(t, a.SetLayerWeight(0, 1), "1 to 3")
	expect.Error(t, a.SetLayerWeight(1, 2), "0 to 1")
	expect.Same(t, a, animation.NewAnimator(armModel()))
}

func TestALayersSettingsDoNotMakeTheFirstStateFadeFromRest(t *testing.T) {
	s := newFixture(t)
	a := animation.NewAnimator(s.animator().Model())
	expect.NoError(t, a.SetLayerWeight(1, 0.5))
	idle := animation.State{Type: animation.Idle, Motion: animation.Motion{Clip: "Idle", Fade: 1}}
	states, err := animation.NewStates(a.Model(), idle)
	expect.NoError(t, err)
	w := ecs.NewWorld()
	e := w.Spawn(a, animation.NewMachine(states))
	animation.Of(w).Step(0.5)
	expect.Within(t, handOf(ecs.Read[animation.Animator](w).Of(e)).X(), 0.5, 1e-5)
}
