package physics_test

import (
	"bytes"
	"encoding/binary"
	"flag"
	"io"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/forge"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/internal/values/wire"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

var forgedScenes = flag.Uint64("forged-scenes", 8, "the number of scenes of which states are forged, 200 times each")

func (p *playground) state() []byte {
	p.t.Helper()
	var state bytes.Buffer
	expect.NoError(p.t, p.engine.WriteState(&state))
	return state.Bytes()
}

// sendTo gives another playground this one's state, and returns it.
func (p *playground) sendTo(other *playground) *playground {
	p.t.Helper()
	expect.NoError(p.t, other.engine.ReadState(bytes.NewReader(p.state())))
	expect.Equal(p.t, other.engine.Hash(), p.engine.Hash())
	return other
}

// runBeside runs two playgrounds for some steps, after each of which they must be equal.
func (p *playground) runBeside(other *playground, steps int) {
	p.t.Helper()
	for range steps {
		p.run(1)
		other.run(1)
		expect.Equal(p.t, other.engine.Hash(), p.engine.Hash())
	}
}

func TestASentStateGoesOnBitForBit(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		sender := newPlayground(t, rapid.Uint64().Draw(t, "seed"))
		oneIn := rapid.SampledFrom([]int{2, 6, 50}).Draw(t, "oneIn")
		// The reader has had another world, and has answered queries about it.
		reader := newPlayground(t, 0)
		reader.play(2, 2)
		reader.ask()
		for range 3 {
			sender.play(rapid.IntRange(0, 30).Draw(t, "steps"), oneIn)
			sender.change()
			sender.sendTo(reader)
			expect.Equal(t, reader.ask(), sender.ask())
			sender.play(5, oneIn)
			reader.play(5, oneIn)
			expect.Equal(t, reader.engine.Hash(), sender.engine.Hash())
		}
	})
}

func TestWhatIsAsleepArrivesAsleep(t *testing.T) {
	sender := emptyPlayground(t)
	sender.fixed(vec{}, playgroundTerrains[0])
	lower := sender.moving(vec{0, 0.5, 0}, vec{}, physics.Box(unit))
	upper := sender.moving(vec{0, 1.5, 0}, vec{}, physics.Convex(playgroundRocks[0]), joined(physics.FixedJoint(lower)))
	sender.runUntil("the two sleep", func() bool { return sender.Asleep(upper) })
	reader := sender.sendTo(emptyPlayground(t))
	sender.runBeside(reader, 3)
	expect.Equal(t, reader.Asleep(lower) && reader.Asleep(upper), true)
	expect.Equal(t, len(reader.entered), 0)
}

func TestAFixtureKeepsAnAssetThatItsRowHasLost(t *testing.T) {
	sender := emptyPlayground(t)
	ground := sender.fixed(vec{}, playgroundTerrains[0])
	shelf := sender.fixed(vec{9, 1, 0}, physics.Mesh(playgroundSheets[0]))
	stone := sender.moving(vec{0, 0.6, 0}, vec{}, physics.Convex(playgroundRocks[0]))
	crate := sender.moving(vec{9, 1.5, 0}, vec{}, physics.Box(unit))
	sender.runUntil("the two sleep", func() bool { return sender.Asleep(stone) && sender.Asleep(crate) })
	ecs.Remove[physics.Terrain](sender.world, ground)
	ecs.Remove[physics.Collider](sender.world, shelf)
	ecs.Set(sender.world, stone, physics.Convex(playgroundRocks[1]))
	runtime.GC()
	reader := sender.sendTo(emptyPlayground(t))
	for _, p := range []*playground{sender, reader} {
		ecs.Set(p.world, ground, playgroundTerrains[0])
		ecs.Set(p.world, shelf, physics.Mesh(playgroundSheets[0]))
		ecs.Set(p.world, stone, physics.Convex(playgroundRocks[0]))
	}
	sender.runBeside(reader, 3)
	expect.Equal(t, reader.Asleep(stone) && reader.Asleep(crate), true)
}

