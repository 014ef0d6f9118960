// Package nav walks entities around obstacles. A Mesh, or the simpler Grid, says where to bake walkable ground
// from the colliders, and an Agent goes where it is sent:
//
//	w.Spawn(transform.Position{}, nav.NewMesh(nav.Settings{Size: mgl32.Vec3{120, 30, 120}}))
//	agent := nav.NewAgent()
//	agent.SetDestination(mgl32.Vec3{10, 0, -4})
//	w.Spawn(transform.Position{}, transform.Rotation{}, agent)
//
// An Obstacle carves meshes as it moves, an Area makes their ground cost more, and a Link joins two of their points.
//
// An Engine steps agents after each Update phase. The world's Navigator, from Of, bakes grids and finds paths on them.
// Navigator.Surface does the same for a mesh.
package nav
