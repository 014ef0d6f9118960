package arena

import "github.com/facet/facet/systems/input"

const (
	actionOrder  = "move or attack"
	actionStrike = "attack the nearest"
	actionDrink  = "drink"
	actionPause  = "pause"
)

// controlsFormat takes the keys for the nearest enemy, the skills and the potion.
const controlsFormat = `Right-click: move or attack
%s: attack the nearest
%s: skills, at the pointer
%s: drink a potion
1 2 3: craft
Esc: pause and save
F3: statistics`

// bindActions gives each action its key first, which is the one that the HUD shows and the bot presses.
func bindActions(in *input.State) {
	in.Bind(actionOrder, input.MouseRight)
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
