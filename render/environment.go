package render

import (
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
}

// Sky is a background that shades from the ground through the horizon to overhead, with a sun for the first directional light.
// The zero Sky is none.
type Sky struct {
	Zenith, Horizon, Ground mgl32.Vec3
	// Light is how strongly its colours light surfaces, besides Ambient, and show in glossy ones.
	Light float32
	// Panorama, if set, is shown and gives light in place of the three colours.
	Panorama *asset.Panorama
}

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
