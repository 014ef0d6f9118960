package facade

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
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
	return newCollider("NewSphereCollider", physics.ShapeSphere, mgl32.Vec3{}, radius, 0)
}

// NewBoxCollider returns a box of a full size, which turns with its object.
func NewBoxCollider(size mgl32.Vec3) *Collider {
	return newCollider("NewBoxCollider", physics.ShapeBox, size, 0, 0)
}

// NewAABBCollider returns a box of a full size, which stays square to the world. Contacts do not turn a Rigidbody that has one.
func NewAABBCollider(size mgl32.Vec3) *Collider {
	return newCollider("NewAABBCollider", physics.ShapeAABB, size, 0, 0)
}

// NewCapsuleCollider returns a capsule along its object's Y axis, whose height is from tip to tip.
func NewCapsuleCollider(radius, height float32) *Collider {
	return newCollider("NewCapsuleCollider", physics.ShapeCapsule, mgl32.Vec3{}, radius, height)
}

func newCollider(call string, shape physics.Shape, size mgl32.Vec3, radius, height float32) *Collider {
	c := &Collider{}
	c.held = physics.Sphere(1) // This gives the default friction.
	c.held.Shape = shape
	c.held.Size = size
	c.held.Radius = radius
	c.held.Height = height
	if err := c.held.Check(); err != nil {
		panic(fmt.Sprintf("facade: %s: %v", call, err))
	}
	return c
}

// GetCollider returns the object's Collider, or nil.
func (o *GameObject) GetCollider() *Collider { return getBuiltin[*Collider](o, TypeCollider) }

// GetType returns TypeCollider.
func (*Collider) GetType() ComponentType { return TypeCollider }

// GetShape returns which of the four shapes this is.
func (c *Collider) GetShape() physics.Shape { return read(c, "Collider.GetShape").Shape }

// GetSize returns a box's full size.
func (c *Collider) GetSize() mgl32.Vec3 { return read(c, "Collider.GetSize").Size }

// SetSize sets a box's full size.
func (c *Collider) SetSize(size mgl32.Vec3) {
	c.mustBe("Collider.SetSize", physics.ShapeBox, physics.ShapeAABB, "only a box has a size; use SetRadius or SetHeight")
	change(c, "Collider.SetSize", func(row *physics.Collider) { row.Size = size })
}

// GetRadius returns a sphere's or a capsule's radius.
func (c *Collider) GetRadius() float32 { return read(c, "Collider.GetRadius").Radius }

// SetRadius sets a sphere's or a capsule's radius.
func (c *Collider) SetRadius(radius float32) {
	c.mustBe("Collider.SetRadius", physics.ShapeSphere, physics.ShapeCapsule, "a box has no radius; use SetSize")
	change(c, "Collider.SetRadius", func(row *physics.Collider) { row.Radius = radius })
}

// GetHeight returns a capsule's height, from tip to tip.
func (c *Collider) GetHeight() float32 { return read(c, "Collider.GetHeight").Height }

// SetHeight sets a capsule's height, from tip to tip.
func (c *Collider) SetHeight(height float32) {
	c.mustBe("Collider.SetHeight", physics.ShapeCapsule, physics.ShapeCapsule, "only a capsule has a height; use SetSize or SetRadius")
	change(c, "Collider.SetHeight", func(row *physics.Collider) { row.Height = height })
}

// mustBe panics unless the collider has one of two shapes.
func (c *Collider) mustBe(call string, one, other physics.Shape, fix string) {
	if shape := read(c, call).Shape; shape != one && shape != other {
		panic(fmt.Sprintf("facade: %s on %s: %s", call, describe(c.object), fix))
	}
}

// GetOffset returns where the shape's centre is, in the object's own space.
func (c *Collider) GetOffset() mgl32.Vec3 { return read(c, "Collider.GetOffset").Offset }

// SetOffset sets where the shape's centre is, in the object's own space.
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