func TestAStateIsSentOnEitherSideOfARestart(t *testing.T) {
	sender := newPlayground(t, 1)
	var crowd []ecs.Entity
	for i := range 2000 {
		crowd = append(crowd, sender.fixed(vec{float32(3 * i), 100, 0}, physics.Box(unit)))
	}
	sender.run(20)
	for _, e := range crowd {
		sender.world.Despawn(e)
	}
	sender.world.Shrink()
	for range 2 {
		sender.runBeside(sender.sendTo(emptyPlayground(t)), 3)
	}
}

func TestWhatAStepWouldLeaveOutIsSentOnlyOnceItHasBeen(t *testing.T) {
	for cause, spawn := range map[string]func(p *playground){
		"pose is NaN":      func(p *playground) { p.moving(vec{nan, 0, 0}, vec{}, physics.Box(unit)) },
		"past 1e11 metres": func(p *playground) { p.moving(vec{1e13, 0, 0}, vec{}, physics.Box(unit)) },
		"triangle mesh":    func(p *playground) { p.moving(vec{}, vec{}, physics.Mesh(playgroundSheets[0])) },
		"terrain has a":    func(p *playground) { p.moving(vec{}, vec{}, playgroundTerrains[0]) },
		"joint to itself": func(p *playground) {
			e := p.moving(vec{}, vec{})
			ecs.Set(p.world, e, joined(physics.FixedJoint(e)))
		},
	} {
		t.Run(cause, func(t *testing.T) {
			sender := newPlayground(t, 1)
			sender.run(5)
			spawn(sender)
			sender.moving(vec{0, 9, 0}, vec{}, physics.Box(unit))
			expect.Error(t, sender.engine.WriteState(io.Discard), cause)
			expect.Panic(t, func() { sender.Step(dt) }, "is left out")
			sender.runBeside(sender.sendTo(emptyPlayground(t)), 5)
		})
	}
}

func TestWhatWouldSoonBeOutOfRangeIsNotSent(t *testing.T) {
	for cause, parent := range map[string]any{
		"over 1e6 metres a second": transform.Velocity{1e9, 0, 0},
		"multiply to over 1e12":    transform.Scale{1, 1e13, 1},
		"multiply to under 1e-12":  transform.Scale{1, 1e-30, 1},
		"far from unit length":     transform.Rotation{W: 3},
	} {
		p := emptyPlayground(t)
		above := p.fixed(vec{}, parent)
		expect.NoError(t, p.tree.SetParentLocal(p.moving(vec{}, vec{}), above))
		expect.Error(t, p.engine.WriteState(io.Discard), cause)
		p.tree.SetActive(above, false)
		expect.Error(t, p.engine.WriteState(io.Discard), cause)
	}
}

func TestLocalComponentsAreNotChecked(t *testing.T) {
	for _, local := range []systems.Option{
		systems.WithLocal[physics.Collider](),
		systems.WithLocal[physics.Terrain](),
		systems.WithLocal[physics.Body](),
		systems.WithLocal[physics.Joints](),
		systems.WithLocal[transform.Scale](),
	} {
		sender := newPlayground(t, 1, local)
		sender.run(5)
		sender.sendTo(newPlayground(t, 1, local))
	}
}

func TestAForgedStateIsRefusedOrHarmless(t *testing.T) {
	accepted := 0
	for seed := range *forgedScenes {
		sender := newPlayground(t, seed)
		sender.play(5+int(seed*11%60), 8)
		forger := forge.New(t, sender.state(), "physics", "transform", "broadphase", "bounds", "solver", "pool")
		random := rand.New(rand.NewPCG(seed, 1))
		reader := emptyPlayground(t)
		for range 200 {
			if reader.engine.ReadState(bytes.NewReader(forger.Next(random))) == nil {
				accepted++
				reader.exercise()
			}
		}
	}
	t.Logf("%d forged states were accepted", accepted)
	expect.Between(t, accepted, 20*int(*forgedScenes), 180*int(*forgedScenes))
}

