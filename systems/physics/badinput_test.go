package physics_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

func TestBadSizesAreRefusedByName(t *testing.T) {
	l := newLab(t)
	for _, bad := range []float32{0, -1, nan, inf} {
		expect.Panic(t, func() { physics.Sphere(bad) }, "Sphere", "radius")
		expect.Panic(t, func() { physics.Box(vec{1, bad, 1}) }, "Box", "size")
		expect.Panic(t, func() { physics.AABB(vec{1, 1, bad}) }, "AABB", "size")
		expect.Panic(t, func() { physics.Capsule(1, bad) }, "Capsule", "height")
		expect.Panic(t, func() { l.SphereCast(vec{}, bad, down, 1, physics.Filter{}) }, "SphereCast", "radius")
		expect.Panic(t, func() { l.OverlapSphere(vec{}, bad, physics.Filter{}) }, "OverlapSphere", "radius")
		expect.Panic(t, func() { l.OverlapBox(vec{}, vec{bad, 1, 1}, mgl32.Quat{}, physics.Filter{}) }, "OverlapBox", "size")
	}
	expect.Panic(t, func() { l.SetGravity(vec{nan, 0, 0}) }, "SetGravity")
	expect.Panic(t, func() { l.SetLayersInteract(0, 32, false) }, "no layer 32")
}

func TestBadRowIsNamedOnceAndLeftOutUntilMended(t *testing.T) {
	for field, spoil := range map[string]func(*lab, ecs.Entity){
		"mass":     func(l *lab, e ecs.Entity) { l.body(e).Mass = 0 },
		"velocity": func(l *lab, e ecs.Entity) { l.body(e).Velocity[1] = nan },
		"radius":   func(l *lab, e ecs.Entity) { l.collider(e).Radius = -1 },
		"position": func(l *lab, e ecs.Entity) { l.put(e, vec{nan, 0, 0}) },
		"scale":    func(l *lab, e ecs.Entity) { ecs.Set(l.world, e, transform.Scale{inf, 1, 1}) },
		"layer":    func(l *lab, e ecs.Entity) { ecs.Set(l.world, e, transform.Layer(40)) },
	} {
		t.Run(field, func(t *testing.T) {
			l := newLab(t)
			l.floor()
			e := l.moving(vec{0, 0.5, 0}, vec{}, physics.Sphere(0.5), transform.Scale(unit))
			bystander := l.moving(vec{9, 50, 0}, vec{}, physics.Sphere(0.5), transform.Scale(unit))
			l.run(2)
			spoil(l, e)
			l.depthAt(0)
			expect.Panic(t, func() { l.run(1) }, e.String(), field)
			for range 10 {
				l.body(bystander).AddForce(vec{})
				l.run(1)
			}
			l.about(l.velocity(bystander)[1], -12*dt*gravity, 1e-4)

			ecs.Set(l.world, e, physics.NewBody())
			ecs.Set(l.world, e, physics.Sphere(0.5))
			ecs.Set(l.world, e, transform.Layer(0))
			l.tree.SetLocalPose(e, transform.Pose{Position: vec{0, 1, 0}, Scale: unit})
			l.run(50)
			l.near(l.at(e), vec{0, 0.5, 0}, 0.01)
			expect.Equal(t, len(l.entered)-len(l.exited), 1)
		})
	}
}

func TestBodiesAtOnePointComeApart(t *testing.T) {
	eachShape(t, 1, func(t *testing.T, c physics.Collider) {
		l := weightless(t)
		var all []ecs.Entity
		for range 20 {
			all = append(all, l.moving(vec{1, 2, 3}, vec{}, c))
		}
		l.run(400)
		for i, a := range all {
			expect.Less(t, l.at(a).Len(), 400)
			for _, b := range all[:i] {
				if l.at(a).Sub(l.at(b)).Len() < 0.9 {
					t.Fatalf("two are still at %v and %v", l.at(a), l.at(b))
				}
			}
		}
	})
}

func TestZeroScaleGivesNoNaN(t *testing.T) {
	eachShape(t, 1, func(t *testing.T, c physics.Collider) {
		for _, scale := range []transform.Scale{{}, {1, 0, 1}, {0, 1, 0}} {
			l := newLab(t)
			l.floor()
			root := l.moving(vec{0, 1, 0}, vec{1, 0, 0}, c, scale, turned(1, unit))
			child := l.moving(vec{0, 2, 0}, vec{}, c)
			l.moving(vec{0, 1, 0}, vec{}, c, scale)
			expect.NoError(t, l.tree.SetParentLocal(child, l.fixed(vec{5, 1, 0}, scale)))
			l.run(100)
			for _, e := range []ecs.Entity{root, child} {
				pose := l.tree.WorldPose(e)
				expect.Equal(t, spatial.FiniteVector(pose.Position), true)
				expect.Equal(t, spatial.FiniteRotation(pose.Rotation), true)
				expect.Less(t, l.velocity(e).Len(), 30)
			}
			expect.Between(t, l.at(root)[1], -0.01, 0.76) // It has fallen from 1 metre to the floor.
		}
	})
}

func TestColliderAMillionTimesLargerBearsTheRest(t *testing.T) {
	eachShape(t, 1e6, func(t *testing.T, planet physics.Collider) {
		eachShape(t, 1, func(t *testing.T, c physics.Collider) {
			for _, dynamic := range []bool{false, true} {
				l := newLab(t)
				ground := l.fixed(vec{0, -max(planet.Height/2, 5e5), 0}, planet)
				if dynamic {
					ecs.Set(l.world, ground, physics.Body{Mass: 1e18, MaxSpeed: 1})
				}
				e := l.moving(vec{0, 3, 0}, vec{}, c)
				l.run(60)
				l.near(l.at(e), vec{0, max(c.Height/2, 0.5), 0}, 0.01)
				l.about(l.depthAt(3), 10, 0.001)
			}
		})
	})
}
