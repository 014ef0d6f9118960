package render

import (
	"cmp"
	"fmt"
)

// MaxCascades is the most shadow maps that a camera has.
const MaxCascades = 4

// maxShadowedLights keeps the shadow maps of point and spot lights within the layers that every driver allows a texture.
const maxShadowedLights = 32

// Quality trades looks for speed. It belongs to a window or a picture, not to the world. A zero field takes its default.
type Quality struct {
	// Samples is how many samples a pixel has (MSAA), from 1 to 16, or as many as the driver allows. The default is 4.
	Samples int
	// ShadowSize is the side of a shadow map, from 16 to 8192 pixels. The default is 2048.
	ShadowSize int
	// Cascades is how many shadow maps share the shadow distance, the finest nearest. The default is 3.
	Cascades  int
	NoShadows bool
	// Scale is the share of the picture's width and height, from 0.1 to 1, that the world is drawn at and then stretched from.
	Scale float32
	// ShadowedLights is how many point and spot lights cast shadows at once, from 1 to 32. The default is 8.
	ShadowedLights int
	// NoEffects leaves out bloom and ambient occlusion, whatever the Environment asks for.
	NoEffects bool
}

// LocalShadowSize returns the side of a point or spot light's shadow maps: a quarter of the ShadowSize, from 16 to 1024.
func (q Quality) LocalShadowSize() int { return min(max(q.WithDefaults().ShadowSize/4, 16), 1024) }

// WithDefaults returns the quality with each zero field set to its default.
func (q Quality) WithDefaults() Quality {
	q.Samples = cmp.Or(q.Samples, 4)
	q.ShadowSize = cmp.Or(q.ShadowSize, 2048)
	q.Cascades = cmp.Or(q.Cascades, 3)
	q.Scale = cmp.Or(q.Scale, 1)
	q.ShadowedLights = cmp.Or(q.ShadowedLights, 8)
	return q
}

// Check returns an error that names the first field that is out of range.
func (q Quality) Check() error {
	q = q.WithDefaults()
	switch {
	case q.Samples < 1 || q.Samples > 16:
		return fmt.Errorf("the quality has %d samples; give 1 to 16", q.Samples)
	case q.ShadowSize < 16 || q.ShadowSize > 8192:
		return fmt.Errorf("the quality has a shadow size of %d; give 16 to 8192", q.ShadowSize)
	case q.Cascades < 1 || q.Cascades > MaxCascades:
		return fmt.Errorf("the quality has %d cascades; give 1 to %d", q.Cascades, MaxCascades)
	case !(q.Scale >= 0.1 && q.Scale <= 1):
		return fmt.Errorf("the quality has a scale of %v; give 0.1 to 1", q.Scale)
	case q.ShadowedLights < 1 || q.ShadowedLights > maxShadowedLights:
		return fmt.Errorf("the quality has %d shadowed lights; give 1 to %d", q.ShadowedLights, maxShadowedLights)
	}
	return nil
}
