package input

import "github.com/facet/facet/internal/format/plaintext"

// MaxTypedText is the most bytes of typed text that one step sees.
const MaxTypedText = 4096

// TypedText returns what was typed since the last step, in order. Keys such as Enter and Backspace type nothing; see Repeated.
func (s *State) TypedText() string { return s.view().typing.text }

// Type feeds in typed text. Invalid UTF-8 and control characters are dropped, and so is what passes MaxTypedText in one frame.
func (s *State) Type(text string) { s.typing.addText(text) }

// Repeated reports whether the key went down since the last step, or the system repeated it because it is held.
func (s *State) Repeated(key Key) bool { return s.view().repeated(slotOf(key)) }

// Repeat feeds in a repeat of a held key. A key that is up is ignored.
func (s *State) Repeat(key Key) {
	fed := fedKey(key)
	if s.down[fed] {
		s.typing.repeats.set(slot(fed), true)
		s.typing.repeats.set(slot(key.On(AnyPad)), true)
	}
}

// typing is the text and the repeats of some span of time.
type typing struct {
	text    string
	repeats slotSet
}

func (t *typing) addText(text string) {
	if text != "" {
		t.text += plaintext.Line(text, MaxTypedText-len(t.text))
	}
}

func (t *typing) add(other *typing) {
	t.addText(other.text)
	for at := range other.repeats.all() {
		t.repeats.set(at, true)
	}
}
