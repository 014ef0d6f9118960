package arena

import "github.com/facet/facet/systems/input"

const (
	actionOrder  = "move or attack"
	actionStrike = "attack the nearest"
	actionDrink  = "drink"
	actionPause  = "pause"
)

const controlsText = `Right-click: move or attack
A: attack the nearest
Q W E R: skills, at the pointer
F: drink a potion
1 2 3: craft
Esc: pause and save
F3: statistics`

// bindActions gives each action its key first, which is the one that the HUD shows and the bot presses.
func bindActions(in *input.State) {
	in.Bind(actionOrder, input.MouseRight)
	in.Bind(actionStrike, input.KeyA, input.PadA)
	in.Bind(actionDrink, input.KeyF, input.PadLeftBumper)
	in.Bind(actionPause, input.KeyEscape, input.PadStart)
	for i, keys := range [skillCount][]input.Key{{input.KeyQ, input.PadX}, {input.KeyW, input.PadY}, {input.KeyE, input.PadB}, {input.KeyR, input.PadRightBumper}} {
		in.Bind(skills[i].name, keys...)
	}
	for i, keys := range [recipeCount][]input.Key{{input.Key1, input.PadLeft}, {input.Key2, input.PadUp}, {input.Key3, input.PadRight}} {
		in.Bind(recipes[i].name, keys...)
	}
}
