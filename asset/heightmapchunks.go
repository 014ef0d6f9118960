package asset

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// chunkCells is a chunk's side. Smaller chunks cull more closely, and each costs a draw call.
const chunkCells = 32

// Chunks returns the meshes that draw the height map, for reading only. Their UVs run from 0 to 1 over the whole map.
// They are made at the first call, so a game with no window never pays for them.
func (h *HeightMap) Chunks() []*Mesh {
	h.buildChunks.Do(func() {
		source := &origin{HeightMap: h}
		for row := 0; row < h.data.Rows-1; row += chunkCells {
			for column := 0; column < h.data.Columns-1; column += chunkCells {
				chunk := h.data.chunk(column, row)
				chunk.origin = source
				h.chunks = append(h.chunks, chunk)
			}
		}
	})
	return h.chunks
}

// chunk returns the mesh whose least corner is at a sample. Neighbouring chunks both have the samples on their common edge.
func (d *HeightMapData) chunk(firstColumn, firstRow int) *Mesh {
	columns := min(chunkCells+1, d.Columns-firstColumn)
	rows := min(chunkCells+1, d.Rows-firstRow)
	width := float32(d.Columns - 1)
	depth := float32(d.Rows - 1)
	mesh := MeshData{
		Positions: make([]mgl32.Vec3, 0, columns*rows),
		Normals:   make([]mgl32.Vec3, 0, columns*rows),
		UVs:       [2][]mgl32.Vec2{make([]mgl32.Vec2, 0, columns*rows)},
		Indices:   make([]uint32, 0, 6*(columns-1)*(rows-1)),
	}

	for row := firstRow; row < firstRow+rows; row++ {
		for column := firstColumn; column < firstColumn+columns; column++ {
			x := float32(column)
			z := float32(row)
			sample := row*d.Columns + column
			position := mgl32.Vec3{(x - width/2) * d.Spacing, d.Heights[sample], (z - depth/2) * d.Spacing}
			mesh.Positions = append(mesh.Positions, position)
			mesh.Normals = append(mesh.Normals, d.normal(column, row))
			mesh.UVs[0] = append(mesh.UVs[0], mgl32.Vec2{x / width, z / depth})
			if len(d.Colors) > 0 {
				c := d.Colors[sample]
				mesh.Colors = append(mesh.Colors, mgl32.Vec4{srgbToLinear(c[0]), srgbToLinear(c[1]), srgbToLinear(c[2]), 1})
			}
		}
	}

	for row := range rows - 1 {
		for column := range columns - 1 {
			near := uint32(row*columns + column)
			far := uint32((row+1)*columns + column)
			mesh.Indices = append(mesh.Indices, near, far, far+1, near, far+1, near+1)
		}
	}
	return checkedMesh(mesh)
}

// normal is found by central differences over the whole map, so that chunks meet without a seam in the lighting.
func (d *HeightMapData) normal(column, row int) mgl32.Vec3 {
	left := max(column-1, 0)
	right := min(column+1, d.Columns-1)
	near := max(row-1, 0)
	far := min(row+1, d.Rows-1)
	x := float64(d.Heights[row*d.Columns+left]-d.Heights[row*d.Columns+right]) / float64(right-left)
	z := float64(d.Heights[near*d.Columns+column]-d.Heights[far*d.Columns+column]) / float64(far-near)
	y := float64(d.Spacing)
	length := math.Sqrt(x*x + y*y + z*z)
	return mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}
}

func srgbToLinear(srgb float32) float32 {
	shade := float64(mgl32.Clamp(srgb, 0, 1))
	if shade <= 0.04045 {
		return float32(shade / 12.92)
	}
	return float32(math.Pow((shade+0.055)/1.055, 2.4))
}
