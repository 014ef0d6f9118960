package arena

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

const (
	actionOrder  = "move or attack"
	actionSteer  = "steer"
	actionStrike = "attack the nearest"
	actionDrink  = "drink"
	actionPause  = "pause"
)

// keysHelp takes the keys for the nearest enemy, the skills and the potion.
const keysHelp = `Right-click: move or attack
Arrows: move
%s: attack the nearest
%s: skills
%s: drink a potion
1 2 3: craft
Esc: pause and save`

const padHelp = `Left stick: move
A: attack the nearest
X Y B RB: skills
LB: drink a potion
D-pad: craft
Start: pause and save`

var padLabels = map[input.Key]string{
	input.PadA: "A", input.PadB: "B", input.PadX: "X", input.PadY: "Y",
	input.PadLeftBumper: "LB", input.PadRightBumper: "RB",
	input.PadLeft: "Left", input.PadUp: "Up", input.PadRight: "Right",
}

func addControls(s *facade.Scene) {
	bindActions(s.Input())
	ecs.SetResource(s.World(), device{})
	s.Engine().Add(systems.FrameStart, ecs.System{Name: "device", Run: func(*ecs.Context) { deviceOf(s).update(s.Input()) }})
}

// bindActions gives each action its key first, which is the one that the bot presses, and then its button on a pad.
func bindActions(in *input.State) {
	in.Bind(actionOrder, input.MouseRight)
	in.BindVector(actionSteer, input.Arrows, input.LeftStick)
	in.Bind(actionStrike, input.KeyA, input.PadA)
	in.Bind(actionDrink, input.KeyF, input.PadLeftBumper)
	in.Bind(actionPause, input.KeyEscape, input.PadStart)

	in.Bind(skills[bolt].name, input.KeyQ, input.PadX)
	in.Bind(skills[slam].name, input.KeyW, input.PadY)
	in.Bind(skills[dash].name, input.KeyE, input.PadB)
	in.Bind(skills[guard].name, input.KeyR, input.PadRightBumper)

	in.Bind(recipes[sword].name, input.Key1, input.PadLeft)
	in.Bind(recipes[armor].name, input.Key2, input.PadUp)
	in.Bind(recipes[potion].name, input.Key3, input.PadRight)
}

// device is a resource that tells what the player has used last.
type device struct {
	// pad decides which names the HUD shows.
	pad bool
	// pointer is whether skills go to the pointer. It ends when the player steers by keys or takes up a pad.
	pointer bool
}

func deviceOf(s *facade.Scene) *device { return ecs.Resource[device](s.World()) }

func (d *device) update(in *input.State) {
	for key := input.KeyNone + 1; key <= input.PadRightStickRight; key++ {
		if in.JustPressed(key) {
			d.pad = key >= input.PadA
		}
	}
	switch {
	case in.MouseDelta() != mgl32.Vec2{}, in.Action(actionOrder).Held(), in.Action(actionOrder).JustPressed():
		d.pointer = true
	case d.pad, in.Action(actionSteer).Held():
		d.pointer = false
	}
}

// labelOf returns what the HUD calls an action's key or button.
func (d *device) labelOf(in *input.State, action string) string {
	keys := in.Bindings(action)
	if d.pad {
		return padLabels[keys[len(keys)-1]]
	}
	return in.Label(keys[0])
}
