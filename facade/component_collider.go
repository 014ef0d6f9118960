package facade

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/systems/physics"
)

// Collider is an object's shape, for contacts and queries. Its lengths take the object's world scale.
// It belongs to the nearest Rigidbody at or above its object. With none it is immovable, and follows its Transform.
//
// A constructor or setter that is given a value out of range panics and names it.
type Collider struct {
	proxy
	held physics.Collider
}

func init() { registerBuiltin((*Collider).heldValue) }

func (c *Collider) heldValue() *physics.Collider { return &c.held }

// NewSphereCollider returns a sphere.
func NewSphereCollider(radius float32) *Collider {
	return newCollider("NewSphereCollider", physics.Collider{Shape: physics.ShapeSphere, Radius: radius})
}

// NewBoxCollider returns a box of a full size, which turns with its object.
func NewBoxCollider(size mgl32.Vec3) *Collider {
	return newCollider("NewBoxCollider", physics.Collider{Shape: physics.ShapeBox, Size: size})
}

// NewAABBCollider returns a box of a full size, which stays square to the world. Contacts do not turn a Rigidbody that has one.
func NewAABBCollider(size mgl32.Vec3) *Collider {
	return newCollider("NewAABBCollider", physics.Collider{Shape: physics.ShapeAABB, Size: size})
}

// NewCapsuleCollider returns a capsule along its object's Y axis, whose height is from tip to tip.
func NewCapsuleCollider(radius, height float32) *Collider {
	return newCollider("NewCapsuleCollider", physics.Collider{Shape: physics.ShapeCapsule, Radius: radius, Height: height})
}

// NewCylinderCollider returns a cylinder along its object's Y axis.
func NewCylinderCollider(radius, height float32) *Collider {
	return newCollider("NewCylinderCollider", physics.Collider{Shape: physics.ShapeCylinder, Radius: radius, Height: height})
}

// NewMeshCollider returns a mesh's triangles. They have no inside, so its object may have no Rigidbody or a kinematic one.
// All colliders of one mesh share what is built from it.
func NewMeshCollider(mesh *asset.Mesh) *Collider {
	mustBeLoaded("NewMeshCollider", "mesh", mesh != nil)
	return newCollider("NewMeshCollider", physics.Collider{Shape: physics.ShapeMesh, Mesh: mesh})
}

// NewModelCollider is NewMeshCollider for the triangles of all of a model's parts, at rest.
func NewModelCollider(model *asset.Model) *Collider {
	mustBeLoaded("NewModelCollider", "model", model != nil)
	return newCollider("NewModelCollider", physics.Collider{Shape: physics.ShapeMesh, Model: model})
}

// NewConvexCollider returns a mesh's convex hull, of up to 64 vertices, which a dynamic Rigidbody may have.
func NewConvexCollider(mesh *asset.Mesh) *Collider {
	mustBeLoaded("NewConvexCollider", "mesh", mesh != nil)
	return newCollider("NewConvexCollider", physics.Collider{Shape: physics.ShapeConvex, Mesh: mesh})
}

// NewModelConvexCollider is NewConvexCollider for all of a model's parts, at rest.
func NewModelConvexCollider(model *asset.Model) *Collider {
	mustBeLoaded("NewModelConvexCollider", "model", model != nil)
	return newCollider("NewModelConvexCollider", physics.Collider{Shape: physics.ShapeConvex, Model: model})
}

// NewModelBoxCollider returns the least box, square to a model, that holds it at rest. A flat side gets a thickness of 1 cm.
func NewModelBoxCollider(model *asset.Model) *Collider {
	mustBeLoaded("NewModelBoxCollider", "model", model != nil)
	return newCollider("NewModelBoxCollider", physics.ModelBox(model))
}

func mustBeLoaded(call, what string, loaded bool) {
	if !loaded {
		panic(fmt.Sprintf("facade: %s: the %s is nil; check the error of what loaded it", call, what))
	}
}

// newCollider gives a shape the default friction.
func newCollider(call string, shape physics.Collider) *Collider {
	c := &Collider{held: shape}
	c.held.Friction = physics.Sphere(1).Friction
	if err := c.held.Check(); err != nil {
		panic(fmt.Sprintf("facade: %s: %v", call, err))
	}
	return c
}

// GetCollider returns the object's Collider, or nil.
func (o *GameObject) GetCollider() *Collider { return getBuiltin[*Collider](o, TypeCollider) }

// GetType returns TypeCollider.
func (*Collider) GetType() ComponentType { return TypeCollider }

// GetShape returns which shape this is.
func (c *Collider) GetShape() physics.Shape { return read(c, "Collider.GetShape").Shape }

// GetSize returns a box's full size.
func (c *Collider) GetSize() mgl32.Vec3 { return read(c, "Collider.GetSize").Size }

