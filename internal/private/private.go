// Package private has functions of the built-in systems that other packages of Facet call, and that games have no use for.
// Each is set by the package that has it, which keeps it out of the public API.
package private

import "github.com/facet/facet/ecs"

// Package transform sets these.
var (
	// VelocitySystem returns the system that calls Tree.ApplyVelocities.
	VelocitySystem func(*ecs.World) ecs.System
	// MatrixSystem returns the system that calls Tree.UpdateMatrices.
	MatrixSystem func(*ecs.World) ecs.System
)

// Package animation sets these, for scene files.
var (
	// ResumeBone readies a Follower that has been loaded.
	ResumeBone func(*ecs.World, ecs.Entity)
	// PendingBoneOffset returns the *BoneOffset that Bones.ApplyEdits would give a Follower, if it would give one.
	PendingBoneOffset func(*ecs.World, ecs.Entity) (offset any, found bool)
)
