package render

import "github.com/facet/facet/systems/physics"

// extractTerrain adds each chunk as an instance of its own, so that a view draws only those that it sees.
func extractTerrain(d *Drawing, t *physics.Terrain) {
	if t.HeightMap == nil {
		return
	}
	matrix := physics.TerrainMatrix(d.matrix())
	for _, chunk := range t.HeightMap.Chunks() {
		d.addMesh(&MeshRenderer{Mesh: chunk, Material: t.Material, NoShadow: t.NoShadow}, &matrix)
	}
}
