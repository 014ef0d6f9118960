// Package transform places entities in the world: their Position, Rotation and Scale, the hierarchy
// that those are local to, and the world matrices that follow. World space is right-handed,
// with +Y up and -Z forward.
//
// Systems write the components as plain columns. A Tree does the rest:
//
//	tree := transform.TreeOf(world)
//	err := tree.SetParent(wheel, car)
//	where := tree.WorldPose(wheel).Position
//
// Despawning an entity despawns its descendants.
package transform
