package asset

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset/internal/document"
)

const (
	// explicitZero is for a file that means zero where a Material's zero stands for a default.
	explicitZero = math.SmallestNonzeroFloat32
	// typicalGloss stands in for a specular-glossiness texture, which a Material has no place for.
	typicalGloss = 0.5
	// defaultMaterial is the key in loader.materials for primitives that name none.
	defaultMaterial = -1
)

var alphaModes = map[string]AlphaMode{"": Opaque, "OPAQUE": Opaque, "MASK": Mask, "BLEND": Blend}

func (l *loader) material(index *int) (material *Material, err error) {
	if index != nil {
		return buildOnce(l.materials, l.file.Materials, "material", index, l.buildMaterial)
	}
	if l.materials[defaultMaterial] == nil {
		l.materials[defaultMaterial], err = l.buildMaterial(&document.Material{})
	}
	return l.materials[defaultMaterial], err
}

func (l *loader) buildMaterial(source *document.Material) (*Material, error) {
	material, err := l.readMaterial(source)
	if err != nil {
		return nil, err
	}
	return l.model.origin.newMaterial(*material), nil
}

func (l *loader) readMaterial(source *document.Material) (*Material, error) {
	mode, known := alphaModes[source.AlphaMode]
	if !known {
		return nil, fmt.Errorf("there is no alpha mode %.40q", source.AlphaMode)
	}
	m := &Material{
		Name:        source.Name,
		AlphaMode:   mode,
		AlphaCutoff: max(valueOr(source.AlphaCutoff, 0.5), explicitZero),
		DoubleSided: source.DoubleSided,
		Unlit:       source.Extensions.Unlit != nil,
	}
	if mode == Mask && m.AlphaCutoff == explicitZero {
		m.AlphaMode = Opaque // a cutoff of 0 leaves nothing out, not even an opacity of 0
	}

	if err := l.readSurface(m, source); err != nil {
		return nil, err
	}
	if m.Unlit {
		return m, nil // its other fields are for viewers that lack the extension
	}
	if err := l.readNormalAndOcclusion(m, source); err != nil {
		return nil, err
	}
	return m, l.readEmission(m, source)
}

// readSurface reads the base colour, and the metallic and roughness values.
func (l *loader) readSurface(m *Material, source *document.Material) (err error) {
	pbr := source.PBRMetallicRoughness
	m.Metallic = clamp01(valueOr(pbr.MetallicFactor, 1))
	m.Gloss = 1 - clamp01(valueOr(pbr.RoughnessFactor, 1))

	// A specular-glossiness material is approximated as a non-metal with its diffuse colour.
	if glossy := source.Extensions.Glossy; glossy != nil {
		pbr.BaseColorFactor = glossy.DiffuseFactor
		pbr.BaseColorTexture = glossy.DiffuseTexture
		pbr.MetallicRoughnessTexture = nil
		m.Metallic = 0
		m.Gloss = clamp01(valueOr(glossy.GlossinessFactor, 1))
		if glossy.SpecularGlossinessTexture != nil {
			m.Gloss *= typicalGloss
		}
	}

	color := mgl32.Vec4{1, 1, 1, 1}
	if err := copyIfGiven(color[:], "base colour", pbr.BaseColorFactor); err != nil {
		return err
	}
	for i := range m.Color {
		m.Color[i] = linearToSRGB(float64(clamp01(color[i])))
	}
	m.Transparency = 1 - clamp01(color[3])

	m.ColorMap, err = l.readMap("colour map", pbr.BaseColorTexture)
	if err != nil {
		return err
	}
	if m.ColorMap.Texture != nil && m.Color == (mgl32.Vec3{}) {
		// Beside a map, zero would count as white. The map cannot be dropped instead, since its alpha still matters.
		m.Color = mgl32.Vec3{explicitZero, explicitZero, explicitZero}
	}
	if !m.Unlit {
		m.MetallicRoughnessMap, err = l.readMap("metallic-roughness map", pbr.MetallicRoughnessTexture)
	}
	return err
}

// readNormalAndOcclusion leaves out a map whose strength is 0, since a Material would take that for 1.
func (l *loader) readNormalAndOcclusion(m *Material, source *document.Material) (err error) {
	if use := source.NormalTexture; use != nil {
		m.NormalStrength = valueOr(use.Scale, 1)
		if m.NormalStrength != 0 {
			m.NormalMap, err = l.readMap("normal map", use)
			if err != nil {
				return err
			}
		}
	}
	if use := source.OcclusionTexture; use != nil {
		m.OcclusionStrength = clamp01(valueOr(use.Strength, 1))
		if m.OcclusionStrength != 0 {
			m.OcclusionMap, err = l.readMap("occlusion map", use)
		}
	}
	return err
}

func (l *loader) readEmission(m *Material, source *document.Material) (err error) {
	if err := copyIfGiven(m.Emissive[:], "emissive colour", source.EmissiveFactor); err != nil {
		return err
	}
	strength := max(valueOr(source.Extensions.Emission.EmissiveStrength, 1), 0)
	for i, value := range m.Emissive {
		linear := max(value, 0) * strength
		if !finite(linear) {
			return errors.New("its emission is not finite")
		}
		m.Emissive[i] = linearToSRGB(float64(linear))
	}
	if m.Emissive != (mgl32.Vec3{}) {
		m.EmissiveMap, err = l.readMap("emissive map", source.EmissiveTexture)
	}
	return err
}

func clamp01(x float32) float32 { return min(max(x, 0), 1) }

// linearToSRGB applies the sRGB curve, and carries it on past 1 for bright emission.
func linearToSRGB(linear float64) float32 {
	if linear <= 0.0031308 {
		return float32(12.92 * linear)
	}
	return float32(1.055*math.Pow(linear, 1/2.4) - 0.055)
}
