package systems

import "github.com/facet/facet/ecs"

// quitFlag is a resource that is not part of the game's state.
type quitFlag struct{}

func (*quitFlag) OutsideSnapshots() {}

// Quit asks whatever runs the world to stop after this frame. A window does; a loop of your own asks Quitting.
// A system with Access calls ctx.Commands().Do(systems.Quit).
func Quit(w *ecs.World) { ecs.SetResource(w, quitFlag{}) }

// Quitting reports whether Quit has been called.
func Quitting(w *ecs.World) bool { return ecs.Resource[quitFlag](w) != nil }
