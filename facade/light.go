package facade

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/spatial"
	"github.com/facet/facet/render"
)

// Light shines along its object's look direction from far away, like the sun. Make one with NewLight.
type Light struct{ proxy[render.Light] }

// NewLight returns a white light of intensity 1.
func NewLight() *Light {
	l := &Light{}
	l.held = render.Light{Color: mgl32.Vec3{1, 1, 1}, Intensity: 1}
	return l
}

// GetType returns TypeLight.
func (*Light) GetType() ComponentType { return TypeLight }

func (l *Light) attach(o *GameObject) { l.attachAs(l, o) }

// GetColor returns the light's colour.
func (l *Light) GetColor() mgl32.Vec3 { return l.read("Light.GetColor").Color }

// SetColor sets the light's colour, as sRGB from 0 to 1.
func (l *Light) SetColor(color mgl32.Vec3) {
	if !spatial.FiniteVector(color) {
		l.refuse("Light.SetColor", colorFix, color)
	}
	l.write("Light.SetColor").Color = color
}

// GetIntensity returns what the light's colour is multiplied by.
func (l *Light) GetIntensity() float32 { return l.read("Light.GetIntensity").Intensity }

// SetIntensity sets what the light's colour is multiplied by.
func (l *Light) SetIntensity(intensity float32) {
	if !(intensity >= 0 && intensity <= math.MaxFloat32) {
		l.refuse("Light.SetIntensity", "give a finite intensity of 0 or more", intensity)
	}
	l.write("Light.SetIntensity").Intensity = intensity
}

const colorFix = "give red, green and blue from 0 to 1"
