package asset_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestHeightMapChunksCoverASlope(t *testing.T) {
	data := asset.HeightMapData{Columns: 40, Rows: 34, Spacing: 2}
	for i := range 40 * 34 {
		data.Heights = append(data.Heights, 1.5*float32(i%40))
		data.Colors = append(data.Colors, mgl32.Vec3{0, 0.5, 1})
	}
	heightMap, err := asset.NewHeightMap(data)
	expect.NoError(t, err)
	clear(data.Heights)
	triangles := 0
	for _, chunk := range heightMap.Chunks() {
		triangles += chunk.Count()
		for i, p := range chunk.Data().Positions {
			uv := chunk.Data().UVs[0][i]
			expect.Near(t, p[:], []float32{78*uv[0] - 39, 58.5 * uv[0], 66*uv[1] - 33}, 1e-4)
			expect.Near(t, chunk.Data().Normals[i][:], []float32{-0.6, 0.8, 0}, 1e-6)
			expect.Near(t, chunk.Data().Colors[i][:], []float32{0, 0.214, 1, 1}, 1e-3)
		}
	}
	expect.Equal(t, [2]int{len(heightMap.Chunks()), triangles}, [2]int{4, 2 * 39 * 33})
}

func TestBadHeightMapDataIsNamed(t *testing.T) {
	for want, spoil := range map[string]func(*asset.HeightMapData){
		"1 columns":       func(d *asset.HeightMapData) { d.Columns = 1 },
		"2049":            func(d *asset.HeightMapData) { d.Rows = math.MaxInt },
		"3 Heights":       func(d *asset.HeightMapData) { d.Heights = d.Heights[:3] },
		"1 Colors":        func(d *asset.HeightMapData) { d.Colors = make([]mgl32.Vec3, 1) },
		"Spacing":         func(d *asset.HeightMapData) { d.Spacing = 0 },
		"column 0, row 1": func(d *asset.HeightMapData) { d.Heights[2] = float32(math.NaN()) },
	} {
		data := asset.HeightMapData{Columns: 2, Rows: 2, Spacing: 1, Heights: make([]float32, 4)}
		spoil(&data)
		_, err := asset.NewHeightMap(data)
		expect.Error(t, err, want)
	}
}

func TestHeightMapFromPNG(t *testing.T) {
	encoded := func(picture image.Image) *fstest.MapFile {
		var file bytes.Buffer
		expect.NoError(t, png.Encode(&file, picture))
		return &fstest.MapFile{Data: file.Bytes()}
	}
	square := image.Rect(0, 0, 2, 2)
	files := fstest.MapFS{
		"8.png":    encoded(&image.Gray{Pix: []byte{0, 51, 102, 255}, Stride: 2, Rect: square}),
		"16.png":   encoded(&image.Gray16{Pix: []byte{0, 0, 0, 1, 0, 2, 255, 255}, Stride: 4, Rect: square}),
		"red.png":  encoded(&image.NRGBA{Pix: bytes.Repeat([]byte{255, 0, 0, 255}, 4), Stride: 8, Rect: square}),
		"wide.png": encoded(image.NewGray(image.Rect(0, 0, 3000, 2))),
		"text.png": {Data: []byte("not a picture")},
	}
	library := asset.NewLibrary(files)
	deep, err := library.HeightMap("16.png")
	expect.NoError(t, err)
	expect.Equal(t, deep.Data().Heights, []float32{0, 1.0 / 65535, 2.0 / 65535, 1})
	path := filepath.Join(t.TempDir(), "8.png")
	expect.NoError(t, os.WriteFile(path, files["8.png"].Data, 0o600))
	shallow, err := asset.LoadHeightMap(path)
	expect.NoError(t, err)
	expect.Equal(t, shallow.Data().Heights, []float32{0, 0.2, 0.4, 1})
	for name, want := range map[string]string{"red.png": "not grey", "wide.png": "3000 columns", "text.png": "cannot be read"} {
		_, err := library.HeightMap(name)
		expect.Error(t, err, name, want)
	}
}
