package asset

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset/internal/document"
)

const (
	// reallyZero is for a file that means zero where a Material's zero stands for a default.
	reallyZero = math.SmallestNonzeroFloat32
	// typicalGloss stands in for a specular-glossiness texture, which a Material has no place for.
	typicalGloss = 0.5
	// defaultMaterial is the key in loader.materials for primitives that name none.
	defaultMaterial = -1
)

var alphaModes = map[string]AlphaMode{"": Opaque, "OPAQUE": Opaque, "MASK": Mask, "BLEND": Blend}

func (l *loader) material(index *int) (material *Material, err error) {
	if index != nil {
		return once(l.materials, l.file.Materials, "material", index, l.readMaterial)
	}
	if l.materials[defaultMaterial] == nil {
		l.materials[defaultMaterial], err = l.readMaterial(&document.Material{})
	}
	return l.materials[defaultMaterial], err
}

func (l *loader) readMaterial(source *document.Material) (*Material, error) {
	mode, known := alphaModes[source.AlphaMode]
	if !known {
		return nil, fmt.Errorf("there is no alpha mode %.40q", source.AlphaMode)
	}
	m := &Material{
		Name: source.Name, AlphaMode: mode, AlphaCutoff: max(valueOr(source.AlphaCutoff, 0.5), reallyZero),
		DoubleSided: source.DoubleSided, Unlit: source.Extensions.Unlit != nil,
	}
	if mode == Mask && m.AlphaCutoff == reallyZero { // it leaves nothing out, not even an opacity of 0
		m.AlphaMode = Opaque
	}
	if err := l.readSurface(m, source); err != nil || m.Unlit { // an unlit material's other fields are for viewers that lack the extension
		return m, err
	}
	if err := l.readRelief(m, source); err != nil {
		return nil, err
	}
	return m, l.readEmission(m, source)
}

func (l *loader) readSurface(m *Material, source *document.Material) (err error) {
	pbr := source.PBRMetallicRoughness
	m.Metallic, m.Gloss = fraction(valueOr(pbr.MetallicFactor, 1)), 1-fraction(valueOr(pbr.RoughnessFactor, 1))
	if old := source.Extensions.Glossy; old != nil {
		pbr.BaseColorFactor, pbr.BaseColorTexture, pbr.MetallicRoughnessTexture = old.DiffuseFactor, old.DiffuseTexture, nil
		m.Metallic, m.Gloss = 0, fraction(valueOr(old.GlossinessFactor, 1))
		if old.SpecularGlossinessTexture != nil {
			m.Gloss *= typicalGloss
		}
	}
	color := mgl32.Vec4{1, 1, 1, 1}
	if err := override(color[:], "base colour", pbr.BaseColorFactor); err != nil {
		return err
	}
	for i := range m.Color {
		m.Color[i] = encodeSRGB(float64(fraction(color[i])))
	}
	m.Transparency = 1 - fraction(color[3])
	m.ColorMap, err = l.readMap("colour map", pbr.BaseColorTexture)
	if err != nil {
		return err
	}
	if m.ColorMap.Texture != nil && m.Color == (mgl32.Vec3{}) { // the map stays for its alpha
		m.Color = mgl32.Vec3{reallyZero, reallyZero, reallyZero}
	}
	if !m.Unlit {
		m.MetallicRoughnessMap, err = l.readMap("metallic-roughness map", pbr.MetallicRoughnessTexture)
	}
	return err
}

func (l *loader) readRelief(m *Material, source *document.Material) error {
	var normalErr, occlusionErr error
	if use := source.NormalTexture; use != nil {
		m.NormalStrength = valueOr(use.Scale, 1)
		if m.NormalStrength != 0 {
			m.NormalMap, normalErr = l.readMap("normal map", use)
		}
	}
	if use := source.OcclusionTexture; use != nil {
		m.OcclusionStrength = fraction(valueOr(use.Strength, 1))
		if m.OcclusionStrength != 0 {
			m.OcclusionMap, occlusionErr = l.readMap("occlusion map", use)
		}
	}
	return cmp.Or(normalErr, occlusionErr)
}

func (l *loader) readEmission(m *Material, source *document.Material) (err error) {
	if err := override(m.Emissive[:], "emissive colour", source.EmissiveFactor); err != nil {
		return err
	}
	strength := max(valueOr(source.Extensions.Emission.EmissiveStrength, 1), 0)
	for i, value := range m.Emissive {
		linear := max(value, 0) * strength
		if !finite(linear) {
			return errors.New("its emission is not finite")
		}
		m.Emissive[i] = encodeSRGB(float64(linear))
	}
	if m.Emissive != (mgl32.Vec3{}) {
		m.EmissiveMap, err = l.readMap("emissive map", source.EmissiveTexture)
	}
	return err
}

func fraction(x float32) float32 { return min(max(x, 0), 1) }

// encodeSRGB carries the curve on past 1.
func encodeSRGB(linear float64) float32 {
	if linear <= 0.0031308 {
		return float32(12.92 * linear)
	}
	return float32(1.055*math.Pow(linear, 1/2.4) - 0.055)
}
