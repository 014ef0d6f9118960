package physics_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

// mutator does random things to a world, of every kind that physics must notice.
type mutator struct {
	*lab
	*rand.Rand
	bodies bool
	all    *ecs.Query
}

func newMutator(t *rapid.T, bodies bool, options ...systems.Option) *mutator {
	l := newLab(t, options...)
	v := &mutator{lab: l, Rand: &l.engine.Random().Rand, bodies: bodies, all: l.world.Query(ecs.IncludeInactive())}
	for range rapid.IntRange(0, 1000).Draw(t, "seed") {
		v.Uint64()
	}
	for range 25 {
		v.spawn()
	}
	return v
}

func (v *mutator) vec(reach float32) vec {
	return vec{v.Float32()*2 - 1, v.Float32()*2 - 1, v.Float32()*2 - 1}.Mul(reach)
}

func (v *mutator) shape() physics.Collider {
	size := unit.Add(v.vec(0.9))
	shapes := []physics.Collider{
		physics.Sphere(size[0] / 2), physics.Box(size), physics.AABB(size), physics.Capsule(size[0]/2, 2*size[1]),
	}
	c := shapes[v.IntN(4)]
	c.Trigger = v.IntN(4) == 0
	c.Static = v.IntN(4) == 0
	c.Offset = v.vec(float32(v.IntN(2)))
	return c
}

func (v *mutator) spawn() {
	e := v.fixed(v.vec(3), v.shape(), turned(float64(v.Float32()*6), v.vec(1)))
	if v.bodies && v.IntN(2) == 0 {
		ecs.Set(v.world, e, physics.NewBody())
	}
}

func (v *mutator) act() {
	w := v.world
	all := slices.Collect(v.all.Entities())
	if len(all) < 5 {
		v.spawn()
		return
	}
	e := all[v.IntN(len(all))]
	switch v.IntN(14) {
	case 0:
		w.Despawn(e)
	case 1, 2:
		v.spawn()
	case 3:
		v.put(e, v.vec(3))
	case 4:
		ecs.Set(w, e, turned(float64(v.Float32()*6), v.vec(1)))
	case 5:
		ecs.Set(w, e, transform.Scale(unit.Mul(0.6+v.Float32()*0.8)))
	case 6:
		v.tree.SetActive(e, v.IntN(3) > 0)
	case 7:
		ecs.Set(w, e, v.shape())
	case 8:
		ecs.Remove[physics.Collider](w, e)
	case 9:
		parent := all[v.IntN(len(all))]
		if v.IntN(4) == 0 {
			parent = 0
		}
		_ = v.tree.SetParentLocal(e, parent) // A cycle may be refused.
	case 10:
		ecs.Set(w, e, transform.Layer(v.IntN(3)))
	case 11:
		v.SetLayersInteract(v.IntN(3), v.IntN(3), v.IntN(3) > 0)
	case 12:
		if v.bodies {
			body := physics.NewBody()
			body.Kinematic = v.IntN(3) == 0
			body.Velocity = v.vec(8 * float32(v.IntN(2)))
			body.AngularVelocity = v.vec(3 * float32(v.IntN(2)))
			ecs.Set(w, e, body)
		}
	case 13:
		ecs.Remove[physics.Body](w, e)
	}
}

// shapes works out every active collider's shape afresh. The mutator scales evenly, which keeps that simple.
func (v *mutator) shapes() map[ecs.Entity]*geom.Shape {
	shapes := map[ecs.Entity]*geom.Shape{}
	for _, e := range v.living() {
		c := ecs.Read[physics.Collider](v.world).Of(e)
		if c == nil || ecs.Has[ecs.Inactive](v.world, e) {
			continue
		}
		pose := v.tree.WorldPose(e)
		scale := float64(pose.Scale[0])
		centre := pose.Position.Add(spatial.Rotate(pose.Rotation, c.Offset.Mul(pose.Scale[0])))
		s := &geom.Shape{Kind: geom.Box, Centre: geom.VecOf(&centre), Axes: geom.Identity}
		if c.Shape != physics.ShapeAABB {
			s.Axes.SetRotation(geom.QuatOf(&pose.Rotation))
		}
		s.Half = geom.VecOf(&c.Size).Scale(scale / 2)
		s.Radius = float64(c.Radius) * scale
		if s.Radius > 0 {
			s.Kind = geom.Capsule
			s.Half.Y = max(0, float64(c.Height)*scale/2-s.Radius)
		}
		shapes[e] = s
	}
	return shapes
}

func (v *mutator) living() []ecs.Entity {
	all := slices.AppendSeq(slices.Collect(v.all.Entities()), v.world.Pending())
	return slices.DeleteFunc(all, func(e ecs.Entity) bool { return !v.world.Alive(e) })
}

