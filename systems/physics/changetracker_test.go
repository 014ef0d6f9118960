package physics

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/values/paged"
	"github.com/facet/facet/systems/transform"
)

func TestAMoverAmongSceneryIsAllThatIsReadAgain(t *testing.T) {
	w := ecs.NewWorld()
	space := Of(w)
	inner := internalsOf(space)
	var all []ecs.Entity
	for i := range 3000 {
		all = append(all, w.Spawn(transform.Position{3 * float32(i)}, Sphere(1)))
	}
	positions := ecs.Write[transform.Position](w)
	placed := w.Query(positions)
	ray := func() float32 {
		hit, _ := space.Raycast(mgl32.Vec3{0, 20, 0}, mgl32.Vec3{0, -1, 0}, 50, Filter{})
		return hit.Distance
	}
	space.Step(0.02)
	expect.Within(t, ray(), 19, 1e-3)

	*positions.Of(all[1500]) = transform.Position{0, 5, 0}
	expect.Within(t, ray(), 14, 1e-3)
	expect.Equal(t, inner.index.changes.found, all[1500:1501])
	for table := range placed.Tables() {
		positions.In(table)[1500][1] = 10
		expect.Within(t, ray(), 9, 1e-3)
		expect.Equal(t, inner.index.changes.found, all[1500:1501])
	}
	space.Step(0.02)
	expect.Equal(t, inner.link.changes.found, all[1500:1501])
}

func TestASnapshotBesideSceneryCopiesOnlyTheMoversPage(t *testing.T) {
	w := ecs.NewWorld()
	space := Of(w)
	for i := range 3000 {
		w.Spawn(transform.Position{3 * float32(i)}, Sphere(1))
	}
	w.Spawn(transform.Position{0, 100, 0}, Sphere(1), NewBody())
	space.Step(0.02)
	live := internalsOf(space).simulation.state
	var saved state
	saved.CopyFrom(live)

	space.Step(0.02)
	live.touchMovers()
	expect.Between(t, saved.fixtures.Differing(&live.fixtures), 1, paged.PageLen)
	expect.Equal(t, saved.fixtureDetails.Differing(&live.fixtureDetails), 0)
	expect.Equal(t, saved.records.Differing(&live.records), 0)
}
