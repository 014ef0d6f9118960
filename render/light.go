package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// How many lights a camera uses. Past these it keeps the brightest directional ones, and the nearest of the others in view.
const (
	MaxDirectionalLights = 4
	MaxClusteredLights   = 4096
	// MaxLocalLights is the most that a View has in Local. A world with more has Clusters too.
	MaxLocalLights = 32
)

// LightType is where a light's rays come from.
type LightType uint8

// The light types.
const (
	// Directional shines along its entity's -Z from far away, like the sun.
	Directional LightType = iota
	// Point shines all around its entity.
	Point
	// Spot shines from its entity in a cone along -Z.
	Spot
)

// Light lights the scene. A zero Range, Angle or ShadowDistance takes its default.
type Light struct {
	Type  LightType
	Color mgl32.Vec3
	// Intensity multiplies the colour. At 1, a white light shows a surface that faces it in its own colour.
	// For a point or spot light that is so at 1 metre, and it falls with the square of the distance.
	Intensity float32
	// Range is where a point or spot light has faded to nothing. The default is 10 metres.
	Range float32
	// Angle is the full width of a spot light's cone, in radians. The default is 60 degrees.
	Angle float32
	// Shadows has the light cast soft shadows. Of the directional lights that have it, only the brightest does.
	// Of the others, the nearest do, up to the Quality's ShadowedLights.
	Shadows bool
	// ShadowDistance is how far from the camera shadows are drawn. A shorter one makes them sharper. The default is 50 metres.
	ShadowDistance float32
}

// WithDefaults returns the light with each zero field that has a default set to it.
func (l Light) WithDefaults() Light {
	l.Range = cmp.Or(l.Range, 10)
	l.Angle = cmp.Or(l.Angle, math.Pi/3)
	l.ShadowDistance = cmp.Or(l.ShadowDistance, 50)
	return l
}

func (l *Light) brightness() float32 { return l.Intensity * l.Color.Len() }
