package nav_test

import (
	"bytes"
	"flag"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/forge"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/nav"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

const tick = 50 * time.Millisecond

var forgeries = flag.Int("forgeries", 750, "how many forged states to try")

// yard is a floor with a deck over it, and a ladder between the two.
type yard struct {
	*systems.Engine
	ground ecs.Entity
	agents []ecs.Entity
	props  []ecs.Entity // walls, obstacles, areas and links
}

var yardSettings = nav.Settings{Size: mgl32.Vec3{14, 10, 8}, CellSize: 0.2}

func inYard(r *rand.Rand) mgl32.Vec3 {
	return mgl32.Vec3{14*r.Float32() - 7, 3 * float32(r.IntN(2)), 8*r.Float32() - 4}
}

func newYard(r *rand.Rand, ground any) *yard {
	y := &yard{Engine: systems.NewEngine()}
	w := y.World()
	y.ground = w.Spawn(transform.Position{}, ground)
	w.Spawn(transform.Position{0, -0.5, 0}, physics.Box(mgl32.Vec3{14, 1, 8}))
	w.Spawn(transform.Position{4, 2.9, 0}, physics.Box(mgl32.Vec3{4, 0.2, 4}))
	y.props = append(y.props, w.Spawn(transform.Position{1, 0, 0}, nav.Link{End: mgl32.Vec3{2, 3, 0}, Cost: 1}))
	for range 3 {
		y.addProp(r)
		y.addAgent(r)
	}
	return y
}

func (y *yard) addProp(r *rand.Rand) {
	size := mgl32.Vec3{0.3 + 3*r.Float32(), 2, 0.3 + r.Float32()}
	turn := transform.Rotation(mgl32.QuatRotate(3*r.Float32(), mgl32.Vec3{0.2 * r.Float32(), 1, 0}.Normalize()))
	kinds := []any{physics.Box(size), nav.Obstacle{Size: size}, nav.Area{Size: size, Cost: 3}, nav.Link{End: inYard(r), Cost: 1, OneWay: true}}
	y.props = append(y.props, y.World().Spawn(transform.Position(inYard(r)), turn, kinds[r.IntN(len(kinds))]))
}

func (y *yard) addAgent(r *rand.Rand) {
	agent := nav.NewAgent()
	agent.SetDestination(inYard(r))
	y.agents = append(y.agents, y.World().Spawn(transform.Position(inYard(r)), transform.Rotation{}, agent))
}

// play steps the engine, and after each step does something that a game might. A wall that moves leaves the bake out of date.
func (y *yard) play(r *rand.Rand, steps int) {
	w := y.World()
	for range steps {
		y.Step(tick)
		agent := y.agents[r.IntN(len(y.agents))]
		prop := y.props[r.IntN(len(y.props))]
		switch r.IntN(20) {
		case 0, 1, 2:
			ecs.Get[nav.Agent](w, agent).SetDestination(inYard(r))
		case 3:
			ecs.Get[nav.Agent](w, agent).Stop()
		case 4:
			nav.Of(w).Warp(agent, inYard(r))
		case 5:
			ecs.Set(w, agent, transform.Position(inYard(r)))
		case 6, 7:
			ecs.Set(w, prop, transform.Position(inYard(r)))
		case 8:
			ecs.Set(w, prop, ecs.Inactive{})
		case 9:
			y.addProp(r)
		case 10:
			y.addAgent(r)
		case 11:
			y.changeSettings()
		}
	}
}

func (y *yard) changeSettings() {
	if grid := ecs.Get[nav.Grid](y.World(), y.ground); grid != nil {
		grid.AgentHeight = 3.9 - grid.WithDefaults().AgentHeight
	} else {
		mesh := ecs.Get[nav.Mesh](y.World(), y.ground)
		mesh.AgentHeight = 3.9 - mesh.WithDefaults().AgentHeight
	}
}

func (y *yard) written(t expect.T) []byte {
	var state bytes.Buffer
	expect.NoError(t, y.WriteState(&state))
	return state.Bytes()
}

func (y *yard) transferred(t expect.T) *yard {
	other := &yard{Engine: systems.NewEngine(), ground: y.ground, agents: slices.Clone(y.agents), props: slices.Clone(y.props)}
	expect.NoError(t, other.ReadState(bytes.NewReader(y.written(t))))
	expect.Equal(t, other.Hash(), y.Hash())
	return other
}

func grounds() []any {
	coarse := yardSettings
	coarse.CellSize = 0.5
	return []any{nav.NewGrid(coarse), nav.NewMesh(yardSettings), nav.Mesh{Source: asset.Plane()}}
}

func TestAgentsGoOnAlikeAfterATransfer(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		r := rand.New(rand.NewPCG(seed, 0))
		sender := newYard(r, grounds()[rapid.IntRange(0, 2).Draw(t, "ground")])
		ecs.Set(sender.World(), sender.ground, transform.Scale{12, 1, 7})
		sender.play(r, r.IntN(30))
		receiver := sender.transferred(t).transferred(t)
		for _, y := range []*yard{sender, receiver} {
			y.play(rand.New(rand.NewPCG(seed, 1)), 30)
		}
		expect.Equal(t, receiver.Hash(), sender.Hash())
	})
}

