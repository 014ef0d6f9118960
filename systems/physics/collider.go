package physics

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/geom"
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
	// ShapeCylinder has a Radius and a Height, along the entity's Y axis.
	ShapeCylinder
	// ShapeConvex is the convex hull of a Mesh or a Model, of up to 64 of its vertices.
	ShapeConvex
	// ShapeMesh is the triangles of a Mesh or a Model. Each has two sides, and they have no inside. No dynamic body may have one.
	ShapeMesh
)

// Collider is an entity's shape. Make one with a function such as Sphere, Box, Convex or ModelMesh.
//
// It belongs to the nearest Body at or above its entity. With none it is immovable, and follows its transform.
type Collider struct {
	// Size is a box's full size. Like the other lengths it is in the entity's own space, and so takes its world scale.
	Size mgl32.Vec3
	// Height is from end to end. A capsule that is no higher than it is wide is a sphere.
	Radius, Height float32
	// Offset is where the shape's centre is, or the origin of its mesh or model.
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
	// RollingResistance brakes what rolls, as a slope of that rise over run would. A contact has the higher of its two.
	RollingResistance float32
	// A convex or a mesh collider has one of these. A model is taken at rest. What is built from it is shared by all that have it.
	Mesh  *asset.Mesh
	Model *asset.Model
}

const defaultFriction = 0.6

// Sphere returns a sphere. Like the four below, it panics unless the lengths are above zero and finite.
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

// Cylinder returns an upright cylinder.
func Cylinder(radius, height float32) Collider {
	return mustBeValid("Cylinder", Collider{Shape: ShapeCylinder, Radius: radius, Height: height, Friction: defaultFriction})
}

// Convex returns the convex hull of a mesh. It panics if the mesh is flat.
func Convex(mesh *asset.Mesh) Collider {
	return mustBeValid("Convex", Collider{Shape: ShapeConvex, Mesh: mesh, Friction: defaultFriction})
}

// ModelConvex returns the convex hull of all of a model's parts. It panics if the model is flat.
func ModelConvex(model *asset.Model) Collider {
	return mustBeValid("ModelConvex", Collider{Shape: ShapeConvex, Model: model, Friction: defaultFriction})
}

// Mesh returns a mesh's triangles. It panics if there are none.
func Mesh(mesh *asset.Mesh) Collider {
	return mustBeValid("Mesh", Collider{Shape: ShapeMesh, Mesh: mesh, Friction: defaultFriction})
}

// ModelMesh returns the triangles of all of a model's parts. It panics if there are none.
func ModelMesh(model *asset.Model) Collider {
	return mustBeValid("ModelMesh", Collider{Shape: ShapeMesh, Model: model, Friction: defaultFriction})
}

// ModelBox returns the least box, square to a model, that holds it at rest. A flat side gets a thickness of 1 cm.
func ModelBox(model *asset.Model) Collider {
	if model == nil || len(model.Parts) == 0 {
		panic("physics: ModelBox: the model is nil or has no parts; check the error of asset.LoadModel")
	}
	bounds, _ := modelBounds.of(model)
	size := bounds.high.Sub(bounds.low).Greatest(geom.Splat(0.01))
	middle := bounds.low.Add(bounds.high).Scale(0.5)
	return mustBeValid("ModelBox", Collider{Shape: ShapeBox, Size: size.Vec3(), Offset: middle.Vec3(), Friction: defaultFriction})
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
	fromAsset := c.Shape == ShapeConvex || c.Shape == ShapeMesh
	switch {
	case c.Shape > ShapeMesh:
		return outOfRange("collider's shape", c.Shape, "use a constant such as physics.ShapeBox")
	case boxy && !(isLength(c.Size[0]) && isLength(c.Size[1]) && isLength(c.Size[2])):
		return outOfRange("collider's size", c.Size, length+" for each side")
	case !boxy && !fromAsset && !isLength(c.Radius):
		return outOfRange("collider's radius", c.Radius, length)
	case (c.Shape == ShapeCapsule || c.Shape == ShapeCylinder) && !isLength(c.Height):
		return outOfRange("collider's height", c.Height, length)
	case !spatial.FiniteVector(c.Offset):
		return outOfRange("collider's offset", c.Offset, giveFinite)
	case !isAmount(c.Friction):
		return outOfRange("collider's friction", c.Friction, giveAmount)
	case !(c.Bounce >= 0 && c.Bounce <= 1):
		return outOfRange("collider's bounce", c.Bounce, "give a share from 0 to 1")
	case !isAmount(c.RollingResistance):
		return outOfRange("collider's rolling resistance", c.RollingResistance, giveAmount)
	case fromAsset:
		return c.checkAsset()
	case c.Mesh != nil || c.Model != nil:
		return errors.New("the collider has a Mesh or a Model, which its shape does not use; give it the shape Convex or Mesh")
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