func (v *mutator) layer(e ecs.Entity) int {
	if layer := ecs.Read[transform.Layer](v.world).Of(e); layer != nil {
		return int(*layer)
	}
	return 0
}

func (v *mutator) bodyAbove(e ecs.Entity) ecs.Entity {
	for e != 0 && !ecs.Has[physics.Body](v.world, e) {
		e = v.tree.Parent(e)
	}
	return e
}

type pairKey struct {
	a, b    ecs.Entity
	trigger bool
}

// checkEvents applies the log to a set of pairs, which must then be those that touch.
func (v *mutator) checkEvents(open map[pairKey]bool) {
	for _, c := range v.exited {
		expect.Equal(v.t, open[pairKey{c.A, c.B, c.Trigger}], true)
		delete(open, pairKey{c.A, c.B, c.Trigger})
	}
	for _, c := range v.entered {
		expect.Equal(v.t, open[pairKey{c.A, c.B, c.Trigger}], false)
		open[pairKey{c.A, c.B, c.Trigger}] = true
	}
	v.entered = nil
	v.exited = nil
	expect.Equal(v.t, len(v.Touching()), len(open))
	for _, c := range v.Touching() {
		expect.Equal(v.t, open[pairKey{c.A, c.B, c.Trigger}], true)
		expect.Equal(v.t, [2]ecs.Entity{c.BodyA, c.BodyB}, [2]ecs.Entity{v.bodyAbove(c.A), v.bodyAbove(c.B)})
	}
}

func TestContactsAreThoseOfBruteForce(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		v := newMutator(t, false)
		open := map[pairKey]bool{}
		colliders := ecs.Read[physics.Collider](v.world)
		for range 30 {
			for range v.IntN(5) {
				v.act()
			}
			v.run(1)
			v.checkEvents(open)
			shapes := v.shapes()
			for a := range shapes {
				for b := range shapes {
					ca := colliders.Of(a)
					cb := colliders.Of(b)
					gap := geom.Separation(shapes[a], shapes[b])
					want := gap < 0 && !(ca.Static && cb.Static) && v.LayersInteract(v.layer(a), v.layer(b))
					if a < b && open[pairKey{a, b, ca.Trigger || cb.Trigger}] != want && (gap < -1e-4 || gap > 1e-4) {
						t.Fatalf("%v and %v are %v apart, and touching is %v", a, b, gap, !want)
					}
				}
			}
		}
	})
}

func TestMovingBodiesMissNoOverlap(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		v := newMutator(t, true)
		open := map[pairKey]bool{}
		v.floor()
		colliders := ecs.Read[physics.Collider](v.world)
		for range 40 {
			for range v.IntN(3) {
				v.act()
			}
			before := v.shapes()
			v.run(1)
			v.checkEvents(open)
			after := v.shapes()
			for a := range after {
				for b := range after {
					ca := colliders.Of(a)
					cb := colliders.Of(b)
					body := v.bodyAbove(a)
					separate := body != v.bodyAbove(b) || body == 0 && !(ca.Static && cb.Static)
					paired := a < b && separate && v.LayersInteract(v.layer(a), v.layer(b))
					deep := geom.Separation(before[a], before[b]) < -0.05 && geom.Separation(after[a], after[b]) < -0.05
					if paired && deep && !open[pairKey{a, b, ca.Trigger || cb.Trigger}] && !v.nested(a) && !v.nested(b) {
						t.Fatalf("%v and %v overlap and do not touch", a, b)
					}
				}
				expect.Equal(t, spatial.FiniteVector(v.at(a)), true)
			}
		}
	})
}

// nested reports whether a collider's body is under another body, which may carry it along a step late.
func (v *mutator) nested(e ecs.Entity) bool { return v.bodyAbove(v.tree.Parent(v.bodyAbove(e))) != 0 }

