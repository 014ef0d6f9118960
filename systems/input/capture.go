package input

import "slices"

// CaptureKeyboard keeps the keyboard from the game, as a text field that has the focus must. The mouse and the pads are not affected.
//
// From the call that turns it on, keys, actions and TypedText show nothing of the keyboard, but for one JustReleased
// of what was held, in the next step. A key that is down when it ends stays hidden until it is pressed again.
func (s *State) CaptureKeyboard(on bool) {
	if on && !s.captured {
		s.withdrawKeyboard()
	}
	s.captured = on
}

// KeyboardCaptured reports what CaptureKeyboard has set.
func (s *State) KeyboardCaptured() bool { return s.captured }

// Uncaptured is the input as the frame would see it with no capture. It does so in fixed steps too.
type Uncaptured struct{ view *view }

// Uncaptured returns the view through which whoever has captured the keyboard reads it. It may be kept.
func (s *State) Uncaptured() Uncaptured { return Uncaptured{&s.uncaptured} }

// Held is State.Held with no capture.
func (u Uncaptured) Held(key Key) bool { return u.view.held(slotOf(key)) }

// JustPressed is State.JustPressed with no capture.
func (u Uncaptured) JustPressed(key Key) bool { return u.view.pressed.has(slotOf(key)) }

// JustReleased is State.JustReleased with no capture.
func (u Uncaptured) JustReleased(key Key) bool { return u.view.released.has(slotOf(key)) }

// Repeated is State.Repeated with no capture.
func (u Uncaptured) Repeated(key Key) bool { return u.view.repeated(slotOf(key)) }

// TypedText is State.TypedText with no capture.
func (u Uncaptured) TypedText() string { return u.view.typing.text }

// withdrawKeyboard takes back what frames and fixed steps have been handed of the keyboard.
func (s *State) withdrawKeyboard() {
	for key := range MouseLeft {
		s.hidden.set(slot(key), s.uncaptured.endsDown(slot(key)))
		s.withdraw(slot(key))
	}
	for i, keys := range s.table().keys {
		if !slices.ContainsFunc(keys, s.inUse) {
			s.withdraw(actionSlot(i))
			s.actionsDown.set(actionSlot(i), false)
		}
	}
	for _, v := range [...]*view{&s.frame, &s.fixed} {
		v.typing.text = ""
		v.pendingTyping.text = ""
	}
	// An action that the mouse or a pad has only tapped must still come up.
	s.actionsStale = true
}

// inUse reports whether a step sees the key down, or has yet to see it move.
func (s *State) inUse(key Key) bool {
	at := slot(key)
	return s.frame.held(at) || s.frame.waiting.has(at) || s.fixed.waiting.has(at)
}

func (s *State) withdraw(at slot) {
	for _, v := range [...]*view{&s.frame, &s.fixed} {
		if v.down.has(at) {
			v.withdrawn.set(at, true)
		}
		v.down.set(at, false)
		v.pressed.set(at, false)
		v.setPending(at, 0)
		v.typing.repeats.set(at, false)
		v.pendingTyping.repeats.set(at, false)
	}
}

// hideFlips takes from a key's fed flips those that the game must not see.
func (s *State) hideFlips(key Key) {
	switch {
	case s.captured && key.onKeyboard():
		s.flips[key] = 0
		s.hidden.set(slot(key), s.down[key])
	case s.hidden.has(slot(key)):
		s.flips[key]-- // The first flip is the release of a press that the game never saw.
		s.hidden.set(slot(key), false)
	}
}

// hideTyping takes from the fed text and repeats what the game must not see.
func (s *State) hideTyping() {
	if s.captured {
		s.typing.text = ""
	}
	for at := range s.typing.repeats.all() {
		if s.hidden.has(at) || (s.captured && Key(at).onKeyboard()) {
			s.typing.repeats.set(at, false)
		}
	}
}
