package nav

import (
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/transform"
)

func TestWideObstacleLeavesAnAgentOnItsOwnFloor(t *testing.T) {
	for _, floor := range []float32{0, 2.5} {
		l := newMeshLab()
		l.box(vec{0, 2.4, 0}, vec{38, 0.2, 38})
		e := l.send(vec{1, floor, 0}, vec{1, floor, 0})
		l.Step(0.05)
		l.world.Spawn(transform.Position{0, floor + 0.5, 0}, Obstacle{Size: vec{26, 1, 26}})
		l.Step(0.05)
		expectAt(t, l.at(e), vec{13.4, floor, 0}, 0.3)
	}
}

func TestPointAtHeadHeightBelongsToTheFloorBeneathIt(t *testing.T) {
	l := newMeshLab()
	l.box(vec{0, 2.4, 0}, vec{38, 0.2, 38})
	nearest, found := l.mesh.NearestPoint(vec{1, 1.5, 1})
	expect.Equal(t, found, true)
	expectAt(t, nearest, vec{1, 0, 1}, 0.01)
}
