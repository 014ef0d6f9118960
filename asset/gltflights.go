package asset

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset/internal/document"
)

// These are for the angle from a spot light's axis to its edge. The least is because a cone of no width has no direction.
const (
	defaultOuterCone = math.Pi / 4
	leastOuterCone   = 1e-3
	mostOuterCone    = math.Pi / 2
)

var lightTypes = map[string]LightType{"directional": DirectionalLight, "point": PointLight, "spot": SpotLight}

// readLights adds a light for each node that holds one, by KHR_lights_punctual.
// The model is whole without its lights, so one that is malformed or of an unknown type is left out, and a number out of range is clamped.
func (l *loader) readLights() error {
	built := map[int]*Light{}
	for i, node := range l.model.Nodes {
		index := l.file.Nodes[node.Index].Extensions.Punctual.Light
		if index == nil {
			continue
		}
		light, err := buildOnce(built, l.file.Extensions.Punctual.Lights, "light", index, readLight)
		if err == nil && light != nil {
			light.Node = i
			l.model.Lights = append(l.model.Lights, *light)
		}
	}
	return nil
}

// readLight returns nil for a light of an unknown type.
func readLight(source *document.Light) (*Light, error) {
	lightType, known := lightTypes[source.Type]
	if !known {
		return nil, nil
	}
	light := &Light{Type: lightType, Color: mgl32.Vec3{1, 1, 1}, Intensity: finiteAmount(valueOr(source.Intensity, 1))}
	if err := copyIfGiven(light.Color[:], "colour", source.Color); err != nil {
		return nil, err
	}
	for i, linear := range light.Color {
		light.Color[i] = linearToSRGB(float64(clamp01(linear)))
	}
	if lightType != DirectionalLight {
		light.Range = finiteAmount(source.Range)
	}
	if lightType == SpotLight {
		light.Angle = 2 * mgl32.Clamp(valueOr(source.Spot.OuterConeAngle, defaultOuterCone), leastOuterCone, mostOuterCone)
	}
	return light, nil
}

func finiteAmount(x float64) float32 { return float32(min(max(x, 0), math.MaxFloat32)) }
