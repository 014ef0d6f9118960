package physics

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

const (
	hullShapes    = 36
	maxHullRadius = 0.5 // This is under the clearance of an open place.
)

// hulls drops random stones over a level's floors.
func hulls(l *level, n int) scene {
	random := rand.New(rand.NewPCG(5, 6))
	s := l.scene()
	firstShape := len(s.meshes)
	for range hullShapes {
		s.meshes = append(s.meshes, randomStone(random))
	}
	var taken []mgl32.Vec3
	for len(taken) < n {
		place := l.openPlace(random)
		overlaps := func(other mgl32.Vec3) bool { return other.Sub(place).Len() < 2*clearance }
		if slices.ContainsFunc(taken, overlaps) {
			continue
		}
		taken = append(taken, place)
		s.things = append(s.things, thing{
			form:     formHull,
			mesh:     firstShape + random.IntN(hullShapes),
			mass:     1,
			position: place,
			rotation: randomRotation(random),
		})
	}
	return s
}

// randomStone has 12 to 24 points. They lie on an ellipsoid, so each is a vertex of their hull.
func randomStone(random *rand.Rand) *asset.Mesh {
	var radii mgl32.Vec3
	for axis := range radii {
		radii[axis] = randomBetween(random, maxHullRadius/2, maxHullRadius)
	}
	stretch := mgl32.Diag3(radii)
	var data asset.MeshData
	for range 12 + random.IntN(13) {
		data.Positions = append(data.Positions, stretch.Mul3x1(randomDirection(random)))
	}
	// Only the points matter to a hull, so any triangles that use them all will do.
	for i := 2; i < len(data.Positions); i++ {
		data.Indices = append(data.Indices, 0, uint32(i-1), uint32(i))
	}
	mesh, err := asset.NewMesh(data)
	if err != nil {
		panic(err)
	}
	return mesh
}
