package wire

import (
	"iter"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/values/plan"
)

// Types has the types that a message may name. A pointer to one of them, and a slice of them, are known too.
type Types struct {
	byName  map[string]reflect.Type // A name that several have leads to nil.
	written map[reflect.Type]string
	added   []reflect.Type
	// standalone has those that may be a component, a resource or an event.
	standalone map[reflect.Type]bool
}

// NewTypes returns those that every program knows.
func NewTypes() *Types {
	types := &Types{byName: map[string]reflect.Type{}, written: map[reflect.Type]string{}, standalone: map[reflect.Type]bool{}}
	for _, value := range [...]any{
		false, "", 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0), 0.0,
		[]any{}, map[string]any{}, time.Duration(0), time.Time{}, rand.PCG{}, mgl32.Vec2{}, mgl32.Vec3{}, mgl32.Vec4{}, mgl32.Quat{},
	} {
		types.AddHeld(reflect.TypeOf(value))
	}
	for _, t := range known {
		types.Add(t)
	}
	return types
}

var known []reflect.Type

// Know adds to those the types of some values: Facet's components that no plugin lists. Call it only from an init function.
func Know(values ...any) {
	for _, value := range values {
		known = append(known, reflect.TypeOf(value))
	}
}

// Add has a type read by its Go name, and by any others. The first that it is ever given is the one that is written.
func (types *Types) Add(t reflect.Type, names ...string) {
	types.standalone[t] = true
	types.AddHeld(t, names...)
}

// AddHeld is Add for a script, or a type that only an interface may hold.
func (types *Types) AddHeld(t reflect.Type, names ...string) {
	if len(names) > 0 && types.written[t] == "" {
		types.written[t] = names[0]
	}
	types.added = append(types.added, t)
	types.addName(t, plan.Name(t))
	for _, name := range names {
		types.addName(t, name)
	}
}

func (types *Types) addName(t reflect.Type, name string) {
	if other, taken := types.byName[name]; taken && other != t {
		t = nil
	}
	types.byName[name] = t
}

// NameOf returns a type's name, and whether Named leads back from that.
func (types *Types) NameOf(t reflect.Type) (name string, known bool) {
	name = types.plainName(t)
	if types.byName[name] != t && t.Name() == "" {
		switch t.Kind() {
		case reflect.Pointer:
			name = "*" + types.plainName(t.Elem())
		case reflect.Slice:
			name = "[]" + types.plainName(t.Elem())
		}
	}
	return name, types.Named(name) == t
}

func (types *Types) plainName(t reflect.Type) string {
	if name := types.written[t]; types.byName[name] == t {
		return name
	}
	return plan.Name(t)
}

// Named returns the type that has a name, or nil.
func (types *Types) Named(name string) reflect.Type {
	if t := types.byName[name]; t != nil {
		return t
	}
	if rest, is := strings.CutPrefix(name, "*"); is && types.byName[rest] != nil {
		return reflect.PointerTo(types.byName[rest])
	}
	if rest, is := strings.CutPrefix(name, "[]"); is && types.byName[rest] != nil {
		return reflect.SliceOf(types.byName[rest])
	}
	return nil
}

// Standalone is Named for a component, a resource or an event. It knows only what was given to Add,
// as the rest would be enough for a state to use up a world's room for types.
func (types *Types) Standalone(name string) reflect.Type {
	if t := types.byName[name]; types.standalone[t] {
		return t
	}
	return nil
}

// All visits each type that was added, some more than once.
func (types *Types) All() iter.Seq[reflect.Type] { return slices.Values(types.added) }
