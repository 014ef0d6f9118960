package classic

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/internal/math/spatial"
)

// Transform is an object's pose. Each setter brings the world matrix up to date while the object is
// in the cache, with the scalar arithmetic that Facet uses; a root that only moves has only its position copied.
type Transform struct {
	component
	scale mgl32.Vec3
	// A move touches only the end of world, position and linked. Those are the 32 bytes from 64 on, and so in one cache line.
	world    mgl32.Mat3x4
	position mgl32.Vec3
	linked   bool // It has a parent or a child.
	rotation mgl32.Quat
	parent   *Transform
	children []*Transform
}

func newTransform() *Transform {
	t := &Transform{rotation: mgl32.QuatIdent(), scale: mgl32.Vec3{1, 1, 1}}
	t.refresh()
	return t
}

// GetType returns TypeTransform.
func (*Transform) GetType() ComponentType { return TypeTransform }

// Phases returns none.
func (*Transform) Phases() Phases { return 0 }

// GetWorldMatrix returns the three axes and the position, in the world.
func (t *Transform) GetWorldMatrix() *mgl32.Mat3x4 { return &t.world }

// SetLocalPosition sets the position in the parent's space.
func (t *Transform) SetLocalPosition(position mgl32.Vec3) {
	t.position = position
	t.refresh()
}

// SetLocalRotation sets the rotation in the parent's space.
func (t *Transform) SetLocalRotation(rotation mgl32.Quat) {
	t.rotation = spatial.Unit(rotation)
	t.refresh()
}

// SetLocalScale sets the scale in the parent's space.
func (t *Transform) SetLocalScale(scale mgl32.Vec3) {
	t.scale = scale
	t.refresh()
}

// GetPosition returns the position in the world.
func (t *Transform) GetPosition() (p mgl32.Vec3) {
	p[0], p[1], p[2] = t.world[9], t.world[10], t.world[11]
	return
}

// SetPosition sets the position in the world.
func (t *Transform) SetPosition(position mgl32.Vec3) {
	t.setPosition(position[0], position[1], position[2])
}

func (t *Transform) setPosition(x, y, z float32) {
	if t.linked {
		t.translateInHierarchy(mgl32.Vec3{x, y, z}.Sub(t.GetPosition()))
		return
	}
	t.position[0], t.position[1], t.position[2] = x, y, z
	t.world[9], t.world[10], t.world[11] = x, y, z
}

// Rotate turns the object about an axis in its parent's space.
func (t *Transform) Rotate(axis mgl32.Vec3, angle float32) {
	t.rotate(axis[0], axis[1], axis[2], angle)
}

func (t *Transform) rotate(x, y, z, angle float32) {
	spatial.Turn(&t.rotation, x, y, z, angle)
	t.refresh()
}

// Translate moves the object by an offset in world space. Like the facade's, it is a wrapper
// that the compiler inlines, to get the elements into registers.
func (t *Transform) Translate(offset mgl32.Vec3) { t.translate(offset[0], offset[1], offset[2]) }

func (t *Transform) translate(dx, dy, dz float32) {
	if t.linked {
		t.translateInHierarchy(mgl32.Vec3{dx, dy, dz})
		return
	}
	x := t.position[0] + dx
	y := t.position[1] + dy
	z := t.position[2] + dz
	t.position[0], t.position[1], t.position[2] = x, y, z
	t.world[9], t.world[10], t.world[11] = x, y, z
}

func (t *Transform) translateInHierarchy(offset mgl32.Vec3) {
	if t.parent != nil {
		offset = mgl32.Mat3(t.parent.world[:9]).Inv().Mul3x1(offset)
	}
	t.SetLocalPosition(t.position.Add(offset))
}

// SetParentLocal moves the object under a parent, or with nil makes it a root, and keeps its local pose.
// It returns false, having changed nothing, for a cycle.
func (t *Transform) SetParentLocal(parent *Transform) bool {
	for above := parent; above != nil; above = above.parent {
		if above == t {
			return false
		}
	}
	if parent == t.parent {
		return true
	}
	t.unlink()
	t.parent = parent
	if parent != nil {
		parent.children = append(parent.children, t)
		parent.linked = true
		t.linked = true
	}
	t.refresh()
	t.owner.refreshRunning()
	return true
}

func (t *Transform) unlink() {
	if parent := t.parent; parent != nil {
		i := slices.Index(parent.children, t)
		parent.children = slices.Delete(parent.children, i, i+1)
		t.parent = nil
		t.linked = len(t.children) > 0
		parent.linked = parent.parent != nil || len(parent.children) > 0
	}
}

// refresh sets the world matrices of the object and its descendants.
func (t *Transform) refresh() {
	kernel.Compose(&t.world, &t.position, &t.rotation, &t.scale)
	if t.parent != nil {
		kernel.Multiply(&t.world, &t.parent.world, &t.world)
	}
	for _, child := range t.children {
		child.refresh()
	}
}
