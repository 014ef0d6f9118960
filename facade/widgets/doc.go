// Package widgets writes a tree of widgets as one nested expression.
//
//	menu := widgets.Panel(
//		widgets.Label("Paused"),
//		widgets.Button("Resume", resume),
//		widgets.Slider(0, 1, scene.GetVolume(), scene.SetVolume).Tooltip("Volume"),
//	).Build(scene)
//
// Each [Element] becomes an ordinary GameObject with the facade's components, in the look of the theme.
// Any func may be nil.
package widgets
