// Package colliders hands the geometry of a world's colliders from physics to navigation, without making it public.
package colliders

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

// Placed is a collider or a terrain as it stands in the world.
type Placed struct {
	Entity ecs.Entity
	Shape  geom.Shape
}

// Solid returns the active colliders and terrains that are no triggers and may reach into a box, in the order of their entities.
// Package physics sets it.
var Solid func(w *ecs.World, centre, extent geom.Vec) []Placed
