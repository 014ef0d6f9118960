package physics

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
)

// Shape is the form of a Collider.
type Shape uint8

// The shapes.
const (
	// ShapeSphere has a Radius, which grows with the largest of the entity's scales.
	ShapeSphere Shape = iota
	// ShapeBox has a Size, and turns with the entity.
	ShapeBox
	// ShapeAABB has a Size, and stays square to the world. So contacts do not turn a body that has one.
	ShapeAABB
	// ShapeCapsule has a Radius and a Height, along the entity's Y axis.
	ShapeCapsule
)

// Collider is an entity's shape. Make one with Sphere, Box, AABB or Capsule.
//
// It belongs to the nearest Body at or above its entity. With none it is immovable, and follows its transform.
type Collider struct {
	// Size is a box's full size. Like the other lengths it is in the entity's own space, and so takes its world scale.
	Size mgl32.Vec3
	// Height is a capsule's, from tip to tip. One that is no higher than it is wide is a sphere.
	Radius, Height float32
	// Offset is where the shape's centre is.
	Offset mgl32.Vec3
	// Friction is 0.6 at first. A contact has the geometric mean of its two colliders'.
	Friction float32
	// Bounce is the share of speed that an impact gives back, from 0 to 1. A contact has the higher of its two.
	Bounce float32
	Shape  Shape
	// Trigger makes the collider report overlaps and push nothing.
	Trigger bool
	// Static marks scenery: two static colliders have no contacts. It does not count on a collider that has a Body.
	Static bool
}

const defaultFriction = 0.6

// Sphere returns a sphere. Like the three below, it panics unless the lengths are above zero and finite.
func Sphere(radius float32) Collider {
	return mustBeValid("Sphere", Collider{Shape: ShapeSphere, Radius: radius, Friction: defaultFriction})
}

// Box returns a box of a full size, which turns with its entity.
func Box(size mgl32.Vec3) Collider {
	return mustBeValid("Box", Collider{Shape: ShapeBox, Size: size, Friction: defaultFriction})
}

// AABB returns a box of a full size, which stays square to the world.
func AABB(size mgl32.Vec3) Collider {
	return mustBeValid("AABB", Collider{Shape: ShapeAABB, Size: size, Friction: defaultFriction})
}

// Capsule returns an upright capsule, whose height is from tip to tip.
func Capsule(radius, height float32) Collider {
	return mustBeValid("Capsule", Collider{Shape: ShapeCapsule, Radius: radius, Height: height, Friction: defaultFriction})
}

func mustBeValid(call string, c Collider) Collider {
	if err := c.Check(); err != nil {
		panic(fmt.Errorf("physics: %s: %w", call, err))
	}
	return c
}

// Check returns an error that names the first field that is out of range.
func (c *Collider) Check() error {
	const length = "give a length above 0 and at most 1e12"
	boxy := c.Shape == ShapeBox || c.Shape == ShapeAABB
	switch {
	case c.Shape > ShapeCapsule:
		return outOfRange("collider's shape", c.Shape, "use a constant such as physics.ShapeBox")
	case boxy && !(isLength(c.Size[0]) && isLength(c.Size[1]) && isLength(c.Size[2])):
		return outOfRange("collider's size", c.Size, length+" for each side")
	case !boxy && !isLength(c.Radius):
		return outOfRange("collider's radius", c.Radius, length)
	case c.Shape == ShapeCapsule && !isLength(c.Height):
		return outOfRange("collider's height", c.Height, length)
	case !spatial.FiniteVector(c.Offset):
		return outOfRange("collider's offset", c.Offset, giveFinite)
	case !isAmount(c.Friction):
		return outOfRange("collider's friction", c.Friction, giveAmount)
	case !(c.Bounce >= 0 && c.Bounce <= 1):
		return outOfRange("collider's bounce", c.Bounce, "give a share from 0 to 1")
	}
	return nil
}

const (
	giveFinite = "look for a division by zero, or Normalize of a zero vector"
	giveAmount = "give a finite number, 0 or more"
)

func isLength(x float32) bool { return x > 0 && x <= MaxDistance }

// isAmount reports whether x is finite and not negative. An infinity less itself is NaN.
func isAmount(x float32) bool { return x >= 0 && x-x == 0 }

func outOfRange[T any](what string, value T, fix string) error {
	return fmt.Errorf("the %s is %v; %s", what, value, fix)
}
