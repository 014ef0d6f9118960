package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/physics"
)

// shelveTerrain adds each chunk by itself, so that a view draws only those that it sees.
func shelveTerrain(into *shelf, t *physics.Terrain, world *mgl32.Mat3x4, o owner, alpha float32) {
	if t.HeightMap == nil || !o.dress(&mgl32.Vec4{}, alpha, t.NoShadow) {
		return
	}
	matrix := physics.TerrainMatrix(world)
	for _, chunk := range t.HeightMap.Chunks() {
		into.add(Look{Mesh: chunk, Material: cmp.Or(t.Material, &defaultMaterial)}, &matrix, &chunk.Bounds().Box, &o)
	}
}
