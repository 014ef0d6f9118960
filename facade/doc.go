// Package facade is Facet's GameObject API, in the manner of Unity.
//
//	type Spinner struct {
//		facade.MonoBehaviour
//		Speed float32
//	}
//
//	func (s *Spinner) Update() {
//		s.GetTransform().Rotate(mgl32.Vec3{0, 1, 0}, s.Speed*s.DeltaTime())
//	}
//
//	scene := facade.NewScene()
//	scene.NewGameObject("Hero", &Spinner{Speed: 2})
//	scene.Step(20 * time.Millisecond) // or: window.Run(scene, window.Config{})
//
// An object's data lives in the tables of an ecs.World, where systems can work on it too.
// Built-in components are proxies for those rows, and Data puts a game's own values there.
// Scripts are ordinary Go values. The rules for when their hooks run are in docs/gameobjects.md,
// and docs/porting.md lists the differences from Unity and from the C++ API that this one follows.
package facade
