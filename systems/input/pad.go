package input

import "fmt"

// Pad tells gamepads apart. One keeps its number while it is plugged in, and a new one gets the lowest that is free.
type Pad uint8

// The pads. AnyPad reads all of them as one, and what is fed to it goes to Pad1.
const (
	AnyPad Pad = iota
	Pad1
	Pad2
	Pad3
	Pad4
)

// MaxPads is how many gamepads can be in use at once.
const MaxPads = 4

func (p Pad) String() string {
	if p == AnyPad {
		return "AnyPad"
	}
	return fmt.Sprintf("Pad%d", uint8(p))
}

// span returns the indices of the pads that p reads. The first is the one that it feeds.
func (p Pad) span() (first, end int) {
	switch {
	case p > MaxPads:
		panic(fmt.Sprintf("input: there is no %v; use input.Pad1 to input.Pad%d, or input.AnyPad", p, MaxPads))
	case p == AnyPad:
		return 0, MaxPads
	}
	return int(p) - 1, int(p)
}

// On returns the same key on one pad, such as PadA.On(Pad2). A key that is not a gamepad's stays as it is.
func (k Key) On(pad Pad) Key {
	checkKey(k)
	pad.span() // panics if there is no such pad
	if k < PadA {
		return k
	}
	return PadA + (k-PadA)%keysPerPad + Key(pad)*keysPerPad
}

// Pad returns the pad that a key is on, and false for a key of the keyboard or the mouse.
func (k Key) Pad() (Pad, bool) {
	checkKey(k)
	if k < PadA {
		return AnyPad, false
	}
	return Pad((k - PadA) / keysPerPad), true
}

// Connected reports whether a pad is plugged in.
func (s *State) Connected(pad Pad) bool {
	first, end := pad.span()
	for i := first; i < end; i++ {
		if s.sampledPads[i].Connected[0] != 0 {
			return true
		}
	}
	return false
}

// SetConnected feeds in a pad being plugged in, or unplugged, which releases all of it.
// A pad that is fed keys or sticks works without it.
func (s *State) SetConnected(pad Pad, connected bool) {
	i, _ := pad.span()
	s.pads[i].Connected[0] = 1
	if !connected {
		s.pads[i].Connected[0] = 0
		s.ReleasePad(pad)
	}
}

// ReleasePad releases a pad's buttons, and lets go of its sticks and triggers.
func (s *State) ReleasePad(pad Pad) {
	i, _ := pad.span()
	s.pads[i] = FedPad{Connected: s.pads[i].Connected}
	for key := PadA; key < PadA+keysPerPad; key++ {
		s.feedPadKey(key.On(pad), false)
	}
}

// feedPadKey keeps the key of any pad down while it is down on one of them.
func (s *State) feedPadKey(key Key, down bool) {
	s.flip(fedKey(key), down)
	for pad := Pad1; pad <= MaxPads; pad++ {
		down = down || s.down[key.On(pad)]
	}
	s.flip(key.On(AnyPad), down)
}

// fedKey returns the key that a feed changes: its own pad's, or Pad1's for a key of any pad.
func fedKey(key Key) Key {
	pad, _ := key.Pad()
	return key.On(max(pad, Pad1))
}
