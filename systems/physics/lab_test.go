package physics_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

type vec = mgl32.Vec3

const (
	dt      = 0.02
	gravity = 9.81
)

var (
	unit = vec{1, 1, 1}
	nan  = float32(math.NaN())
	inf  = float32(math.Inf(1))
)

// lab is an engine, with the contacts that have entered and exited since they were last taken.
type lab struct {
	*physics.Space
	t               expect.T
	engine          *systems.Engine
	world           *ecs.World
	tree            *transform.Tree
	entered, exited []physics.Contact
}

func newLab(t expect.T, options ...systems.Option) *lab {
	engine := systems.NewEngine(options...)
	w := engine.World()
	l := &lab{Space: physics.Of(w), t: t, engine: engine, world: w, tree: transform.TreeOf(w)}
	engine.Add(systems.Contacts, ecs.System{Name: "log", Access: l.Access(), Run: func(*ecs.Context) {
		l.entered = append(l.entered, l.Entered()...)
		l.exited = append(l.exited, l.Exited()...)
	}})
	return l
}

func weightless(t expect.T) *lab {
	l := newLab(t)
	l.SetGravity(vec{})
	return l
}

func (l *lab) run(steps int) { l.engine.Advance(time.Duration(steps) * systems.DefaultFixedStep) }

// runUntil steps until something has happened, and fails the test if that takes over ten seconds of game time.
func (l *lab) runUntil(what string, happened func() bool) {
	l.t.Helper()
	for range 500 {
		if happened() {
			return
		}
		l.run(1)
	}
	l.t.Fatalf("waited in vain until %s", what)
}

// floor has its top at 0.
func (l *lab) floor() ecs.Entity { return l.fixed(vec{0, -0.5, 0}, physics.Box(vec{200, 1, 200})) }

func (l *lab) fixed(at vec, more ...any) ecs.Entity {
	return l.world.Spawn(append(more, transform.Position(at))...)
}

func (l *lab) moving(at, velocity vec, more ...any) ecs.Entity {
	body := physics.NewBody()
	body.Velocity = velocity
	return l.fixed(at, append(more, body)...)
}

func (l *lab) kinematic(at, velocity vec, more ...any) ecs.Entity {
	e := l.moving(at, velocity, more...)
	l.body(e).Kinematic = true
	return e
}

func (l *lab) body(e ecs.Entity) *physics.Body         { return ecs.Get[physics.Body](l.world, e) }
func (l *lab) collider(e ecs.Entity) *physics.Collider { return ecs.Get[physics.Collider](l.world, e) }
func (l *lab) at(e ecs.Entity) vec                     { return l.tree.WorldPose(e).Position }
func (l *lab) velocity(e ecs.Entity) vec               { return ecs.Read[physics.Body](l.world).Of(e).Velocity }
func (l *lab) put(e ecs.Entity, at vec)                { ecs.Set(l.world, e, transform.Position(at)) }

func (l *lab) near(got, want vec, tolerance float64) {
	l.t.Helper()
	expect.Near(l.t, got[:], want[:], tolerance)
}

func (l *lab) about(got float32, want, tolerance float64) {
	l.t.Helper()
	expect.Near(l.t, []float32{got}, []float32{float32(want)}, tolerance)
}

// saw checks how many contacts have entered and exited since the last check.
func (l *lab) saw(entered, exited int) {
	l.t.Helper()
	expect.Equal(l.t, [2]int{len(l.entered), len(l.exited)}, [2]int{entered, exited})
	l.entered = nil
	l.exited = nil
}

func trigger(c physics.Collider) physics.Collider {
	c.Trigger = true
	return c
}

func surfaced(c physics.Collider, friction, bounce float32) physics.Collider {
	c.Friction = friction
	c.Bounce = bounce
	return c
}

func turned(angle float64, axis vec) transform.Rotation {
	return transform.Rotation(mgl32.QuatRotate(float32(angle), axis.Normalize()))
}

// eachShape gives each shape at a size, which is its width along X and Z, and for all but the capsule its height.
func eachShape(t *testing.T, size float32, test func(t *testing.T, c physics.Collider)) {
	for _, c := range []struct {
		name     string
		collider physics.Collider
	}{
		{"sphere", physics.Sphere(size / 2)}, {"box", physics.Box(unit.Mul(size))},
		{"aabb", physics.AABB(unit.Mul(size))}, {"capsule", physics.Capsule(size/2, 1.5*size)},
	} {
		t.Run(c.name, func(t *testing.T) { test(t, c.collider) })
	}
}