// SetSize sets a box's full size.
func (c *Collider) SetSize(size mgl32.Vec3) {
	c.mustBe("Collider.SetSize", "only a box has a size", physics.ShapeBox, physics.ShapeAABB)
	change(c, "Collider.SetSize", func(row *physics.Collider) { row.Size = size })
}

// GetRadius returns the radius of a sphere, a capsule or a cylinder.
func (c *Collider) GetRadius() float32 { return read(c, "Collider.GetRadius").Radius }

// SetRadius sets the radius of a sphere, a capsule or a cylinder.
func (c *Collider) SetRadius(radius float32) {
	c.mustBe("Collider.SetRadius", "this shape has no radius", physics.ShapeSphere, physics.ShapeCapsule, physics.ShapeCylinder)
	change(c, "Collider.SetRadius", func(row *physics.Collider) { row.Radius = radius })
}

// GetHeight returns a capsule's or a cylinder's height, from end to end.
func (c *Collider) GetHeight() float32 { return read(c, "Collider.GetHeight").Height }

// SetHeight sets a capsule's or a cylinder's height, from end to end.
func (c *Collider) SetHeight(height float32) {
	c.mustBe("Collider.SetHeight", "only a capsule or a cylinder has a height", physics.ShapeCapsule, physics.ShapeCylinder)
	change(c, "Collider.SetHeight", func(row *physics.Collider) { row.Height = height })
}

// mustBe panics unless the collider has one of some shapes, and says how its own is resized.
func (c *Collider) mustBe(call, problem string, shapes ...physics.Shape) {
	shape := read(c, call).Shape
	if slices.Contains(shapes, shape) {
		return
	}
	fix := "scale the object's Transform"
	switch shape {
	case physics.ShapeBox, physics.ShapeAABB:
		fix = "use SetSize"
	case physics.ShapeSphere:
		fix = "use SetRadius"
	case physics.ShapeCapsule, physics.ShapeCylinder:
		fix = "use SetRadius or SetHeight"
	}
	panic(fmt.Sprintf("facade: %s on %s: %s; %s", call, describe(c.object), problem, fix))
}

// GetMesh returns the mesh that a convex or a mesh collider was made from, or nil.
func (c *Collider) GetMesh() *asset.Mesh { return read(c, "Collider.GetMesh").Mesh }

// GetModel returns the model that a convex or a mesh collider was made from, or nil.
func (c *Collider) GetModel() *asset.Model { return read(c, "Collider.GetModel").Model }

// GetOffset returns where the shape's centre, or its mesh's origin, is in the object's own space.
func (c *Collider) GetOffset() mgl32.Vec3 { return read(c, "Collider.GetOffset").Offset }

// SetOffset sets where the shape's centre, or its mesh's origin, is in the object's own space.
func (c *Collider) SetOffset(offset mgl32.Vec3) {
	change(c, "Collider.SetOffset", func(row *physics.Collider) { row.Offset = offset })
}

// IsTrigger reports whether the collider is a trigger.
func (c *Collider) IsTrigger() bool { return read(c, "Collider.IsTrigger").Trigger }

// SetTrigger sets whether the collider is a trigger, which pushes nothing and gives the OnTrigger hooks.
func (c *Collider) SetTrigger(trigger bool) {
	change(c, "Collider.SetTrigger", func(row *physics.Collider) { row.Trigger = trigger })
}

// IsStatic reports whether the collider is marked as scenery.
func (c *Collider) IsStatic() bool { return read(c, "Collider.IsStatic").Static }

// SetStatic marks the collider as scenery. Two static colliders have no contacts with each other.
func (c *Collider) SetStatic(static bool) {
	change(c, "Collider.SetStatic", func(row *physics.Collider) { row.Static = static })
}

// GetFriction returns the friction, which is 0.6 at first.
func (c *Collider) GetFriction() float32 { return read(c, "Collider.GetFriction").Friction }

// SetFriction sets the friction. A contact has the geometric mean of its two colliders'.
func (c *Collider) SetFriction(friction float32) {
	change(c, "Collider.SetFriction", func(row *physics.Collider) { row.Friction = friction })
}

// GetBounce returns the share of speed that an impact gives back, which is 0 at first.
func (c *Collider) GetBounce() float32 { return read(c, "Collider.GetBounce").Bounce }

// SetBounce sets the share of speed that an impact gives back, from 0 to 1. A contact has the higher of its two.
func (c *Collider) SetBounce(bounce float32) {
	change(c, "Collider.SetBounce", func(row *physics.Collider) { row.Bounce = bounce })
}

// GetRollingResistance returns the rolling resistance, which is 0 at first.
func (c *Collider) GetRollingResistance() float32 {
	return read(c, "Collider.GetRollingResistance").RollingResistance
}

// SetRollingResistance brakes what rolls, as a slope of that rise over run would. A contact has the higher of its two.
func (c *Collider) SetRollingResistance(resistance float32) {
	change(c, "Collider.SetRollingResistance", func(row *physics.Collider) { row.RollingResistance = resistance })
}
