package input

import (
	"fmt"
	"strings"
)

// keyNames are written to files, so a name never changes.
var keyNames = withNumberedPads([keyCount]string{
	KeyNone: "None",
	KeyA:    "A", KeyB: "B", KeyC: "C", KeyD: "D", KeyE: "E", KeyF: "F", KeyG: "G", KeyH: "H", KeyI: "I", KeyJ: "J", KeyK: "K",
	KeyL: "L", KeyM: "M", KeyN: "N", KeyO: "O", KeyP: "P", KeyQ: "Q", KeyR: "R", KeyS: "S", KeyT: "T", KeyU: "U", KeyV: "V",
	KeyW: "W", KeyX: "X", KeyY: "Y", KeyZ: "Z",
	Key0: "0", Key1: "1", Key2: "2", Key3: "3", Key4: "4", Key5: "5", Key6: "6", Key7: "7", Key8: "8", Key9: "9",
	KeyF1: "F1", KeyF2: "F2", KeyF3: "F3", KeyF4: "F4", KeyF5: "F5", KeyF6: "F6", KeyF7: "F7", KeyF8: "F8", KeyF9: "F9",
	KeyF10: "F10", KeyF11: "F11", KeyF12: "F12",
	KeyKeypad0: "Keypad0", KeyKeypad1: "Keypad1", KeyKeypad2: "Keypad2", KeyKeypad3: "Keypad3", KeyKeypad4: "Keypad4",
	KeyKeypad5: "Keypad5", KeyKeypad6: "Keypad6", KeyKeypad7: "Keypad7", KeyKeypad8: "Keypad8", KeyKeypad9: "Keypad9",
	KeySpace: "Space", KeyEnter: "Enter", KeyEscape: "Escape", KeyTab: "Tab", KeyBackspace: "Backspace", KeyInsert: "Insert",
	KeyDelete: "Delete", KeyHome: "Home", KeyEnd: "End", KeyPageUp: "PageUp", KeyPageDown: "PageDown", KeyLeft: "Left",
	KeyRight: "Right", KeyUp: "Up", KeyDown: "Down", KeyLeftShift: "LeftShift", KeyRightShift: "RightShift",
	KeyLeftControl: "LeftControl", KeyRightControl: "RightControl", KeyLeftAlt: "LeftAlt", KeyRightAlt: "RightAlt",
	KeyLeftSuper: "LeftSuper", KeyRightSuper: "RightSuper", KeyCapsLock: "CapsLock", KeyPause: "Pause", KeyMinus: "Minus",
	KeyEqual: "Equal", KeyLeftBracket: "LeftBracket", KeyRightBracket: "RightBracket", KeyBackslash: "Backslash",
	KeySemicolon: "Semicolon", KeyApostrophe: "Apostrophe", KeyGrave: "Grave", KeyComma: "Comma", KeyPeriod: "Period",
	KeySlash: "Slash", KeyKeypadDecimal: "KeypadDecimal", KeyKeypadDivide: "KeypadDivide", KeyKeypadMultiply: "KeypadMultiply",
	KeyKeypadSubtract: "KeypadSubtract", KeyKeypadAdd: "KeypadAdd", KeyKeypadEnter: "KeypadEnter",
	MouseLeft: "MouseLeft", MouseRight: "MouseRight", MouseMiddle: "MouseMiddle", MouseBack: "MouseBack",
	MouseForward: "MouseForward",
	PadA:         "PadA", PadB: "PadB", PadX: "PadX", PadY: "PadY",
	PadStart: "PadStart", PadBack: "PadBack", PadLeftBumper: "PadLeftBumper", PadRightBumper: "PadRightBumper",
	PadUp: "PadUp", PadLeft: "PadLeft", PadDown: "PadDown", PadRight: "PadRight",
	PadLeftStickClick: "PadLeftStickClick", PadRightStickClick: "PadRightStickClick",
	PadLeftTrigger: "PadLeftTrigger", PadRightTrigger: "PadRightTrigger",
	PadLeftStickUp: "PadLeftStickUp", PadLeftStickLeft: "PadLeftStickLeft",
	PadLeftStickDown: "PadLeftStickDown", PadLeftStickRight: "PadLeftStickRight",
	PadRightStickUp: "PadRightStickUp", PadRightStickLeft: "PadRightStickLeft",
	PadRightStickDown: "PadRightStickDown", PadRightStickRight: "PadRightStickRight",
})

func withNumberedPads(names [keyCount]string) [keyCount]string {
	for pad := Pad1; pad <= MaxPads; pad++ {
		for key := PadA; key < PadA+keysPerPad; key++ {
			names[key+Key(pad)*keysPerPad] = pad.String() + strings.TrimPrefix(names[key], "Pad")
		}
	}
	return names
}

// String returns the constant's name without "Key", such as "W", "Space" or "MouseLeft". PadA.On(Pad2) is "Pad2A".
func (k Key) String() string {
	if k >= keyCount {
		return fmt.Sprintf("Key(%d)", uint8(k))
	}
	return keyNames[k]
}

// KeyNamed returns the key whose String is name in any letter case, or KeyNone.
func KeyNamed(name string) Key {
	for key, known := range &keyNames {
		if strings.EqualFold(name, known) {
			return Key(key)
		}
	}
	return KeyNone
}
