package transform

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// Position is an entity's place in its parent's space, in metres. Without one it is at the parent's origin.
type Position mgl32.Vec3

// Rotation is an entity's turn in its parent's space. Keep it at unit length.
// Without one, or with a zero one, the entity is not turned.
type Rotation mgl32.Quat

// Scale is an entity's size along its own axes. Without one it is 1.
type Scale mgl32.Vec3

// Velocity moves an entity's Position once a frame, in metres a second in the parent's space.
type Velocity mgl32.Vec3

// Layer sorts entities into groups. Without one an entity is in layer 0.
type Layer uint8

// LayerCount is the number of layers: a set of them fits in 32 bits.
const LayerCount = 32

// WorldMatrix takes an entity's own space to the world's, as three axes and then the position.
// An entity that has one gets it brought up to date at the end of each frame; do not write to it.
// GameObjects and members of a hierarchy always have one. Other entities pay for it only if you add it.
type WorldMatrix mgl32.Mat3x4

// Position returns the world position.
func (m WorldMatrix) Position() mgl32.Vec3 { return mgl32.Vec3{m[9], m[10], m[11]} }

// Mat4 returns the matrix with its constant last row.
func (m WorldMatrix) Mat4() mgl32.Mat4 {
	return mgl32.Mat4{m[0], m[1], m[2], 0, m[3], m[4], m[5], 0, m[6], m[7], m[8], 0, m[9], m[10], m[11], 1}
}

// localMatrix is held by every entity that has a parent, which keeps children out of the roots' tables.
type localMatrix mgl32.Mat3x4

// branch tags an entity that has had children, so that tables of lone roots need no look at the hierarchy.
type branch struct{}

// switchedOff is an entity's own active flag. ecs.Inactive is the result of its own and its ancestors'.
type switchedOff struct{}

// IsBookkeeping reports whether a pointer from World.Components is to a component that the Tree keeps by itself.
// To copy an entity, leave those out, and call SetParentLocal and SetActive. Then set any ecs.Inactive that was set directly.
func IsBookkeeping(component any) bool {
	switch component.(type) {
	case *localMatrix, *branch, *switchedOff, *ecs.Inactive:
		return true
	}
	return false
}

var (
	identity  = mgl32.Mat3x4{0: 1, 4: 1, 8: 1}
	unitScale = mgl32.Vec3{1, 1, 1}
)
