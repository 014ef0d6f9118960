// Package nav walks entities around obstacles. A Grid says where to bake walkable ground from the colliders,
// and an Agent goes where it is sent:
//
//	w.Spawn(transform.Position{}, nav.NewGrid(nav.Settings{Size: mgl32.Vec3{120, 30, 120}}))
//	agent := nav.NewAgent()
//	agent.SetDestination(mgl32.Vec3{10, 0, -4})
//	w.Spawn(transform.Position{}, transform.Rotation{}, agent)
//
// An Engine steps agents after each Update phase. The world's Navigator, from Of, bakes grids and finds paths.
package nav
