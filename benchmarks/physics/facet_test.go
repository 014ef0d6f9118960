package physics

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// facet is timed through whole frames, world matrices included. It has no goroutine between them to disturb a peer's turn.
type facet struct {
	engine   *systems.Engine
	space    *physics.Space
	threads  int
	entities []ecs.Entity
	rays     []ray
	lastHits []hit
}

// newFacet starts with sleeping off.
func newFacet(s scene, threads int) *facet {
	engine := systems.NewEngine(systems.WithWorkers(threads))
	w := engine.World()
	f := &facet{engine: engine, space: physics.Of(w), threads: threads, rays: s.rays, lastHits: make([]hit, len(s.rays))}
	f.space.SetSleeping(false)
	f.space.SetGravity(mgl32.Vec3{0, s.gravity, 0})
	jointsOf := map[int][]joint{}
	for _, j := range s.joints {
		jointsOf[j.child] = append(jointsOf[j.child], j)
	}
	for i, t := range s.things {
		collider := colliderOf(s, t)
		collider.Friction = friction
		components := []any{transform.Position(t.position), transform.Rotation(t.rotation), transform.WorldMatrix{}, collider}
		if t.mass > 0 {
			body := physics.NewBody()
			body.Mass = t.mass
			body.Velocity = t.velocity
			components = append(components, body)
		}
		if len(jointsOf[i]) > 0 {
			components = append(components, f.jointsComponent(jointsOf[i]))
		}
		f.entities = append(f.entities, w.Spawn(components...))
	}
	if len(f.rays) > 0 && threads > 1 {
		f.addRaySystem()
	}
	return f
}

func colliderOf(s scene, t thing) physics.Collider {
	switch t.form {
	case formSphere:
		return physics.Sphere(t.size[0] / 2)
	case formCapsule:
		return physics.Capsule(t.size[0]/2, t.size[1])
	case formHull:
		return physics.Convex(s.meshes[t.mesh])
	case formMesh:
		return physics.Mesh(s.meshes[t.mesh])
	default:
		return physics.Box(t.size)
	}
}

// jointsComponent needs each parent to have been spawned before its child.
func (f *facet) jointsComponent(joints []joint) (component physics.Joints) {
	for _, j := range joints {
		construct := physics.BallJoint
		if j.hinge {
			construct = physics.HingeJoint
		}
		made := construct(f.entities[j.parent], j.anchor, j.axis)
		made.Limited = true
		made.Lower = j.lower
		made.Upper = j.upper
		made.Cone = j.cone
		component.List = append(component.List, made)
	}
	return component
}

// run casts rays on one thread by plain calls, each of which first looks for colliders that have changed.
func (f *facet) run(steps int) time.Duration {
	start := time.Now()
	for range steps {
		if len(f.rays) == 0 || f.threads > 1 {
			f.engine.Step(stepTime)
			continue
		}
		for i := range f.rays {
			f.castRay(i)
		}
	}
	return time.Since(start)
}

// rayIndex is the component of an entity that casts one of the rays.
type rayIndex int

// addRaySystem spreads the rays over the workers as a game would, with a parallel loop.
func (f *facet) addRaySystem() {
	w := f.engine.World()
	for i := range f.rays {
		w.Spawn(rayIndex(i))
	}
	indices := ecs.Read[rayIndex](w)
	casters := w.Query(indices)
	castChunk := func(_ *ecs.Context, chunk ecs.Table) {
		for _, i := range indices.In(chunk) {
			f.castRay(int(i))
		}
	}
	f.engine.Add(systems.Update, ecs.System{Name: "rays", Run: func(ctx *ecs.Context) { casters.Parallel(ctx, castChunk) }})
}

func (f *facet) castRay(i int) {
	found, _ := f.space.Raycast(f.rays[i].origin, f.rays[i].direction, rayLength, physics.Filter{})
	f.lastHits[i] = hit{distance: found.Distance, normal: found.Normal}
}

func (f *facet) states() []state {
	w := f.engine.World()
	positions := ecs.Read[transform.Position](w)
	rotations := ecs.Read[transform.Rotation](w)
	bodies := ecs.Read[physics.Body](w)
	states := make([]state, len(f.entities))
	for i, e := range f.entities {
		states[i].position = mgl32.Vec3(*positions.Of(e))
		states[i].rotation = mgl32.Quat(*rotations.Of(e))
		if body := bodies.Of(e); body != nil {
			states[i].velocity = body.Velocity
		}
	}
	return states
}

func (f *facet) hits() []hit {
	return f.lastHits
}
