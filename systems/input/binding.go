package input

import (
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/facet/facet/internal/format/naming"
)

// The limits of bindings.
const (
	MaxActions    = 128
	maxActionName = 64 // bytes
	maxBoundKeys  = 16 // for each way of an action
)

// Binding is an action's keys.
type Binding struct {
	Name string
	// Ways has one list for a button; negative and positive for an axis; and up, left, down and right for a vector.
	Ways [][]Key
}

// Equal reports whether two bindings have the same name, and the same keys in the same order.
func (b Binding) Equal(other Binding) bool {
	return b.Name == other.Name && slices.EqualFunc(b.Ways, other.Ways, slices.Equal)
}

// Check returns an error for a binding that no State would take.
func (b Binding) Check() error {
	if b.Name == "" || len(b.Name) > maxActionName || !utf8.ValidString(b.Name) {
		return fmt.Errorf("the action name %.70q is not 1 to %d bytes of UTF-8", b.Name, maxActionName)
	}
	if n := len(b.Ways); n != 1 && n != 2 && n != 4 {
		return fmt.Errorf("the action %q has %d lists of keys, and should have 1, 2 or 4", b.Name, n)
	}
	for _, keys := range b.Ways {
		if len(keys) > maxBoundKeys {
			return fmt.Errorf("the action %q has %d keys in one list, and the limit is %d", b.Name, len(keys), maxBoundKeys)
		}
		if i := slices.IndexFunc(keys, func(key Key) bool { return key >= keyCount }); i >= 0 {
			return fmt.Errorf("the action %q has %d, which is not a key; use a constant such as input.KeyW", b.Name, keys[i])
		}
	}
	return nil
}

// actionTable never changes: binding makes a new one. So a snapshot rewinds bindings by keeping the pointer.
type actionTable struct {
	bindings []Binding // an action keeps its index, which is its slot
	keys     [][]Key   // for each action, the keys of all its ways
	index    map[string]int
}

// OutsideSnapshots keeps a table from being copied, and a player's choice of keys out of the hash.
func (*actionTable) OutsideSnapshots() {}

var noActions actionTable

func (s *State) table() *actionTable {
	if s.actions == nil {
		return &noActions
	}
	return s.actions
}

// Bind makes an action that any of the keys holds down, or replaces the keys of one. It shows from the next frame.
func (s *State) Bind(name string, keys ...Key) { s.mustBind("Bind", Binding{name, [][]Key{keys}}) }

// BindAxis is Bind for an action whose Value runs from -1 to 1.
func (s *State) BindAxis(name string, pairs ...Pair) {
	ways := make([][]Key, 2)
	for _, pair := range pairs {
		ways[0] = append(ways[0], pair.Negative)
		ways[1] = append(ways[1], pair.Positive)
	}
	s.mustBind("BindAxis", Binding{name, ways})
}

// BindVector is Bind for an action that has a Vector, as in BindVector("move", input.WASD, input.LeftStick).
func (s *State) BindVector(name string, sources ...FourWay) {
	ways := make([][]Key, 4)
	for _, source := range sources {
		d := source.directions()
		for i, key := range [...]Key{d.Up, d.Left, d.Down, d.Right} {
			ways[i] = append(ways[i], key)
		}
	}
	s.mustBind("BindVector", Binding{name, ways})
}

// SetBinding is Bind for any kind of action, with an error in place of a panic. It copies the keys and drops KeyNone.
func (s *State) SetBinding(b Binding) error {
	old := s.table()
	i, known := old.index[b.Name]
	if known && b.Equal(old.bindings[i]) {
		return nil
	}
	if err := b.Check(); err != nil {
		return err
	}
	if !known && len(old.bindings) == MaxActions {
		return fmt.Errorf("the action %q is one more than the limit of %d", b.Name, MaxActions)
	}

	t := &actionTable{bindings: slices.Clone(old.bindings), keys: slices.Clone(old.keys), index: old.index}
	if !known {
		i = len(t.bindings)
		t.bindings = append(t.bindings, Binding{})
		t.keys = append(t.keys, nil)
		t.index = map[string]int{b.Name: i}
		maps.Copy(t.index, old.index)
	}
	ways := make([][]Key, len(b.Ways))
	for way, keys := range b.Ways {
		bound := slices.DeleteFunc(slices.Clone(keys), func(key Key) bool { return key == KeyNone })
		ways[way] = slices.Clip(bound)
	}
	t.bindings[i] = Binding{Name: b.Name, Ways: ways}
	t.keys[i] = interleave(ways)
	s.actions = t
	return nil
}

// Bindings returns an action's keys, for reading only. Those of an axis or a vector come a set at a time: W, A, S, D, Up, ...
func (s *State) Bindings(name string) []Key { return s.table().keys[s.find("Bindings", name)] }

// AllBindings returns every action, in the order they were first bound, for reading only. Later changes do not show in it.
func (s *State) AllBindings() []Binding { return slices.Clip(s.table().bindings) }

func (s *State) mustBind(call string, b Binding) {
	if err := s.SetBinding(b); err != nil {
		panic(fmt.Sprintf("input: %s: %v", call, err))
	}
}

func (s *State) find(call, name string) int {
	i, known := s.table().index[name]
	if !known {
		panic(fmt.Sprintf("input: %s: Bind has made no action %q%s", call, name, naming.Choices(name, s.table().names())))
	}
	return i
}

func (t *actionTable) names() (names []string) {
	for _, b := range t.bindings {
		names = append(names, b.Name)
	}
	return names
}

// interleave returns the first key of each way, then the second of each, and so on.
func interleave(ways [][]Key) (all []Key) {
	for i := range maxBoundKeys {
		for _, keys := range ways {
			if i < len(keys) {
				all = append(all, keys[i])
			}
		}
	}
	return slices.Clip(all)
}
