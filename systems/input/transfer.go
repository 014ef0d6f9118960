package input

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/plaintext"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/internal/values/wire"
)

func init() {
	wire.Add(wire.Standard, storeActions, restoreActions)
	wire.Omit[*machine]()
}

// storedActions is an actionTable in a written state. The names of its fields are part of that format.
type storedActions struct{ Bindings []Binding }

func storeActions(t *actionTable) (storedActions, error) { return storedActions{t.bindings}, nil }

func restoreActions(stored storedActions) (*actionTable, error) {
	s := State{actions: &noActions}
	for _, b := range stored.Bindings {
		if _, known := s.actions.index[b.Name]; known {
			return nil, fmt.Errorf("the action %q is bound twice", b.Name)
		}
		if err := s.SetBinding(b); err != nil {
			return nil, err
		}
	}
	return s.actions, nil
}

// takePartInTransfer has WriteState and ReadState check the State, and leave the world with its own machine.
func takePartInTransfer(w *ecs.World) {
	rows.Open(w).AddPart(rows.Part{
		Check: func(world any) error {
			s := ecs.Resource[State](world.(*ecs.World))
			if s == nil {
				return nil
			}
			if err := s.check(); err != nil {
				return fmt.Errorf("the input: %w", err)
			}
			return nil
		},
		Complete: func(world any) {
			if s := ecs.Resource[State](world.(*ecs.World)); s != nil {
				s.machine = Of(w).ownMachine()
			}
		},
	})
}

// check leaves positions, sizes and counts alone, since SetFed takes any.
func (s *State) check() error {
	if s.cursor > CursorLocked {
		return fmt.Errorf("the cursor's mode %d is unknown", s.cursor)
	}
	if s.flipped != slotsWithFlips(s.flips[:]) {
		return errors.New("the keys that are marked as moved are not those that have moved")
	}
	for _, v := range [...]*view{&s.frame, &s.fixed, &s.uncaptured} {
		if v.waiting != slotsWithFlips(v.pending[:]) {
			return errors.New("the keys that are marked as waiting are not those that wait")
		}
		if err := cmp.Or(v.typing.check(), v.pendingTyping.check()); err != nil {
			return err
		}
	}
	return s.typing.check()
}

func slotsWithFlips(flips []uint32) (slots slotSet) {
	for at, count := range flips {
		slots.set(slot(at), count > 0)
	}
	return slots
}

func (t *typing) check() error {
	if t.text != plaintext.Line(t.text, MaxTypedText) {
		return fmt.Errorf("the typed text is not one plain line of at most %d bytes", MaxTypedText)
	}
	for at := range t.repeats.all() {
		if int(at) >= KeyCount {
			return fmt.Errorf("%d is repeated, and is not a key", at)
		}
	}
	return nil
}
