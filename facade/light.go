package facade

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render"
)

// Light lights the scene. Make one with NewLight, NewPointLight or NewSpotLight.
type Light struct{ proxy[render.Light] }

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

// GetType returns TypeLight.
func (*Light) GetType() ComponentType { return TypeLight }

func (l *Light) attach(o *GameObject) { l.attachAs(l, o) }

// GetColor returns the light's colour.
func (l *Light) GetColor() mgl32.Vec3 { return l.read("Light.GetColor").Color }

// SetColor sets the light's colour, as sRGB from 0 to 1.
func (l *Light) SetColor(color mgl32.Vec3) {
	l.mustBeColor("Light.SetColor", color)
	l.write("Light.SetColor").Color = color
}

// GetIntensity returns what the light's colour is multiplied by.
func (l *Light) GetIntensity() float32 { return l.read("Light.GetIntensity").Intensity }

// SetIntensity sets what the light's colour is multiplied by. A point or spot light has that at 1 metre, and a quarter of it at 2.
func (l *Light) SetIntensity(intensity float32) {
	if !(intensity >= 0 && intensity <= math.MaxFloat32) {
		l.refuse("Light.SetIntensity", "give a finite intensity of 0 or more", intensity)
	}
	l.write("Light.SetIntensity").Intensity = intensity
}

// GetLightType returns which of the three kinds of light this is.
func (l *Light) GetLightType() render.LightType { return l.read("Light.GetLightType").Type }

// GetRange returns where a point or spot light has faded to nothing.
func (l *Light) GetRange() float32 { return l.read("Light.GetRange").WithDefaults().Range }

// SetRange sets where a point or spot light has faded to nothing.
func (l *Light) SetRange(metres float32) {
	l.mustBeLength("Light.SetRange", metres)
	l.write("Light.SetRange").Range = metres
}

// GetSpotAngle returns the full width of a spot light's cone, in radians.
func (l *Light) GetSpotAngle() float32 { return l.read("Light.GetSpotAngle").WithDefaults().Angle }

// SetSpotAngle sets the full width of a spot light's cone, in radians.
func (l *Light) SetSpotAngle(angle float32) {
	l.mustBeOpening("Light.SetSpotAngle", angle)
	l.write("Light.SetSpotAngle").Angle = angle
}

// GetCastShadows reports whether the light casts shadows.
func (l *Light) GetCastShadows() bool { return l.read("Light.GetCastShadows").Shadows }

// SetCastShadows sets whether the light casts shadows. Only the brightest directional light that has them on does.
func (l *Light) SetCastShadows(cast bool) { l.write("Light.SetCastShadows").Shadows = cast }

// GetShadowDistance returns how far from the camera shadows are drawn, which is 50 metres at first.
func (l *Light) GetShadowDistance() float32 {
	return l.read("Light.GetShadowDistance").WithDefaults().ShadowDistance
}

// SetShadowDistance sets how far from the camera shadows are drawn. A shorter distance makes them sharper.
func (l *Light) SetShadowDistance(metres float32) {
	l.mustBeLength("Light.SetShadowDistance", metres)
	l.write("Light.SetShadowDistance").ShadowDistance = metres
}

func (p *proxy[T]) mustBeLength(call string, metres float32) {
	if !(metres > 0 && metres <= math.MaxFloat32) {
		p.refuse(call, "give a finite distance above 0", metres)
	}
}

func (p *proxy[T]) mustBeOpening(call string, angle float32) {
	if !(angle > 0 && angle < math.Pi) {
		p.refuse(call, "give radians, between 0 and pi; mgl32.DegToRad converts", angle)
	}
}