func (v *mutator) checkQueries() {
	shapes := v.shapes()
	filter := physics.Filter{IgnoredLayers: uint32(v.IntN(2)) << v.IntN(3), Triggers: v.IntN(2) == 0}
	maps.DeleteFunc(shapes, func(e ecs.Entity, _ *geom.Shape) bool {
		return filter.IgnoredLayers>>v.layer(e)&1 == 1 || !filter.Triggers && ecs.Read[physics.Collider](v.world).Of(e).Trigger
	})
	origin := v.vec(4)
	direction := v.vec(5)
	size := unit.Add(v.vec(0.9))
	rotation := mgl32.Quat(turned(1, v.vec(1)))
	ball := geom.Shape{Kind: geom.Sphere, Centre: geom.VecOf(&origin), Radius: float64(size[0])}
	box := geom.Shape{Centre: geom.VecOf(&origin), Half: geom.VecOf(&size).Scale(0.5)}
	box.Axes.SetRotation(geom.QuatOf(&rotation))
	inBall := v.OverlapSphere(origin, size[0], filter)
	inBox := v.OverlapBox(origin, size, rotation, filter)
	hits := v.RaycastAll(origin, direction, 5, filter)
	first, found := v.Raycast(origin, direction, 5, filter)
	swept, sweptFound := v.SphereCast(origin, 0.3, direction, 5, filter)
	expect.Equal(v.t, found, len(hits) > 0)
	if found {
		expect.Equal(v.t, first, hits[0])
	}
	gapAt := func(e ecs.Entity, distance float32) float64 {
		point := origin.Add(direction.Normalize().Mul(distance))
		return geom.Separation(&geom.Shape{Kind: geom.Sphere, Centre: geom.VecOf(&point)}, shapes[e])
	}
	for i, hit := range hits {
		v.about(float32(gapAt(hit.Entity, hit.Distance)), 0, 1e-4)
		v.near(hit.Point, origin.Add(direction.Normalize().Mul(hit.Distance)), 1e-4)
		expect.Less(v.t, hit.Normal.Dot(direction), 0)
		if i > 0 {
			expect.AtLeast(v.t, hit.Distance, hits[i-1].Distance)
		}
	}
	if sweptFound {
		v.about(float32(gapAt(swept.Entity, swept.Distance)), 0.3, 1e-4)
	} else {
		swept.Distance = 5
	}
	for _, e := range slices.Concat(inBall, inBox) {
		expect.NotEqual(v.t, shapes[e], nil)
	}
	for e, shape := range shapes {
		for probe, found := range map[*geom.Shape][]ecs.Entity{&ball: inBall, &box: inBox} {
			if gap := geom.Separation(probe, shape); gap < 0 != slices.Contains(found, e) && (gap < -1e-4 || gap > 1e-4) {
				v.t.Fatalf("%v is %v from the probe, which found %v", e, gap, found)
			}
		}
		for d := float32(0); d < 5; d += 0.1 {
			hit := slices.ContainsFunc(hits, func(h physics.Hit) bool { return h.Entity == e && h.Distance <= d })
			gap := gapAt(e, d)
			rayMissed := gap < -1e-4 && gapAt(e, 0) > 1e-4 && !hit
			sphereMissed := gap < 0.299 && gapAt(e, 0) > 0.301 && d < swept.Distance
			if rayMissed || sphereMissed {
				v.t.Fatalf("%v was missed at %v", e, d)
			}
		}
	}
}

func TestQueriesAreThoseOfBruteForceAfterEachChange(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		v := newMutator(t, true)
		var saved systems.Snapshot
		expect.NoError(t, v.engine.Snapshot(&saved))
		for i := range 20 {
			switch i % 10 {
			case 3:
				v.run(1)
			case 5:
				v.world.Defer(func() {
					for range 3 {
						v.act()
						v.checkQueries()
					}
				})
			case 9:
				v.act()
				expect.NoError(t, v.engine.Restore(&saved))
			default:
				v.act()
			}
			v.checkQueries()
		}
	})
}

func TestRollbackRepeatsEveryStepWhateverWasAskedBetween(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		v := newMutator(t, true)
		v.floor()
		play := func(ask bool) (hashes []uint64) {
			for range 12 {
				v.run(3)
				v.act()
				if ask {
					v.Raycast(vec{0, 9, 0}, vec{0, -1, 0}, 20, physics.Filter{})
				}
				hashes = append(hashes, v.engine.Hash())
			}
			return hashes
		}
		play(false)
		var saved systems.Snapshot
		expect.NoError(t, v.engine.Snapshot(&saved))
		first := play(false)
		play(true)
		expect.NoError(t, v.engine.Restore(&saved))
		expect.Equal(t, play(true), first)
	})
}

func TestHashSeesWhatOnlyPhysicsHolds(t *testing.T) {
	l := newLab(t)
	l.floor()
	e := l.moving(vec{0, 0.5, 0}, vec{}, physics.Box(unit))
	l.run(60)
	var asleep systems.Snapshot
	expect.NoError(t, l.engine.Snapshot(&asleep))
	before := l.engine.Hash()
	l.Wake(e)
	expect.NotEqual(t, l.engine.Hash(), before)
	expect.NoError(t, l.engine.Restore(&asleep))
	expect.Equal(t, l.Asleep(e), true)
	expect.Equal(t, l.engine.Hash(), before)
}
