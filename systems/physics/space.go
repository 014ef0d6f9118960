package physics

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/systems/transform"
)

// Space is one world's physics. A system with Access may call its queries and read its contacts
// if it lists Space.Access. Its other methods are for systems with no Access.
type Space struct {
	internals any // It is a *spaceInternals.
}

// spaceInternals is all that a Space holds. Go compiles the methods of every generic type that an imported type leads to
// again in the importing package, and every script leads to a Space. So these parts lie behind an interface,
// and no method of Space may name one in its signature. The shortest methods are go:noinline for the same reason.
type spaceInternals struct {
	source     source
	simulation simulation
	link       tableLink
	index      queryIndex
	characters ecs.Column[Character]
}

func internalsOf(s *Space) *spaceInternals { return s.internals.(*spaceInternals) }

// ready returns the simulation. It makes the state again if a Restore has gone back to before there was one.
func (s *spaceInternals) ready() *simulation {
	if len(s.simulation.bodies.All()) == 0 {
		ecs.SetResource(s.source.world, newState())
		s.link.changes.needsFullScan = true
	}
	return &s.simulation
}

// Of returns the world's physics, making it on first use.
func Of(w *ecs.World) *Space {
	if s := ecs.Resource[Space](w); s != nil {
		return s
	}
	s := &spaceInternals{source: newSource(w), characters: ecs.Write[Character](w)}
	s.simulation.state = ecs.SetResource(w, newState())
	s.link.init(&s.source, &s.simulation)
	s.index.world = rows.Open(w)
	s.index.changes.init(&s.source, false)
	s.index.reset()
	w.Track(ecs.Tracker{Shrink: s.shrink})
	rows.Open(w).AddPart(rows.Part{Moves: reflect.TypeFor[state](), Check: s.check, Complete: completeState, Arrived: s.arrived})
	return ecs.SetResource(w, Space{internals: s})
}

// OutsideSnapshots says that a Space only gives access. What it simulates is in snapshots.
func (*Space) OutsideSnapshots() {}

// Access returns the terms that a system's Access needs for queries and contacts. All of them only read.
func (s *Space) Access() []ecs.Term {
	inner := internalsOf(s)
	contacts := []ecs.Term{ecs.ReadResource[state](inner.source.world)}
	return slices.Concat(contacts, inner.source.poseTerms(), inner.source.shapeTerms())
}

// Gravity returns the acceleration of bodies that use gravity. It is 9.81 downward at first.
//
//go:noinline
func (s *Space) Gravity() mgl32.Vec3 { return internalsOf(s).simulation.gravity }

// SetGravity sets the acceleration of bodies that use gravity. A change wakes every body.
func (s *Space) SetGravity(gravity mgl32.Vec3) {
	if !spatial.FiniteVector(gravity) {
		panic(fmt.Sprintf("physics: SetGravity(%v): the value is NaN or infinite; %s", gravity, giveFinite))
	}
	if sim := internalsOf(s).ready(); gravity != sim.gravity {
		sim.gravity = gravity
		sim.wakeAll()
	}
}

// LayersInteract reports whether colliders in the two layers have contacts. All do at first.
func (s *Space) LayersInteract(a, b int) bool {
	ignored := internalsOf(s).simulation.ignoredLayers[checkLayer("LayersInteract", a)]
	return ignored&(1<<checkLayer("LayersInteract", b)) == 0
}

// SetLayersInteract sets whether colliders in the two layers have contacts, triggers included.
func (s *Space) SetLayersInteract(a, b int, interact bool) {
	first := checkLayer("SetLayersInteract", a)
	second := checkLayer("SetLayersInteract", b)
	sim := internalsOf(s).ready()
	if s.LayersInteract(a, b) == interact {
		return
	}
	sim.ignoredLayers[a] ^= 1 << b
	if a != b {
		sim.ignoredLayers[b] ^= 1 << a
	}

	for i := range sim.fixtures.All() {
		f := sim.fixture(id(i))
		if f.entity != 0 && (f.layer == first || f.layer == second) {
			sim.wakeTouching(id(i))
			sim.broadPhase.Refilter(id(i))
		}
	}
}

func checkLayer(call string, layer int) transform.Layer {
	if layer < 0 || layer >= transform.LayerCount {
		panic(fmt.Sprintf("physics: %s: there is no layer %d; give one from 0 to %d", call, layer, transform.LayerCount-1))
	}
	return transform.Layer(layer)
}

// Sleeping reports whether bodies that have come to rest are left out of the work, as they are at first.
//
//go:noinline
func (s *Space) Sleeping() bool { return internalsOf(s).simulation.sleepEnabled }

// SetSleeping sets whether bodies that have come to rest are left out of the work.
func (s *Space) SetSleeping(allow bool) {
	sim := internalsOf(s).ready()
	sim.sleepEnabled = allow
	if !allow {
		sim.wakeAll()
	}
}

// Asleep reports whether e's body is asleep, and its Body has not been changed since.
func (s *Space) Asleep(e ecs.Entity) bool {
	inner := internalsOf(s)
	b := inner.simulation.body(inner.simulation.recordOf(e).body)
	settings := inner.source.bodies.Of(e)
	return b.nextInIsland != 0 && settings != nil && *settings == b.settings
}

// Wake wakes e's body, and all that it rests with.
func (s *Space) Wake(e ecs.Entity) {
	internalsOf(s).simulation.wake(internalsOf(s).simulation.recordOf(e).body)
}