// exercise queries and steps a world, asleep and awake, and then has physics read each body again.
func (p *playground) exercise() {
	bodies := slices.Collect(p.world.Query(ecs.With[physics.Body](p.world)).Entities())
	for range 2 {
		p.ask()
		for range 6 {
			p.walk()
			p.run(1)
		}
		for _, e := range bodies {
			p.body(e).AddForce(unit)
		}
	}
	p.run(1)
	for _, e := range bodies {
		expect.Equal(p.t, p.at(e).Len() < physics.MaxDistance, true)
	}
}

func TestAJointUnderAFlattenedParentGoesOnAfterItIsSent(t *testing.T) {
	sender := emptyPlayground(t)
	for i := range 20 {
		parent := sender.fixed(vec{float32(9 * i), 0, 0}, turned(2, sender.vec(1)), transform.Scale{0, 3, 0})
		e := sender.moving(vec{}, vec{}, joined(physics.HingeJoint(0, vec{}, sender.vec(1))))
		sender.body(e).AngularVelocity = sender.vec(30)
		expect.NoError(t, sender.tree.SetParentLocal(e, parent))
	}
	for range 10 {
		sender.runBeside(sender.sendTo(emptyPlayground(t)), 5)
	}
}

// Each list would pass its own check, and the first change to one would then spoil the other.
func TestAStateWhoseListsShareTheirMemoryIsRefused(t *testing.T) {
	sender := emptyPlayground(t)
	gone := sender.moving(vec{}, vec{}, physics.Box(unit))
	sender.moving(vec{5, 0, 0}, vec{}, physics.Box(unit))
	sender.run(1)
	sender.world.Despawn(gone)
	sender.run(1)

	body := forge.Body(t, sender.state())
	document, err := wire.Parse(body)
	expect.NoError(t, err)
	lists := slices.DeleteFunc(document.Scalars(), func(s wire.Scalar) bool {
		return s.Type != "physics.state" || s.Kind != reflect.Slice || document.Len(wire.Block(binary.LittleEndian.Uint32(s.Bytes))) == 0
	})
	expect.Greater(t, len(lists), 5)
	reader := emptyPlayground(t)
	for i, first := range lists {
		for _, second := range lists[:i] {
			own := slices.Clone(first.Bytes)
			copy(first.Bytes, second.Bytes)
			expect.Error(t, reader.engine.ReadState(bytes.NewReader(forge.Seal(body))))
			copy(first.Bytes, own)
		}
	}
}

// Root motion walks a character with no call from the game.
func TestACharacterThatCannotMoveIsNotSent(t *testing.T) {
	for cause, spawn := range map[string]func(p *playground) ecs.Entity{
		"1e11 metres": func(p *playground) ecs.Entity {
			e := p.fixed(vec{1e13, 0, 0}, physics.Box(unit))
			expect.Panic(t, func() { p.Step(dt) }, "is left out")
			return e
		},
		"1e12 metres": func(p *playground) ecs.Entity {
			return p.fixed(vec{}, playgroundTerrains[0], physics.Sphere(1e9), transform.Scale{1e5, 1, 1})
		},
	} {
		p := emptyPlayground(t)
		e := spawn(p)
		ecs.Set(p.world, e, physics.NewCharacter())
		expect.Panic(t, func() { p.Move(e, unit) })
		expect.Error(t, p.engine.WriteState(io.Discard), cause)
	}
}

func TestAnInactiveKinematicMeshBeneathADynamicBodyIsSent(t *testing.T) {
	engine := systems.NewEngine()
	w := engine.World()
	tree := transform.TreeOf(w)
	kinematic := physics.NewBody()
	kinematic.Kinematic = true
	cart := w.Spawn(transform.Position{}, physics.NewBody())
	ramp := w.Spawn(transform.Position{}, kinematic, physics.Mesh(asset.Cube()))
	expect.NoError(t, tree.SetParentLocal(ramp, cart))
	tree.SetActive(ramp, false)
	expect.NoError(t, engine.WriteState(io.Discard))

	tree.SetActive(ramp, true)
	ecs.Remove[physics.Body](w, ramp)
	expect.Error(t, engine.WriteState(io.Discard), "its body is dynamic")
}
