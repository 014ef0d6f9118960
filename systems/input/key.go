package input

// Key is a key of the keyboard, or a button of the mouse or a gamepad. Keys are named for their place on
// a US keyboard, so KeyW, KeyA, KeyS and KeyD make the same shape in every layout.
type Key uint8

// The keys. Letters, digits, function keys and keypad digits each run in order.
const (
	KeyNone Key = iota
	KeyA
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
	Key0
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyKeypad0
	KeyKeypad1
	KeyKeypad2
	KeyKeypad3
	KeyKeypad4
	KeyKeypad5
	KeyKeypad6
	KeyKeypad7
	KeyKeypad8
	KeyKeypad9
	KeySpace
	KeyEnter
	KeyEscape
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyHome
	KeyEnd
	KeyPageUp
	KeyPageDown
	KeyLeft
	KeyRight
	KeyUp
	KeyDown
	KeyLeftShift
	KeyRightShift
	KeyLeftControl
	KeyRightControl
	KeyLeftAlt
	KeyRightAlt
	KeyLeftSuper
	KeyRightSuper
	KeyCapsLock
	KeyPause
	KeyMinus
	KeyEqual
	KeyLeftBracket
	KeyRightBracket
	KeyBackslash
	KeySemicolon
	KeyApostrophe
	KeyGrave
	KeyComma
	KeyPeriod
	KeySlash
	KeyKeypadDecimal
	KeyKeypadDivide
	KeyKeypadMultiply
	KeyKeypadSubtract
	KeyKeypadAdd
	KeyKeypadEnter
	MouseLeft
	MouseRight
	MouseMiddle
	MouseBack
	MouseForward

	// A gamepad's keys are named for their place on an Xbox pad. They stand for any pad; On picks one.
	PadA
	PadB
	PadX
	PadY
	PadStart
	PadBack
	PadLeftBumper
	PadRightBumper
	PadUp
	PadLeft
	PadDown
	PadRight
	PadLeftStickClick
	PadRightStickClick
	PadLeftTrigger
	PadRightTrigger
	PadLeftStickUp
	PadLeftStickLeft
	PadLeftStickDown
	PadLeftStickRight
	PadRightStickUp
	PadRightStickLeft
	PadRightStickDown
	PadRightStickRight
)

const (
	// keysPerPad is the length of the run from PadA on. The keys of each numbered pad follow it in a run of their own.
	keysPerPad = PadRightStickRight + 1 - PadA
	keyCount   = PadA + (1+MaxPads)*keysPerPad
)

// KeyCount is one more than the last key. It grows from release to release, so save a key by its name.
const KeyCount = int(keyCount)
