package nav

import (
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/transform"
)

// meshLab is a lab with a mesh in place of the grid.
type meshLab struct {
	lab
	mesh Surface
}

func meshLabIn(w *ecs.World, centre vec, mesh Mesh) meshLab {
	return meshLab{lab: lab{Navigator: Of(w)}, mesh: Of(w).Surface(w.Spawn(transform.Position(centre), mesh))}
}

func newMeshLab(options ...ecs.Option) meshLab {
	l := meshLabIn(ecs.NewWorld(options...), vec{}, NewMesh(Settings{Size: vec{40, 20, 40}}))
	l.box(vec{0, -0.5, 0}, vec{40, 1, 40})
	return l
}

func levelLength(path []vec) (length float32) {
	for i := 1; i < len(path); i++ {
		length += flat(path[i]).distance(flat(path[i-1]))
	}
	return length
}

func (l meshLab) pathEnd(from, to vec) vec {
	path := l.mesh.FindPath(from, to)
	return path[len(path)-1]
}

func expectAt(t *testing.T, got, want vec, tolerance float64) {
	t.Helper()
	expect.Near(t, got[:], want[:], tolerance)
}

// validate checks that the polygons are convex, and that their edges are paired.
func (l meshLab) validate(t *testing.T) {
	t.Helper()
	m := l.mesh.polygons()
	for i := range int32(len(m.polygons)) {
		for _, e := range m.edgesOf(i) {
			if e.from == e.to || side(e.from, e.to, m.polygons[i].centre) <= 0 || !m.contains(i, e.from) {
				t.Fatalf("polygon %d is not convex: %v", i, m.edgesOf(i))
			}
			if e.across != none && (m.edges[e.twin].across != i || m.edges[e.twin].from != e.to) {
				t.Fatalf("the edge %v has the twin %v", e, m.edges[e.twin])
			}
		}
	}
}

// walk has an agent go to a point that it can reach. It must keep to the ground, and take about as long as its path is.
func (l meshLab) walk(t *testing.T, from, to vec) {
	t.Helper()
	const dt = 0.05
	length := levelLength(l.mesh.FindPath(from, to))
	e := l.send(from, to)
	defer l.world.Despawn(e)
	steps := 0
	for a := l.agents.Of(e); a.Moving(); steps++ {
		l.Step(dt)
		if !l.mesh.IsWalkable(l.at(e)) || float32(steps)*dt*a.Speed > 1.02*length+1 {
			t.Fatalf("from %v to %v: lost at %v after %d steps, on a path of %v: %+v", from, to, l.at(e), steps, length, *a)
		}
	}
	expect.Greater(t, float32(steps)*dt*3.5, 0.9*length-1)
	expect.Less(t, l.at(e).Sub(to).Len(), 0.5)
}
