//go:build cgo && linux

package window

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

func mapOf(t *testing.T, width int, pixels ...mgl32.Vec4) asset.Map {
	picture := image.NewNRGBA(image.Rect(0, 0, width, len(pixels)/width))
	for i, p := range pixels {
		p = p.Mul(255).Add(mgl32.Vec4{0.5, 0.5, 0.5, 0.5})
		picture.SetNRGBA(i%width, i/width, color.NRGBA{uint8(p[0]), uint8(p[1]), uint8(p[2]), uint8(p[3])})
	}
	texture, err := asset.NewTexture(picture, asset.Sampler{Magnify: asset.Nearest})
	expect.NoError(t, err)
	return asset.Map{Texture: texture}
}

// screenData is a square that fills the picture from a metre ahead. Its second UV set runs right to left.
func screenData() asset.MeshData {
	front := mgl32.Vec3{0, 0, 1}
	return asset.MeshData{
		Positions: []mgl32.Vec3{{-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
		Normals:   []mgl32.Vec3{front, front, front, front},
		UVs:       [2][]mgl32.Vec2{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}, {{1, 0}, {1, 1}, {0, 1}, {0, 0}}},
	}
}

func addScreen(t *testing.T, w *ecs.World, data asset.MeshData, material asset.Material, more ...any) {
	mesh, err := asset.NewMesh(data)
	expect.NoError(t, err)
	w.Spawn(append(more, ahead(1), render.MeshRenderer{Mesh: mesh, Material: &material})...)
}

// expectQuarters takes the top left, top right, bottom left and bottom right.
func expectQuarters(t *testing.T, w *ecs.World, want ...mgl32.Vec3) {
	t.Helper()
	picture, _ := draw(t, w)
	for i, color := range want {
		expectPixel(t, picture, side/4+i%2*side/2, side/4+i/2*side/2, color)
	}
}

func TestMaterials(t *testing.T) {
	half := grey(0.5)
	quarters := mapOf(t, 2, red.Vec4(1), green.Vec4(0.6), blue.Vec4(0.4), half.Vec4(0))
	laid := func(edit func(*asset.Map)) asset.Map {
		m := quarters
		edit(&m)
		return m
	}
	over := func(color mgl32.Vec3, share float64, kept float64) (mixed mgl32.Vec3) {
		for i := range mixed {
			mixed[i] = grey(float64(color[i])*share + kept*math.Pow((float64(background[i])+0.055)/1.055, 2.4))[0]
		}
		return mixed
	}
	for name, c := range map[string]struct {
		material asset.Material
		want     []mgl32.Vec3
	}{
		"colour map":   {asset.Material{ColorMap: quarters}, []mgl32.Vec3{red, green, blue, half}},
		"emissive map": {asset.Material{EmissiveMap: quarters, Emissive: half}, []mgl32.Vec3{{half[0], 0, 0}, {0, half[0], 0}, {0, 0, half[0]}, grey(0.25)}},
		"second set":   {asset.Material{ColorMap: laid(func(m *asset.Map) { m.UVSet = 1 })}, []mgl32.Vec3{green, red, half, blue}},
		"offset":       {asset.Material{ColorMap: laid(func(m *asset.Map) { m.Offset[1] = 0.5 })}, []mgl32.Vec3{blue, half, red, green}},
		"turned":       {asset.Material{ColorMap: laid(func(m *asset.Map) { m.Rotation = math.Pi / 2 })}, []mgl32.Vec3{blue, red, half, green}},
		"mask":         {asset.Material{ColorMap: quarters, AlphaMode: asset.Mask}, []mgl32.Vec3{red, green, background, background}},
		"blend":        {asset.Material{ColorMap: quarters, AlphaMode: asset.Blend}, []mgl32.Vec3{red, over(green, 0.6, 0.4), over(blue, 0.4, 0.6), background}},
		"add":          {asset.Material{Color: green, Transparency: 0.5, AlphaMode: asset.Add}, []mgl32.Vec3{over(green, 0.5, 1)}},
		"rough metal":  {asset.Material{Color: red, Metallic: 1}, []mgl32.Vec3{{grey(1 / (2 * (1 + math.Sqrt(2.0/3))))[0], 0, 0}}},
		"no metal":     {asset.Material{Color: red, Metallic: 1, MetallicRoughnessMap: mapOf(t, 1, green.Vec4(1))}, []mgl32.Vec3{red}},
		"own shader": {asset.Material{Params: [4]mgl32.Vec4{1: blue.Vec4(0)}, Shader: &asset.Shader{
			Vertex:  "void changeVertex(inout Vertex v) { v.position.x += 1.0; }",
			Surface: "void changeSurface(inout Surface s) { if (s.uv.y > 0.5) discard; s.color = params[1].rgb; }",
		}}, []mgl32.Vec3{background, blue, background, background}},
		"broken shader": {asset.Material{Shader: &asset.Shader{Surface: "nonsense"}}, []mgl32.Vec3{{1, 0, 1}}},
	} {
		t.Run(name, func(t *testing.T) {
			w := litStage().World()
			addScreen(t, w, screenData(), c.material)
			expectQuarters(t, w, c.want...)
		})
	}
}

func TestShaderErrorNamesTheShaderAndItsLine(t *testing.T) {
	o := newPicture(t)
	expect.Error(t, o.CheckShader(&asset.Shader{Name: "lava", Surface: "void changeSurface(inout Surface s) {\n\ts.color = heat;\n}"}), `"lava"`, ":2(", "heat")
	expect.NoError(t, o.CheckShader(&asset.Shader{Surface: "\uFEFFconst float tint = 1.0, direction = 2.0;\r\nvoid changeSurface(inout Surface s) {\r\n\ts.color *= tint * sin(time); // pulse\r\n}"}))
}

func TestNormalMapLeansTheSameWayWithAndWithoutTangentsAndMirrored(t *testing.T) {
	// The light shines from above and to the right. The quarters lean right, left, up and down.
	leans := mapOf(t, 2, mgl32.Vec4{0.8, 0.5, 0.9, 1}, mgl32.Vec4{0.2, 0.5, 0.9, 1}, mgl32.Vec4{0.5, 0.8, 0.9, 1}, mgl32.Vec4{0.5, 0.2, 0.9, 1})
	toLight := mgl32.Vec3{2, 1, 2}.Mul(1.0 / 3)
	lit := func(x, y float32) mgl32.Vec3 { return grey(float64(toLight.Dot(mgl32.Vec3{x, y, 0.8}))) }
	for _, tangents := range []int{0, 4} {
		for _, mirror := range []float32{1, -1} {
			w := darkStage()
			data := screenData()
			w.Spawn(render.Light{Color: white, Intensity: 1}, shining(toLight.Mul(-1)))
			for range tangents {
				data.Tangents = append(data.Tangents, mgl32.Vec4{1, 0, 0, 1})
			}
			addScreen(t, w, data, asset.Material{Color: white, NormalMap: leans}, transform.Scale{mirror, 1, 1})
			expectQuarters(t, w, lit(0.6, 0), lit(-0.6, 0), lit(0, 0.6*mirror), lit(0, -0.6*mirror))
		}
	}
}

func TestBacksAreDrawnAndLitOnlyIfDoubleSided(t *testing.T) {
	for doubleSided, want := range map[bool]mgl32.Vec3{false: background, true: red} {
		for _, normals := range []int{0, 4} {
			w := litStage().World()
			data := screenData()
			data.Normals = data.Normals[:normals]
			data.Colors = []mgl32.Vec4{red.Vec4(1), red.Vec4(1), red.Vec4(1), red.Vec4(1)}
			addScreen(t, w, data, asset.Material{Color: white, DoubleSided: doubleSided}, transform.Rotation{V: green})
			expectQuarters(t, w, want)
		}
	}
}
