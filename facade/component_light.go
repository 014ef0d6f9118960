package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render"
)

// Light lights the scene. Make one with NewLight, NewPointLight or NewSpotLight.
type Light struct {
	proxy
	held render.Light
}

func init() { registerBuiltin((*Light).heldValue) }

func (l *Light) heldValue() *render.Light { return &l.held }

// NewLight returns a white light of intensity 1 that shines along its object's look direction from far away,
// like the sun, and casts shadows.
func NewLight() *Light { return newLight(render.Directional) }

// NewPointLight returns a white light that shines all around its object, and has faded to nothing at a range in metres.
func NewPointLight(reach float32) *Light {
	l := newLight(render.Point)
	l.SetRange(reach)
	return l
}

// NewSpotLight is NewPointLight for a cone along the object's look direction, of a full angle in radians.
func NewSpotLight(reach, angle float32) *Light {
	l := newLight(render.Spot)
	l.SetRange(reach)
	l.SetSpotAngle(angle)
	return l
}

func newLight(lightType render.LightType) *Light {
	l := &Light{}
	l.held = render.Light{Type: lightType, Color: mgl32.Vec3{1, 1, 1}, Intensity: 1, Shadows: lightType == render.Directional}
	return l
}

// GetLight returns the object's Light, or nil.
func (o *GameObject) GetLight() *Light { return getBuiltin[*Light](o, TypeLight) }

// GetType returns TypeLight.
func (*Light) GetType() ComponentType { return TypeLight }

// GetColor returns the light's colour.
func (l *Light) GetColor() mgl32.Vec3 { return read(l, "Light.GetColor").Color }

// SetColor sets the light's colour, as sRGB from 0 to 1.
func (l *Light) SetColor(color mgl32.Vec3) {
	change(l, "Light.SetColor", func(row *render.Light) { row.Color = color })
}

// GetIntensity returns what the light's colour is multiplied by.
func (l *Light) GetIntensity() float32 { return read(l, "Light.GetIntensity").Intensity }

// SetIntensity sets what the light's colour is multiplied by. A point or spot light has that at 1 metre, and a quarter of it at 2.
func (l *Light) SetIntensity(intensity float32) {
	change(l, "Light.SetIntensity", func(row *render.Light) { row.Intensity = intensity })
}

// GetLightType returns which of the three kinds of light this is.
func (l *Light) GetLightType() render.LightType { return read(l, "Light.GetLightType").Type }

// GetRange returns where a point or spot light has faded to nothing.
func (l *Light) GetRange() float32 { return read(l, "Light.GetRange").WithDefaults().Range }

// SetRange sets where a point or spot light has faded to nothing.
func (l *Light) SetRange(metres float32) {
	l.mustNotBeZero("Light.SetRange", metres)
	change(l, "Light.SetRange", func(row *render.Light) { row.Range = metres })
}

// GetSpotAngle returns the full width of a spot light's cone, in radians.
func (l *Light) GetSpotAngle() float32 { return read(l, "Light.GetSpotAngle").WithDefaults().Angle }

// SetSpotAngle sets the full width of a spot light's cone, in radians, up to a full turn.
func (l *Light) SetSpotAngle(angle float32) {
	l.mustNotBeZero("Light.SetSpotAngle", angle)
	change(l, "Light.SetSpotAngle", func(row *render.Light) { row.Angle = angle })
}

// GetCastShadows reports whether the light casts shadows.
func (l *Light) GetCastShadows() bool { return read(l, "Light.GetCastShadows").Shadows }

// SetCastShadows sets whether the light casts shadows. Of the directional lights that have them on, only the brightest does.
// Of the point and spot lights, the nearest do, up to the quality's ShadowedLights.
func (l *Light) SetCastShadows(cast bool) { write(l, "Light.SetCastShadows").Shadows = cast }

// GetShadowDistance returns how far from the camera shadows are drawn, which is 50 metres at first.
func (l *Light) GetShadowDistance() float32 {
	return read(l, "Light.GetShadowDistance").WithDefaults().ShadowDistance
}

// SetShadowDistance sets how far from the camera shadows are drawn. A shorter distance makes them sharper.
func (l *Light) SetShadowDistance(metres float32) {
	l.mustNotBeZero("Light.SetShadowDistance", metres)
	change(l, "Light.SetShadowDistance", func(row *render.Light) { row.ShadowDistance = metres })
}
