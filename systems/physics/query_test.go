package physics_test

import (
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

var down = vec{0, -1, 0}

func (l *lab) depthAt(x float32) float32 {
	hit, _ := l.Raycast(vec{x, 10, 0}, down, inf, physics.Filter{})
	return hit.Distance
}

func TestRayGivesPointNormalAndDistanceInMetres(t *testing.T) {
	eachShape(t, 2, func(t *testing.T, c physics.Collider) {
		l := newLab(t)
		e := l.fixed(vec{5, 0, 0}, c)
		for _, length := range []float32{1e-30, 1, 1e30} {
			hit, _ := l.Raycast(vec{}, vec{length, 0, 0}, 4, physics.Filter{})
			expect.Equal(t, hit, physics.Hit{Entity: e, Point: vec{4, 0, 0}, Normal: vec{-1, 0, 0}, Distance: 4})
		}
		for _, miss := range []struct {
			origin, direction vec
			distance          float32
		}{
			{vec{}, vec{1, 0, 0}, 3.99},
			{vec{}, vec{-1, 0, 0}, inf},
			{vec{4.5, 0, 0}, vec{1, 0, 0}, 9},
			{vec{4, 0, 0}, vec{-1, 0, 0}, 9},
			{vec{}, vec{}, 9},
			{vec{}, vec{}.Normalize(), 9},
			{vec{nan, 0, 0}, vec{1, 0, 0}, 9},
			{vec{}, vec{1, 0, 0}, 0},
			{vec{}, vec{1, 0, 0}, nan},
		} {
			hit, found := l.Raycast(miss.origin, miss.direction, miss.distance, physics.Filter{})
			expect.Equal(t, hit, physics.Hit{})
			expect.Equal(t, found, false)
		}
	})
}

func TestQueriesSeeWritesThroughASliceThatIsStillOut(t *testing.T) {
	for _, declared := range []bool{false, true} {
		l := newLab(t, systems.WithAccessChecks())
		l.fixed(vec{}, physics.Sphere(1))
		positions := ecs.Write[transform.Position](l.world)
		all := l.world.Query(positions)
		var depths []float32
		lift := ecs.System{Run: func(*ecs.Context) {
			for table := range all.Tables() {
				p := positions.In(table)
				for range 3 {
					depths = append(depths, l.depthAt(0))
					p[0][1]++
				}
			}
		}}
		if declared {
			lift.Access = append(l.Access(), positions)
		}
		l.engine.Add(systems.Update, lift)
		l.engine.Step(0)
		expect.Equal(t, append(depths, l.depthAt(0)), []float32{9, 8, 7, 6})
	}
}

func TestWriteThroughAPointerAfterAQueryIsSeenOnceTheSystemEnds(t *testing.T) {
	l := newLab(t)
	e := l.fixed(vec{}, physics.Sphere(1))
	l.engine.Add(systems.Update, ecs.System{Run: func(*ecs.Context) {
		p := ecs.Get[transform.Position](l.world, e)
		p[1] = l.depthAt(0) - l.depthAt(0)/3
	}})
	l.engine.Step(0)
	expect.Equal(t, l.depthAt(0), 3)
}

type probeDepth float32

func TestParallelLoopsMayAsk(t *testing.T) {
	l := newLab(t, systems.WithWorkers(4))
	floor := l.floor()
	probes := l.world.SpawnN(5000, probeDepth(0)) // several chunks
	depths := ecs.Write[probeDepth](l.world)
	all := l.world.Query(depths)
	l.engine.Add(systems.Update, ecs.System{Access: append(l.Access(), depths), Run: func(ctx *ecs.Context) {
		all.Parallel(ctx, func(_ *ecs.Context, chunk ecs.Table) {
			for i := range depths.In(chunk) {
				depths.In(chunk)[i] = probeDepth(l.depthAt(float32(i % 50)))
			}
		})
	}})
	for y := range 6 {
		l.put(floor, vec{0, float32(y) - 0.5, 0})
		l.run(1)
		for _, e := range probes {
			expect.Equal(t, *depths.Of(e), probeDepth(10-y))
		}
	}
}
