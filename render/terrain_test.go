package render

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

func TestTerrainIsDrawnUnturnedAndCulledByChunk(t *testing.T) {
	// Four chunks in a row, each 32 metres long. Two lie behind the camera.
	strip, err := asset.NewHeightMap(asset.HeightMapData{Columns: 2, Rows: 129, Spacing: 1, Heights: make([]float32, 258)})
	expect.NoError(t, err)
	w, builder := stage()
	e := w.Spawn(transform.Position{0, -1, 2}, transform.Rotation(mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{0, 1, 0})), physics.NewTerrain(strip, nil))
	expect.Equal(t, distances(builder.Build(64, 64, Quality{})), "[[-2] [-2]]")
	ecs.Get[physics.Terrain](w, e).HeightMap = nil
	expect.Equal(t, distances(builder.Build(64, 64, Quality{})), "[]")
}
