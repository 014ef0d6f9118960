//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/facet/facet/systems/input"
)

// keyOf returns input.KeyNone for a key that has no name there.
func keyOf(key glfw.Key) input.Key {
	for _, run := range keyRanges {
		if run.first <= key && key <= run.last {
			return run.start + input.Key(key-run.first)
		}
	}
	return singleKeys[key]
}

// keyRanges are keys that both packages number in a row.
var keyRanges = []struct {
	first, last glfw.Key
	start       input.Key
}{
	{glfw.KeyA, glfw.KeyZ, input.KeyA},
	{glfw.Key0, glfw.Key9, input.Key0},
	{glfw.KeyF1, glfw.KeyF12, input.KeyF1},
	{glfw.KeyKP0, glfw.KeyKP9, input.KeyKeypad0},
}

var singleKeys = map[glfw.Key]input.Key{
	glfw.KeySpace:        input.KeySpace,
	glfw.KeyEnter:        input.KeyEnter,
	glfw.KeyEscape:       input.KeyEscape,
	glfw.KeyTab:          input.KeyTab,
	glfw.KeyBackspace:    input.KeyBackspace,
	glfw.KeyInsert:       input.KeyInsert,
	glfw.KeyDelete:       input.KeyDelete,
	glfw.KeyHome:         input.KeyHome,
	glfw.KeyEnd:          input.KeyEnd,
	glfw.KeyPageUp:       input.KeyPageUp,
	glfw.KeyPageDown:     input.KeyPageDown,
	glfw.KeyLeft:         input.KeyLeft,
	glfw.KeyRight:        input.KeyRight,
	glfw.KeyUp:           input.KeyUp,
	glfw.KeyDown:         input.KeyDown,
	glfw.KeyLeftShift:    input.KeyLeftShift,
	glfw.KeyRightShift:   input.KeyRightShift,
	glfw.KeyLeftControl:  input.KeyLeftControl,
	glfw.KeyRightControl: input.KeyRightControl,
	glfw.KeyLeftAlt:      input.KeyLeftAlt,
	glfw.KeyRightAlt:     input.KeyRightAlt,
	glfw.KeyLeftSuper:    input.KeyLeftSuper,
	glfw.KeyRightSuper:   input.KeyRightSuper,
	glfw.KeyCapsLock:     input.KeyCapsLock,
	glfw.KeyPause:        input.KeyPause,
	glfw.KeyMinus:        input.KeyMinus,
	glfw.KeyEqual:        input.KeyEqual,
	glfw.KeyLeftBracket:  input.KeyLeftBracket,
	glfw.KeyRightBracket: input.KeyRightBracket,
	glfw.KeyBackslash:    input.KeyBackslash,
	glfw.KeySemicolon:    input.KeySemicolon,
	glfw.KeyApostrophe:   input.KeyApostrophe,
	glfw.KeyGraveAccent:  input.KeyGrave,
	glfw.KeyComma:        input.KeyComma,
	glfw.KeyPeriod:       input.KeyPeriod,
	glfw.KeySlash:        input.KeySlash,
	glfw.KeyKPDecimal:    input.KeyKeypadDecimal,
	glfw.KeyKPDivide:     input.KeyKeypadDivide,
	glfw.KeyKPMultiply:   input.KeyKeypadMultiply,
	glfw.KeyKPSubtract:   input.KeyKeypadSubtract,
	glfw.KeyKPAdd:        input.KeyKeypadAdd,
	glfw.KeyKPEnter:      input.KeyKeypadEnter,
}

var mouseButtons = map[glfw.MouseButton]input.Key{
	glfw.MouseButtonLeft:   input.MouseLeft,
	glfw.MouseButtonRight:  input.MouseRight,
	glfw.MouseButtonMiddle: input.MouseMiddle,
	glfw.MouseButton4:      input.MouseBack,
	glfw.MouseButton5:      input.MouseForward,
}
