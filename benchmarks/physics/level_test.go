package physics

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
)

const (
	clearance    = 0.6 // metres from an open place to the nearest triangle
	edgeMargin   = 1.5 // metres from an open place to where its floor ends
	minFloorRise = 0.7 // the least Y of a floor's normal
)

// level is a triangle mesh in which scenes are set.
type level struct {
	mesh      *asset.Mesh
	space     *physics.Space
	low, high mgl32.Vec3
}

func loadDungeon(t testing.TB) *level {
	folder := os.Getenv("FACET_LEVEL_SAMPLES")
	if folder == "" {
		t.Skip("the level is optional; convert Recast Navigation's RecastDemo/Bin/Meshes/dungeon.obj to dungeon.glb, and set FACET_LEVEL_SAMPLES to its folder")
	}
	model, err := asset.LoadModel(filepath.Join(folder, "dungeon.glb"))
	expect.NoError(t, err)
	if len(model.Parts) != 1 || len(model.Parts[0].Mesh.Data().Indices) == 0 {
		t.Fatal("dungeon.glb must be one indexed mesh")
	}
	return newLevel(model.Parts[0].Mesh)
}

func newLevel(mesh *asset.Mesh) *level {
	positions := mesh.Data().Positions
	l := &level{mesh: mesh, low: positions[0], high: positions[0]}
	for _, p := range positions {
		for axis := range p {
			l.low[axis] = min(l.low[axis], p[axis])
			l.high[axis] = max(l.high[axis], p[axis])
		}
	}
	l.space = newFacet(l.scene(), 1).space
	return l
}

// scene has the level and nothing else.
func (l *level) scene() scene {
	return scene{gravity: gravity, meshes: []*asset.Mesh{l.mesh}, things: []thing{{form: formMesh, rotation: upright}}}
}

// openPlace returns a random place up to 3 m over a floor, clear of the level and away from its edges.
func (l *level) openPlace(random *rand.Rand) mgl32.Vec3 {
	const maxDrop = 3
	for range 100_000 {
		place := mgl32.Vec3{
			randomBetween(random, l.low.X(), l.high.X()),
			randomBetween(random, l.low.Y(), l.high.Y()+maxDrop),
			randomBetween(random, l.low.Z(), l.high.Z()),
		}
		if l.hasFloor(place, maxDrop) && l.isOpen(place, maxDrop+edgeMargin) {
			return place
		}
	}
	panic("the level has no open floor")
}

func (l *level) hasFloor(place mgl32.Vec3, depth float32) bool {
	front, found := l.frontAlong(place, down, depth)
	return found && front.Y() > minFloorRise
}

// isOpen takes a place that sees the back of a triangle to be inside a wall or outside the level.
func (l *level) isOpen(place mgl32.Vec3, depth float32) bool {
	for _, direction := range []mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, up} {
		front, found := l.frontAlong(place, direction, rayLength)
		if found && front.Dot(direction) > 0 {
			return false
		}
		if direction != up && !l.hasFloor(place.Add(direction.Mul(edgeMargin)), depth) {
			return false
		}
	}
	return len(l.space.OverlapSphere(place, clearance, physics.Filter{})) == 0
}

// frontAlong returns the normal of the first triangle along a ray by its winding, since a hit's own normal always faces the ray.
func (l *level) frontAlong(origin, direction mgl32.Vec3, reach float32) (front mgl32.Vec3, found bool) {
	first, found := l.space.Raycast(origin, direction, reach, physics.Filter{})
	if !found {
		return front, false
	}
	data := l.mesh.Data()
	corners := data.Indices[3*first.Triangle:]
	a, b, c := data.Positions[corners[0]], data.Positions[corners[1]], data.Positions[corners[2]]
	return b.Sub(a).Cross(c.Sub(a)).Normalize(), true
}

// rays go from open places in random directions.
func rays(l *level, n int) scene {
	random := rand.New(rand.NewPCG(7, 8))
	s := l.scene()
	for range n {
		s.rays = append(s.rays, ray{origin: l.openPlace(random), direction: randomDirection(random)})
	}
	return s
}