func (y *yard) isWalkable(e ecs.Entity, p mgl32.Vec3) bool {
	if ecs.Has[nav.Grid](y.World(), e) {
		return nav.Of(y.World()).IsWalkable(e, p)
	}
	return nav.Of(y.World()).Surface(e).IsWalkable(p)
}

func (y *yard) copyOfGround() any {
	if grid := ecs.Get[nav.Grid](y.World(), y.ground); grid != nil {
		return *grid
	}
	return *ecs.Get[nav.Mesh](y.World(), y.ground)
}

func TestABakeIsSentAsItWasAndACopyOfItStillBakesForItself(t *testing.T) {
	spot := mgl32.Vec3{-4, 0, 0}
	newEmptyYard := func(ground any) *yard {
		y := &yard{Engine: systems.NewEngine()}
		y.ground = y.World().Spawn(transform.Position{}, ground)
		y.World().Spawn(transform.Position{0, -0.5, 0}, physics.Box(mgl32.Vec3{14, 1, 8}))
		return y
	}
	addWall := func(y *yard) { y.World().Spawn(transform.Position(spot), physics.Box(mgl32.Vec3{2, 4, 2})) }
	for _, ground := range grounds()[:2] {
		first := newEmptyYard(ground)
		expect.Equal(t, first.isWalkable(first.ground, spot), true)
		addWall(first)
		copied := first.World().Spawn(transform.Position{}, first.copyOfGround())
		receiver := first.transferred(t)
		expect.Equal(t, receiver.isWalkable(first.ground, spot), true)
		expect.Equal(t, receiver.isWalkable(copied, spot), false)

		// This copy is in another world, on an entity with the same id.
		second := newEmptyYard(first.copyOfGround())
		addWall(second)
		expect.Equal(t, second.transferred(t).isWalkable(first.ground, spot), false)
		runtime.KeepAlive(first)
	}
}

func TestABakeOfAnotherWorldIsNotSent(t *testing.T) {
	for _, ground := range grounds()[:2] {
		first := newYard(rand.New(rand.NewPCG(1, 1)), ground)
		first.Step(tick)
		second := newYard(rand.New(rand.NewPCG(2, 1)), ground)
		switch copied := first.copyOfGround().(type) {
		case nav.Grid:
			ecs.Set(second.World(), second.ground, copied)
		case nav.Mesh:
			ecs.Set(second.World(), second.ground, copied)
		}
		expect.Error(t, second.WriteState(io.Discard), "another world", "Step first")
		second.Step(tick)
		second.transferred(t)
	}
}

func TestAPoseThatCarvingWouldPanicAtIsNotWritten(t *testing.T) {
	y := newYard(rand.New(rand.NewPCG(1, 1)), nav.NewMesh(yardSettings))
	w := y.World()
	parent := w.Spawn(transform.Position{}, transform.Velocity{3e38, 0, 0})
	expect.NoError(t, transform.TreeOf(w).SetParentLocal(y.props[0], parent))
	expect.Error(t, y.WriteState(io.Discard), "navigation", "Velocity")

	// The game may activate it at any time.
	transform.TreeOf(w).SetActive(parent, false)
	expect.Error(t, y.WriteState(io.Discard), "navigation", "Velocity")
}

// query asks the ground and each agent what a game might.
func (y *yard) query(r *rand.Rand) {
	navigator := nav.Of(y.World())
	for _, agent := range y.agents {
		navigator.Destination(agent)
	}
	if ecs.Has[nav.Grid](y.World(), y.ground) {
		navigator.FindPath(y.ground, inYard(r), inYard(r))
		navigator.NearestPoint(y.ground, inYard(r))
		return
	}
	mesh := navigator.Surface(y.ground)
	mesh.FindPath(inYard(r), inYard(r))
	mesh.Raycast(inYard(r), inYard(r))
	mesh.RandomPoint(inYard(r), r.Float32)
	_ = mesh.Err()
}

func TestNoForgedStateThatIsReadBreaksAStepOrAQuery(t *testing.T) {
	log.SetOutput(io.Discard) // Many a forged bake finds no ground.
	defer log.SetOutput(os.Stderr)
	r := rand.New(rand.NewPCG(19, uint64(*forgeries)))
	accepted := 0
	for round := range *forgeries / 50 {
		y := newYard(r, grounds()[round%3])
		ecs.Set(y.World(), y.ground, transform.Scale{12, 1, 7})
		y.play(r, r.IntN(40))
		forger := forge.New(t, y.written(t), "nav", "transform.Position", "transform.Rotation", "transform.Scale")
		for range 50 {
			if y.ReadState(bytes.NewReader(forger.Next(r))) != nil {
				continue
			}
			accepted++
			for range 25 {
				nav.Of(y.World()).Step(float32(tick.Seconds()))
			}
			y.query(r)
		}
	}
	expect.Between(t, accepted, *forgeries/10, *forgeries*9/10)
}
