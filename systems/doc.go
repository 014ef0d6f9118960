// Package systems runs a world in time. An Engine owns an ecs.World, a clock, and the phases of a frame,
// which you fill with systems.
//
//	engine := systems.NewEngine()
//	engine.Add(systems.Update, ecs.System{Name: "wind", Run: blow})
//	engine.Step(20 * time.Millisecond) // or: window.Run(engine, window.Config{})
//
// A [Plugin] bundles components with their systems. The packages beneath this one hold the built-in ones.
package systems
