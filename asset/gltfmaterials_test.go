package asset

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
)

func materialOf(t *testing.T, text string) *Material {
	t.Helper()
	return character().set("materials/0", "%s", text).load(t).Parts[0].Material
}

func TestFactorsBecomeSRGBAndGloss(t *testing.T) {
	expect.Equal(t, *triangle().load(t).Parts[0].Material, Material{Color: mgl32.Vec3{1, 1, 1}, Metallic: 1, AlphaCutoff: 0.5})

	m := materialOf(t, `{"alphaMode":"BLEND", "doubleSided":true, "emissiveFactor":[1, 0.125, 0],
		"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4}},
		"pbrMetallicRoughness":{"baseColorFactor":[0.5, 0.001, 1, 0.75], "metallicFactor":0, "roughnessFactor":0.25}}`)
	expect.Near(t, m.Color[:], []float32{0.73536, 0.01292, 1}, 1e-5)
	expect.Near(t, m.Emissive[:], []float32{1.8248, 0.73536, 0}, 1e-4)
	expect.Equal(t, []float32{m.Transparency, m.Metallic, m.Gloss}, []float32{0.25, 0, 0.75})
	expect.Equal(t, m.AlphaMode, Blend)
	expect.Equal(t, m.DoubleSided, true)
}

func TestZeroInTheFileIsNotTakenForADefault(t *testing.T) {
	m := materialOf(t, `{"alphaMode":"MASK", "alphaCutoff":0, "emissiveTexture":{"index":0},
		"normalTexture":{"index":0, "scale":0}, "occlusionTexture":{"index":0, "strength":0},
		"pbrMetallicRoughness":{"baseColorFactor":[0, 0, 0, 1], "baseColorTexture":{"index":0, "extensions":{"KHR_texture_transform":{"scale":[0, 0]}}}}}`)
	expect.Equal(t, m.Color, mgl32.Vec3{explicitZero, explicitZero, explicitZero})
	expect.Equal(t, m.ColorMap.Scale, mgl32.Vec2{explicitZero, explicitZero})
	expect.Equal(t, []Map{m.EmissiveMap, m.NormalMap, m.OcclusionMap}, make([]Map, 3))
	expect.Equal(t, m.AlphaMode, Opaque)
}

func TestMapsHaveTheirSamplerAndTransformAndSharePixels(t *testing.T) {
	d := character().set("textures/1/source", "0").set("images/1/uri", `"unused.png"`).set("textures/2/source", "1")
	d.set("materials/0/emissiveTexture", `{"index":1, "texCoord":1}`).set("materials/0/occlusionTexture", `{"index":1, "strength":0.5}`)
	m := d.set("materials/0/pbrMetallicRoughness/metallicRoughnessTexture/index", "1").load(t).Parts[0].Material
	expect.Equal(t, m.ColorMap.Texture.Sampler(), Sampler{Clamp, Mirror, Nearest, Smooth, NearestMipmap})
	expect.Equal(t, m.NormalMap, Map{m.ColorMap.Texture, 1, mgl32.Vec2{4, 5}, 3, mgl32.Vec2{1, 2}})
	expect.Equal(t, []float32{m.NormalStrength, m.OcclusionStrength}, []float32{2, 0.5})
	plain := m.ColorMap.Texture.WithSampler(Sampler{})
	expect.Equal(t, []Map{m.EmissiveMap, m.OcclusionMap, m.MetallicRoughnessMap}, []Map{{Texture: plain, UVSet: 1}, {Texture: plain}, {Texture: plain}})
	expect.Same(t, m.EmissiveMap.Texture.Image(), plain.Image())
	expect.Equal(t, materialOf(t, `{"occlusionTexture":{"index":0, "texCoord":2}}`).OcclusionMap, Map{})
}

func TestUnlitAndSpecularGlossinessSetAsideTheirFallbacks(t *testing.T) {
	m := materialOf(t, `{"emissiveFactor":[1, 1, 1], "extensions":{"KHR_materials_unlit":{}}}`)
	expect.Equal(t, m.Unlit, true)
	expect.Equal(t, m.Emissive, mgl32.Vec3{})

	m = materialOf(t, `{"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0, 1, 0, 1], "diffuseTexture":{"index":0}, "glossinessFactor":0.25}}}`)
	expect.Equal(t, append(m.Color[:], m.Metallic, m.Gloss), []float32{0, 1, 0, 0, 0.25})
	expect.NotEqual(t, m.ColorMap.Texture, nil)
}

func TestPicturesOfEveryKindKeepTheirColour(t *testing.T) {
	one := image.Rect(0, 0, 1, 1)
	clear := color.NRGBA{10, 20, 30, 0}
	var photo bytes.Buffer
	expect.NoError(t, jpeg.Encode(&photo, &image.RGBA{Pix: []uint8{255, 255, 255, 255}, Stride: 4, Rect: one}, nil))
	for _, test := range []struct {
		file []byte
		want color.NRGBA
	}{
		{encodePNG(image.NewPaletted(one, color.Palette{clear})), clear},
		{encodePNG(&image.NRGBA{Pix: []uint8{10, 20, 30, 0}, Stride: 4, Rect: one}), clear},
		{encodePNG(&image.NRGBA64{Pix: []uint8{10, 1, 20, 1, 30, 1, 0, 0}, Stride: 8, Rect: one}), clear},
		{encodePNG(&image.RGBA{Pix: []uint8{10, 20, 30, 255}, Stride: 4, Rect: one}), color.NRGBA{10, 20, 30, 255}},
		{encodePNG(&image.Gray{Pix: []uint8{9}, Stride: 1, Rect: one}), color.NRGBA{9, 9, 9, 255}},
		{photo.Bytes(), color.NRGBA{255, 255, 255, 255}},
	} {
		d := character()
		m := d.set("images/0", `{"bufferView":%d, "mimeType":"image/png"}`, d.view(test.file)).load(t)
		expect.Equal(t, m.Parts[0].Material.ColorMap.Texture.Image().NRGBAAt(0, 0), test.want)
	}
}
