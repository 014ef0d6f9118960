package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/physics"
)

// extractTerrain adds each chunk as an instance of its own, so that a view draws only those that it sees.
func extractTerrain(cache *instanceCache, t *physics.Terrain, world *mgl32.Mat3x4, params *entityParams, alpha float32) {
	var noTint mgl32.Vec4
	if t.HeightMap == nil || !params.applyTint(&noTint, alpha) {
		return
	}
	params.noShadow = t.NoShadow

	matrix := physics.TerrainMatrix(world)
	material := cmp.Or(t.Material, &defaultMaterial)
	for _, chunk := range t.HeightMap.Chunks() {
		cache.add(Look{Mesh: chunk, Material: material}, &matrix, &chunk.Bounds().Box, params)
	}
}
