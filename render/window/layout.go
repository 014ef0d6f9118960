//go:build cgo

package window

/*
#include <string.h>
// The binding's GetKeyName allocates on each call, so the function that it wraps is called directly.
const char *glfwGetKeyName(int key, int scancode);
*/
import "C"

import (
	"strings"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/facet/facet/systems/input"
)

// layoutInterval is the number of frames between two looks at the layout. GLFW does not tell when it changes.
const layoutInterval = 30

// layout feeds an input.State the labels of the keys for letters and punctuation.
// The row of digits keeps its own: a French keyboard types "&" there, but its players call that key 1.
type layout struct {
	names    [glfw.KeyGraveAccent + 1]string // as last fed
	fed      *input.State
	nextLook int // in this many frames
}

func (l *layout) poll(state *input.State) {
	l.nextLook--
	if l.nextLook > 0 && state == l.fed {
		return
	}
	for key := glfw.KeyApostrophe; key <= glfw.KeyGraveAccent; key++ {
		isDigit := glfw.Key0 <= key && key <= glfw.Key9
		if isDigit || keyOf(key) == input.KeyNone {
			continue
		}
		name := keyName(key)
		if name != l.names[key] || state != l.fed {
			l.names[key] = strings.Clone(name)
			state.SetLabel(keyOf(key), strings.ToUpper(l.names[key]))
		}
	}
	l.fed = state
	l.nextLook = layoutInterval
}

// keyName returns the character that a key types, or "". The string is in GLFW's memory, and lasts until the next call.
func keyName(key glfw.Key) string {
	if glfw.GetKeyScancode(key) < 0 {
		return "" // The keyboard lacks the key, and asking for its name would be an error.
	}
	name := C.glfwGetKeyName(C.int(key), 0)
	if name == nil {
		return ""
	}
	return unsafe.String((*byte)(unsafe.Pointer(name)), C.strlen(name))
}
