// Package physics collides and moves entities. A Collider gives an entity a shape, and a Body lets forces move it:
//
//	w.Spawn(transform.Position{0, -0.5, 0}, physics.Box(mgl32.Vec3{20, 1, 20}))
//	w.Spawn(transform.Position{0, 5, 0}, physics.Sphere(0.5), physics.NewBody())
//
// An Engine steps them after each FixedUpdate phase. The world's Space, from Of, has the rest:
//
//   - contacts: Entered, Touching and Exited, for systems in the Contacts phase
//   - queries: Raycast, RaycastAll, SphereCast, CapsuleCast, BoxCast, OverlapSphere and OverlapBox
//   - joints: JointState and BrokenJoints, for an entity with Joints
//   - walking: Move and Walk, for an entity with a Character
//   - settings: SetGravity, SetLayersInteract and SetSleeping
package physics
