package chrome

import "github.com/facet/facet/systems/input"

// Control reports whether Control, or a Mac's Command, is held.
func Control(keys *input.State) bool {
	return either(keys, input.KeyLeftControl, input.KeyRightControl) || either(keys, input.KeyLeftSuper, input.KeyRightSuper)
}

// Shift reports whether either Shift is held.
func Shift(keys *input.State) bool { return either(keys, input.KeyLeftShift, input.KeyRightShift) }

// Alt reports whether either Alt is held.
func Alt(keys *input.State) bool { return either(keys, input.KeyLeftAlt, input.KeyRightAlt) }

// either counts a key that has just come up, since a slow frame may have both a shortcut's letter and the release of its modifier.
func either(keys *input.State, left, right input.Key) bool {
	return keys.Held(left) || keys.Held(right) || keys.JustReleased(left) || keys.JustReleased(right)
}
