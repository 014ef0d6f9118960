package render

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
)

// Environment is what surrounds a world's objects. It is a resource.
type Environment struct {
	// Background shows where nothing is drawn, unless there is a Sky.
	Background mgl32.Vec3
	// Ambient lights every surface evenly.
	Ambient mgl32.Vec3
	Sky     Sky
	Fog     Fog

	// ImageLight has surfaces reflect the sky and the Ambient light as their roughness says, with no light lost or gained.
	// Without it they get a cheaper likeness. A sky with a Panorama always has it.
	ImageLight bool
	// Exposure brightens the picture, in stops from -20 to 20: each doubles the light.
	Exposure    float32
	ToneMapping ToneMapping
	// Bloom is the share, from 0 to 1, of the light past white that glows around its source.
	Bloom float32
	// AmbientOcclusion, from 0 to 1, is how much creases, and the ground close around things, are darkened.
	AmbientOcclusion float32
}

// ToneMapping is how light of any strength is fitted into a screen's range.
type ToneMapping uint8

// The tone mappings.
const (
	// Clipped cuts each channel off at white.
	Clipped ToneMapping = iota
	// Neutral is Khronos PBR Neutral. It keeps colours as they are, and rolls off only the brightest.
	Neutral
	// Filmic is a fit of the ACES curves, with more contrast and paler highlights.
	Filmic
)

// UseRecommendedLook turns on image light, neutral tone mapping, bloom and ambient occlusion. It keeps the colours, the sky, the fog and the exposure.
func (e *Environment) UseRecommendedLook() {
	e.ImageLight = true
	e.ToneMapping = Neutral
	e.Bloom = 0.3
	e.AmbientOcclusion = 1
}

// Check returns an error that names the first field that is out of range. Any colour will do.
func (e *Environment) Check() error {
	switch {
	case !(e.Exposure >= -20 && e.Exposure <= 20):
		return fmt.Errorf("the environment's Exposure is %v; give stops from -20 to 20", e.Exposure)
	case e.ToneMapping > Filmic:
		return fmt.Errorf("the environment's ToneMapping is %d; use a constant such as render.Neutral", e.ToneMapping)
	case !(e.Bloom >= 0 && e.Bloom <= 1):
		return fmt.Errorf("the environment's Bloom is %v; give 0 to 1", e.Bloom)
	case !(e.AmbientOcclusion >= 0 && e.AmbientOcclusion <= 1):
		return fmt.Errorf("the environment's AmbientOcclusion is %v; give 0 to 1", e.AmbientOcclusion)
	case !isFinite(e.Sky.Rotation):
		return fmt.Errorf("the sky's Rotation is %v; give finite radians", e.Sky.Rotation)
	case e.Sky.Panorama != nil && e.Sky.Panorama.Pixels() == nil:
		return errors.New("the sky's Panorama has no pixels; make it with asset.LoadPanorama or NewPanorama")
	}
	return nil
}

// Sky is a background that shades from the ground through the horizon to overhead, with a sun for the first directional light.
// The zero Sky is none.
type Sky struct {
	Zenith, Horizon, Ground mgl32.Vec3
	// Light is how strongly its colours light surfaces, besides Ambient, and show in glossy ones.
	Light float32
	// Panorama, if set, is shown and gives light in place of the three colours.
	Panorama *asset.Panorama
	// Rotation turns the Panorama about the vertical, in radians, as an object would be turned.
	Rotation float32
}

// PanoramaSky returns a sky that shows a panorama, and lights surfaces with all of its light.
func PanoramaSky(panorama *asset.Panorama) Sky { return Sky{Panorama: panorama, Light: 1} }

// DaySky returns the sky of a clear day.
func DaySky() Sky {
	return Sky{
		Zenith:  mgl32.Vec3{0.33, 0.53, 0.85},
		Horizon: mgl32.Vec3{0.8, 0.86, 0.92},
		Ground:  mgl32.Vec3{0.42, 0.4, 0.37},
		Light:   0.4,
	}
}

// Fog takes surfaces to its colour between two distances from the camera, in metres. With no End there is none.
type Fog struct {
	Color      mgl32.Vec3
	Start, End float32
}

// EnvironmentOf returns the world's environment, making the default one on first use.
func EnvironmentOf(w *ecs.World) *Environment {
	if environment := ecs.Resource[Environment](w); environment != nil {
		return environment
	}
	return ecs.SetResource(w, defaultEnvironment)
}

var defaultEnvironment = Environment{Background: mgl32.Vec3{0.08, 0.09, 0.13}, Ambient: mgl32.Vec3{0.36, 0.38, 0.44}}
