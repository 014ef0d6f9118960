package asset

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
)

// maxHeightMapSide is the most columns, and the most rows, that a height map can have.
const maxHeightMapSide = 2049

// maxHeightMapLength bounds heights and the spacing, in metres.
const maxHeightMapLength = 1e6

// HeightMapData describes ground by its height at each point of a square grid.
type HeightMapData struct {
	// Columns counts the samples along X, and Rows those along Z. Each is at least 2.
	Columns, Rows int
	// Heights is in metres, row by row. The first is at the least X and Z.
	Heights []float32
	// Colors is empty, or has an sRGB colour for each sample. They multiply the material's.
	Colors []mgl32.Vec3
	// Spacing is the metres between samples.
	Spacing float32
}

// HeightMap is a checked HeightMapData, centred along X and Z on what shows it. It never changes.
// Each cell is two triangles, which meet on the diagonal from its least corner to its greatest.
type HeightMap struct {
	data            HeightMapData
	lowest, highest float32
	path            string

	buildChunks sync.Once
	chunks      []*Mesh
}

// NewHeightMap makes a height map from a copy of the data.
func NewHeightMap(data HeightMapData) (*HeightMap, error) {
	if err := data.check(); err != nil {
		return nil, fmt.Errorf("asset: NewHeightMap: %w", err)
	}
	data.Heights = slices.Clone(data.Heights)
	data.Colors = slices.Clone(data.Colors)
	return checkedHeightMap(data, ""), nil
}

// checkedHeightMap keeps the data, which must be valid.
func checkedHeightMap(data HeightMapData, path string) *HeightMap {
	return &HeightMap{data: data, lowest: slices.Min(data.Heights), highest: slices.Max(data.Heights), path: path}
}

// Data returns what the height map is made of, for reading only.
func (h *HeightMap) Data() *HeightMapData { return &h.data }

// Range returns the least and the greatest of the heights.
func (h *HeightMap) Range() (lowest, highest float32) { return h.lowest, h.highest }

// Size returns the metres that the map covers along X and Z.
func (h *HeightMap) Size() mgl32.Vec2 {
	return mgl32.Vec2{float32(h.data.Columns-1) * h.data.Spacing, float32(h.data.Rows-1) * h.data.Spacing}
}

// Path returns the path that the height map was loaded by. It is empty for one that was made in code.
func (h *HeightMap) Path() string { return h.path }

// OutsideSnapshots says that a snapshot keeps a pointer to the height map, and does not copy it.
func (*HeightMap) OutsideSnapshots() {}

func checkHeightMapSize(columns, rows int) error {
	if min(columns, rows) < 2 || max(columns, rows) > maxHeightMapSide {
		return fmt.Errorf("it has %d columns and %d rows; give from 2 to %d of each", columns, rows, maxHeightMapSide)
	}
	return nil
}

func (d *HeightMapData) check() error {
	if err := checkHeightMapSize(d.Columns, d.Rows); err != nil {
		return err
	}
	samples := d.Columns * d.Rows
	switch {
	case len(d.Heights) != samples:
		return fmt.Errorf("it has %d Heights, where %d columns and %d rows need %d", len(d.Heights), d.Columns, d.Rows, samples)
	case len(d.Colors) != samples && len(d.Colors) != 0:
		return fmt.Errorf("it has %d Colors; give none, or one for each of the %d samples", len(d.Colors), samples)
	case !(d.Spacing > 0 && d.Spacing <= maxHeightMapLength):
		return fmt.Errorf("the Spacing is %v; give the metres between samples, above 0 and at most %g", d.Spacing, maxHeightMapLength)
	}

	for i, height := range d.Heights {
		if !(math.Abs(float64(height)) <= maxHeightMapLength) {
			return fmt.Errorf("the height at column %d, row %d is %v; give one within %g metres of 0",
				i%d.Columns, i/d.Columns, height, maxHeightMapLength)
		}
	}
	for i, color := range d.Colors {
		if !spatial.FiniteVector(color) {
			return fmt.Errorf("the colour at column %d, row %d is %v; give red, green and blue from 0 to 1",
				i%d.Columns, i/d.Columns, color)
		}
	}
	return nil
}
