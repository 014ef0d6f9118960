package input

import (
	"cmp"
	"fmt"

	"github.com/facet/facet/internal/format/plaintext"
)

const maxLabel = 32 // bytes

// punctuation has the labels of a US keyboard that are not the keys' names.
var punctuation = [MouseLeft]string{
	KeyMinus: "-", KeyEqual: "=", KeyLeftBracket: "[", KeyRightBracket: "]", KeyBackslash: `\`, KeySemicolon: ";",
	KeyApostrophe: "'", KeyGrave: "`", KeyComma: ",", KeyPeriod: ".", KeySlash: "/",
}

// Label returns what to call a key in a prompt. It follows the keyboard's layout, so KeyW is "Z" on a French keyboard.
// Until a window's first Poll the layout is the US one. A key that types no character has its String.
func (s *State) Label(key Key) string {
	checkKey(key)
	if !key.onKeyboard() {
		return key.String()
	}
	return cmp.Or(s.ownMachine().labels[key], punctuation[key], key.String())
}

// SetLabel feeds in the label of a key of the keyboard, which shows at once. It is cleaned as typed text is, and cut to 32 bytes.
// An empty one gives the key its US label.
func (s *State) SetLabel(key Key, label string) {
	if key == KeyNone || !key.onKeyboard() {
		panic(fmt.Sprintf("input: SetLabel: %v is not on the keyboard; give a key such as input.KeyW", key))
	}
	labels := &s.ownMachine().labels
	if label != labels[key] {
		labels[key] = plaintext.Line(label, maxLabel)
	}
}

func (k Key) onKeyboard() bool { return k < MouseLeft }
