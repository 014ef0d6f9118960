package dungeon

import (
	"fmt"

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
func keyOf(in *input.State, action string) string { return in.Label(in.Bindings(action)[0]) }

func useKey(in *input.State) string {
	if in.Connected(input.Pad1) {
		return keyOf(in, actionUse) + " or (A)"
	}
	return keyOf(in, actionUse)
}

func controlsText(in *input.State) string {
	move := in.Label(input.KeyW) + in.Label(input.KeyA) + in.Label(input.KeyS) + in.Label(input.KeyD)
	text := fmt.Sprintf("%s: run   Mouse: look   Click: attack   %s: open   %s: drink   %s: inventory   Esc: pause",
		move, keyOf(in, actionUse), keyOf(in, actionDrink), keyOf(in, actionInventory))
	if in.Connected(input.Pad1) {
		text += "\nSticks: run and look   (X): attack   (A): open   Left bumper: drink   (Y): inventory   Start: pause"
	}
	return text
}
