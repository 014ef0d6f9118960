// Package render says what to draw: the camera, light and renderer components, and a Builder that
// culls them into a DrawList. It is plain Go; package opengl draws the list.
//
// Colours are sRGB from 0 to 1, as a colour picker shows them. Light is added up in linear space.
package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
)

// Camera looks along its entity's -Z, in perspective. A zero field takes its default.
type Camera struct {
	// FieldOfView is the vertical angle, in radians. The default is 60 degrees.
	FieldOfView float32
	// Near and Far bound what is drawn, in metres. The defaults are 0.1 and 1000.
	Near, Far float32
	// Priority picks among active cameras: the highest is used.
	Priority int
}

// WithDefaults returns the camera with each zero field set to its default.
func (c Camera) WithDefaults() Camera {
	c.FieldOfView, c.Near, c.Far = cmp.Or(c.FieldOfView, math.Pi/3), cmp.Or(c.Near, 0.1), cmp.Or(c.Far, 1000)
	return c
}

// MaxLights is how many lights are used. Past it, the brightest are kept.
const MaxLights = 4

// Light shines along its entity's -Z from far away, like the sun.
type Light struct {
	Color mgl32.Vec3
	// Intensity multiplies the colour. At 1, a white light shows a surface that faces it in its own colour.
	Intensity float32
}

// MeshRenderer draws a mesh at its entity's pose. An entity that also has a transform.WorldMatrix is
// drawn from that, which is several times faster.
type MeshRenderer struct {
	// Mesh is what is drawn. With none, nothing is.
	Mesh *asset.Mesh
	// Material is matt white if nil.
	Material *asset.Material
	// Tint multiplies the material's colour and the entity's alpha, at no cost in draw calls.
	// The zero Tint leaves both as they are.
	Tint mgl32.Vec4
}

// WithDefaults returns the renderer with a zero Tint set to opaque white.
func (r MeshRenderer) WithDefaults() MeshRenderer {
	r.Tint = cmp.Or(r.Tint, white.Vec4(1))
	return r
}

// Alpha is an entity's opacity, from 0 to 1. Without one it is opaque.
type Alpha float32

// Environment is what surrounds a world's objects. It is a resource.
type Environment struct {
	// Background shows where nothing is drawn.
	Background mgl32.Vec3
	// Ambient lights every surface evenly.
	Ambient mgl32.Vec3
}

// EnvironmentOf returns the world's environment, making the default one on first use.
func EnvironmentOf(w *ecs.World) *Environment {
	if environment := ecs.Resource[Environment](w); environment != nil {
		return environment
	}
	return ecs.SetResource(w, defaultEnvironment)
}

var (
	white              = mgl32.Vec3{1, 1, 1}
	defaultMaterial    = asset.Material{Color: white}
	defaultEnvironment = Environment{Background: mgl32.Vec3{0.08, 0.09, 0.13}, Ambient: mgl32.Vec3{0.36, 0.38, 0.44}}
)
