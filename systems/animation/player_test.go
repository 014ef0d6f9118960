package animation_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

var armModel = testmodel.Loader(asset.NewLibrary(testmodel.Files()).Model)

// fixture is one animated entity, and a log of its events and callbacks.
type fixture struct {
	*animation.Player
	t      expect.T
	engine *systems.Engine
	world  *ecs.World
	actor  ecs.Entity
	log    []string
	on     map[string]func()
}

func newFixture(t expect.T) *fixture {
	engine := systems.NewEngine()
	w := engine.World()
	s := &fixture{
		Player: animation.Of(w),
		t:      t,
		engine: engine,
		world:  w,
		actor:  w.Spawn(animation.NewAnimator(armModel())),
		on:     map[string]func(){},
	}
	s.OnEvent(func(e animation.Event) { s.note(e.Name) })
	return s
}

func (s *fixture) note(what string) {
	s.log = append(s.log, what)
	if s.on[what] != nil {
		s.on[what]()
	}
}

func (s *fixture) expectLog(want string) {
	s.t.Helper()
	expect.Equal(s.t, strings.Join(s.log, " "), want)
	s.log = nil
}

func (s *fixture) animator() *animation.Animator {
	return ecs.Get[animation.Animator](s.world, s.actor)
}
func (s *fixture) machine() *animation.Machine { return ecs.Get[animation.Machine](s.world, s.actor) }
func (s *fixture) play(m animation.Motion)     { expect.NoError(s.t, s.animator().Play(m)) }

func (s *fixture) expectHandAt(x, y float32) {
	s.t.Helper()
	var poser animation.Poser
	poser.Pose(s.animator())
	hand, _ := armModel().FindNode("Hand")
	expect.Near(s.t, poser.Nodes()[hand][9:], []float32{x, y, 0}, 1e-4)
}

func TestEventsFireOncePerCrossingHoweverTimeIsCut(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		s := newFixture(t)
		speed := rapid.SampledFrom([]float32{1, 2, -1}).Draw(t, "speed")
		loop := rapid.Bool().Draw(t, "loop")
		laps := rapid.IntRange(1, 4).Draw(t, "laps")
		events := []animation.ClipEvent{{Time: 1, Name: "last"}, {Time: 0, Name: "first"}, {Time: 0.5, Name: "half"}}
		s.play(animation.Motion{Clip: "Run", Loop: loop, Speed: speed, Events: events})
		for left := (100*laps + 20) / int(max(speed, 1)); left > 0; {
			frame := rapid.IntRange(1, left).Draw(t, "hundredths")
			s.Step(float32(frame) / 100)
			left -= frame
		}
		lap := "first half last"
		if speed < 0 {
			lap = "last half first"
		}
		if loop {
			lap = strings.Repeat(lap+" ", laps) + strings.Fields(lap)[0]
		}
		s.expectLog(lap)
		expect.Equal(t, s.animator().Ended(), !loop)
	})
}

func TestSetTimeSkipsEventsAndPausingHoldsThem(t *testing.T) {
	s := newFixture(t)
	events := ecs.NewReceiver[animation.Event](s.world)
	clipEvents := []animation.ClipEvent{{Time: 0, Name: "first"}, {Time: 0.5, Name: "half"}}
	s.play(animation.Motion{Clip: "Idle", Loop: true, Events: clipEvents})
	s.Step(0)
	s.animator().Speed = 0
	s.Step(1)
	s.animator().Speed = 1
	s.animator().SetTime(2.25)
	s.expectHandAt(0.25, 2)
	s.Step(0.5)
	s.expectLog("half")
	expect.Equal(t, events.Len(), 1)
}

func TestFadesAreSmoothAlsoWhenInterrupted(t *testing.T) {
	s := newFixture(t)
	s.play(animation.Motion{Clip: "Idle"})
	s.Step(1)
	s.play(animation.Motion{Fade: 2})
	s.expectHandAt(1, 2)
	s.Step(1)
	s.expectHandAt(0.5, 2)
	s.play(animation.Motion{Clip: "Attack", Fade: 1})
	s.expectHandAt(0.5, 2)
	s.Step(0.25)
	s.expectHandAt(0.75*0.5+0.25*4, 2)
	s.Step(1)
	s.expectHandAt(8, 2)
	for range 9 {
		s.play(animation.Motion{Clip: "Run", Fade: 1})
		s.Step(0.001)
	}
	var poser animation.Poser
	poser.Pose(s.animator())
	expect.Near(t, poser.Nodes()[0][9:], []float32{8, 0, 0}, 0.1)
}

func TestBadMotionsAreRefusedByName(t *testing.T) {
	a := animation.NewAnimator(armModel())
	expect.Error(t, a.Play(animation.Motion{Clip: "Rnu"}), "arm.gltf", `"Idle" "Run" "Attack" "Death"`)
	expect.Error(t, a.Play(animation.Motion{Clip: "Run", Events: []animation.ClipEvent{{Time: 2, Name: "late"}}}), "late", "0 to 1 s")
	expect.Error(t, a.Play(animation.Motion{Fade: float32(math.NaN())}), "fade")
	expect.Error(t, new(animation.Animator).Play(animation.Motion{}), "no model")
	expect.Equal(t, a, animation.NewAnimator(armModel()))
}

func TestFollowerRidesItsBoneAndRollsBack(t *testing.T) {
	s := newFixture(t)
	tree := transform.TreeOf(s.world)
	socket := s.world.Spawn(animation.Follower{Bone: "Hand"})
	sword := s.world.Spawn(transform.Position{0, 1, 0})
	ecs.Set(s.world, s.actor, transform.Position{0, 0, 5})
	expect.NoError(t, tree.SetParentLocal(socket, s.actor))
	expect.NoError(t, tree.SetParentLocal(sword, socket))
	s.play(animation.Motion{Clip: "Run", Fade: 0.5, Events: []animation.ClipEvent{{Time: 0.5, Name: "half"}}})
	var start systems.Snapshot
	expect.NoError(t, s.engine.Snapshot(&start))
	var hashes []uint64
	for range 2 {
		expect.NoError(t, s.engine.Restore(&start))
		s.engine.Advance(time.Second)
		s.expectLog("half")
		at := ecs.Get[transform.WorldMatrix](s.world, sword).Position()
		want := mgl32.Vec3{-2, 1, 5}
		expect.Near(t, at[:], want[:], 1e-4)
		hashes = append(hashes, s.engine.Hash())
	}
	expect.Equal(t, hashes[0], hashes[1])
}

func TestAFollowerOfAMissingBoneStaysPutAndAllocatesNothing(t *testing.T) {
	s := newFixture(t)
	socket := s.world.Spawn(animation.Follower{Bone: "Tail"}, transform.Position{7, 0, 0})
	expect.NoError(t, transform.TreeOf(s.world).SetParentLocal(socket, s.actor))
	expect.NoAllocations(t, 10, func() { s.engine.Step(time.Millisecond) })
	expect.Equal(t, *ecs.Get[transform.Position](s.world, socket), transform.Position{7, 0, 0})

	ecs.Set(s.world, socket, animation.Follower{Bone: "Elbow"})
	s.engine.Step(time.Millisecond)
	expect.Equal(t, *ecs.Get[transform.Position](s.world, socket), transform.Position{0, 1, 0})
}
