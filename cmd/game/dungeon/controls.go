package dungeon

import (
	"fmt"
	"slices"
	"strings"

	"github.com/facet/facet/systems/input"
)

const (
	actionMove      = "move"
	actionLook      = "look"
	actionAttack    = "attack"
	actionUse       = "use"
	actionDrink     = "drink"
	actionInventory = "inventory"
	actionPause     = "pause"
)

// BindActions gives each action its keys. The first is the one that the HUD shows and the bot presses.
func BindActions(in *input.State) {
	in.BindVector(actionMove, input.WASD, input.LeftStick)
	in.BindVector(actionLook, input.Arrows, input.RightStick)
	in.Bind(actionAttack, input.MouseLeft, input.KeySpace, input.PadX, input.PadRightTrigger)
	in.Bind(actionUse, input.KeyE, input.PadA)
	in.Bind(actionDrink, input.KeyF, input.PadLeftBumper)
	in.Bind(actionInventory, input.KeyI, input.PadY)
	in.Bind(actionPause, input.KeyEscape, input.PadStart)
}

// keyOf returns what the player's keyboard has printed on an action's key.
// For an action with several ways, it joins the first key of each.
func keyOf(in *input.State, action string) (label string) {
	all := in.AllBindings()
	binding := all[slices.IndexFunc(all, func(b input.Binding) bool { return b.Name == action })]
	for _, keys := range binding.Ways {
		if len(keys) > 0 { // The player's file may have left a way with none.
			label += in.Label(keys[0])
		}
	}
	return strings.Replace(label, "MouseLeft", "Click", 1)
}

func useKey(in *input.State) string {
	if in.Connected(input.Pad1) {
		return keyOf(in, actionUse) + " or (A)"
	}
	return keyOf(in, actionUse)
}

func controlsText(in *input.State) string {
	text := fmt.Sprintf("%s: run   Mouse: look   %s: attack   %s: open   %s: drink   %s: inventory   Esc: pause",
		keyOf(in, actionMove), keyOf(in, actionAttack), keyOf(in, actionUse), keyOf(in, actionDrink), keyOf(in, actionInventory))
	if in.Connected(input.Pad1) {
		text += "\nSticks: run and look   (X): attack   (A): open   Left bumper: drink   (Y): inventory   Start: pause"
	}
	return text
}
