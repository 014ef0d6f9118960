package systems

import "github.com/facet/facet/ecs"

// quitFlag is a resource that is not part of the game's state.
type quitFlag struct{ set bool }

func (*quitFlag) OutsideSnapshots() {}

// Quit asks whatever runs the world to stop after this frame. A window does; a loop of your own asks Quitting.
// A system with Access calls ctx.Commands().Do(systems.Quit).
func Quit(w *ecs.World) { ecs.SetResource(w, quitFlag{set: true}) }

// Quitting reports whether Quit has been called.
func Quitting(w *ecs.World) bool {
	flag := ecs.Resource[quitFlag](w)
	return flag != nil && flag.set
}

// BeginRun makes the next frame the first of another run, as when an editor plays a game again.
// It takes back Quit, and no frame that a Restore has undone counts as Rerunning. The game's state is left alone.
func (e *Engine) BeginRun() {
	if flag := ecs.Resource[quitFlag](e.world); flag != nil {
		flag.set = false
	}
	e.forgetFrames()
}
