package animation_test

import (
	"bytes"
	"flag"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/forge"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

const tick = 50 * time.Millisecond

var forgeries = flag.Int("forgeries", 750, "how many forged states to try")

var (
	gaits   = []animation.BlendClip{{Clip: "Idle"}, {Clip: "Run", X: 1, Phase: 0.5}, {Clip: "Attack", Y: 1}}
	steps   = []animation.ClipEvent{{Time: 0.4, Name: "right"}, {Time: 0.1, Name: "left"}}
	motions = []animation.Motion{
		{Fade: 0.5},
		{Clip: "Run", Loop: true, Fade: 1, Events: steps},
		{Clip: "Attack", Speed: -0.7, Fade: 1, Events: steps, RootMotion: "Shoulder"},
		{Blend: gaits, Loop: true, Fade: 1, Events: steps, RootMotion: "Shoulder"},
		{Layer: 1, Fade: 1},
		{Layer: 1, Clip: "Run", Fade: 1, Mask: []string{"Elbow"}},
		{Layer: 1, Clip: "Death", Fade: 1, Loop: true},
		{Layer: 3, Clip: "Idle", Fade: 1, Additive: true},
		{Layer: 3, Blend: gaits, Loop: true, Fade: 1, Additive: true, Mask: []string{"Shoulder"}},
	}
)

// troupe has a character that is played by hand, with a follower on each bone, and an actor that has a machine.
type troupe struct {
	*systems.Engine
	byHand, byMachine ecs.Entity
	bones             []ecs.Entity
}

var library = asset.NewLibrary(testmodel.Files())

func newStage() *systems.Engine {
	return systems.NewEngine(systems.WithLibrary(library))
}

func newTroupe(t expect.T) *troupe {
	c := &troupe{Engine: newStage()}
	w := c.World()
	model, err := library.Model(testmodel.Path)
	expect.NoError(t, err)
	states, err := animation.NewStates(model,
		animation.State{Type: idle, Motion: motions[3]},
		animation.State{Type: run, Motion: motions[1]},
		animation.State{Type: attack, Motion: motions[5], Next: idle},
	)
	expect.NoError(t, err)
	c.byMachine = w.Spawn(transform.Position{0, 0, 9}, animation.NewMachine(states), physics.NewCharacter(), physics.Capsule(0.3, 2))
	c.byHand = w.Spawn(transform.Position{}, animation.NewAnimator(model))
	for _, bone := range []string{"Shoulder", "Elbow", "Hand", "Missing"} {
		follower := w.Spawn(animation.Follower{Bone: bone})
		expect.NoError(t, transform.TreeOf(w).SetParentLocal(follower, c.byHand))
		c.bones = append(c.bones, follower)
	}
	ecs.Set(w, c.bones[2], physics.Sphere(0.1))
	return c
}

// play steps the engine, and after each step does something that a game might. A call that is refused changes nothing.
func (c *troupe) play(r *rand.Rand, steps int) {
	w := c.World()
	bones := animation.Of(w).Bones()
	for range steps {
		c.Step(tick)
		a := ecs.Get[animation.Animator](w, c.byHand)
		machine := ecs.Get[animation.Machine](w, c.byMachine)
		point := mgl32.Vec3{r.Float32(), r.Float32(), r.Float32()}
		switch r.IntN(20) {
		case 0:
			_ = a.SetBlend(3*r.IntN(2), point.Vec2())
		case 1:
			_ = a.SetLayerWeight(1, point[0])
		case 2:
			a.SetTime(point[0])
		case 3, 4:
			states := machine.States().List()
			machine.Request(states[r.IntN(len(states))].Type)
		case 5:
			_ = bones.Reach(c.bones[0], c.bones[1], c.bones[2], point, mgl32.Vec3{1, 0, 0}, 1)
		case 6:
			ecs.Set(w, c.bones[r.IntN(len(c.bones))], transform.Position(point))
		case 7:
			_, _ = bones.StartRagdoll(c.byHand, animation.Ragdoll{})
		case 8:
			_ = bones.StopRagdoll(c.byHand, point, 0.5)
		default:
			_ = a.Play(motions[r.IntN(len(motions))])
		}
	}
}

func (c *troupe) written(t expect.T) []byte {
	var state bytes.Buffer
	expect.NoError(t, c.WriteState(&state))
	return state.Bytes()
}

// pose returns what is drawn, which a hash leaves out.
func (c *troupe) pose() []mgl32.Mat3x4 {
	var poser animation.Poser
	animation.Of(c.World()).Bones().Pose(&poser, c.byHand, ecs.Get[animation.Animator](c.World(), c.byHand))
	return slices.Clone(poser.Nodes())
}

func TestAnimationGoesOnAlikeAfterATransfer(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		r := rand.New(rand.NewPCG(seed, 0))
		sender := newTroupe(t)
		sender.play(r, r.IntN(60))
		receiver := *sender
		receiver.Engine = newStage()
		expect.NoError(t, receiver.ReadState(bytes.NewReader(sender.written(t))))
		for round := range uint64(10) {
			expect.Equal(t, receiver.Hash(), sender.Hash())
			expect.Equal(t, receiver.pose(), sender.pose())
			sender.play(rand.New(rand.NewPCG(seed, round)), 3)
			receiver.play(rand.New(rand.NewPCG(seed, round)), 3)
		}
	})
}

func TestNoForgedStateThatIsReadBreaksAStepOrADrawList(t *testing.T) {
	r := rand.New(rand.NewPCG(19, uint64(*forgeries)))
	accepted := 0
	for range *forgeries / 50 {
		c := newTroupe(t)
		c.play(r, r.IntN(80))
		forger := forge.New(t, c.written(t), "animation")
		builder := render.NewBuilder(c.World())
		for range 50 {
			if c.ReadState(bytes.NewReader(forger.Next(r))) != nil {
				continue
			}
			accepted++
			c.World().Spawn(transform.Position{0, 0, 20}, render.Camera{})
			for range 5 {
				builder.Build(64, 64, render.Quality{})
				c.play(r, 5)
			}
			ecs.Get[animation.Animator](c.World(), c.byHand).Record()
		}
	}
	expect.Between(t, accepted, *forgeries/10, *forgeries*9/10)
}

func TestRootMotionOfACharacterThatCannotBeSweptIsNotWritten(t *testing.T) {
	c := newTroupe(t)
	ecs.Set(c.World(), c.byMachine, physics.Collider{Shape: physics.ShapeMesh, Mesh: asset.Plane()})
	expect.Error(t, c.WriteState(io.Discard), "Machine", "root motion", "capsule")
}
