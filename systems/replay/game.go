package replay

import (
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/input"
)

// Game is what can be recorded and replayed. A *facade.Scene is one, and so is a *systems.Engine.
type Game interface {
	Step(dt time.Duration)
	World() *ecs.World
}

// stateHash leaves out input that no frame has taken in yet. That depends on whether a window or a bot
// is there to feed it, and it belongs to the next frame's record.
func stateHash(w *ecs.World) uint64 {
	state := input.Of(w)
	pending := state.Fed()
	defer state.SetFed(pending)
	state.SetFed(input.Fed{})
	return w.Hash()
}
