package wire

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/values/aliasing"
	"github.com/facet/facet/internal/values/plan"
)

// MakeLocal is the way out for anything that cannot be sent.
const MakeLocal = `leave it out with the tag state:"local" on a script's field, or systems.WithLocal for a component or resource`

// reference writes what a reference leads to, unless it has done so before.
func (e *Encoder) reference(o *op, at unsafe.Pointer) (Block, error) {
	if o.form != nil && o.plan.Kind != reflect.Pointer {
		return e.storedValue(o, at)
	}
	// The first word of any reference is nil if the reference is.
	address := *(*unsafe.Pointer)(at)
	if address == nil {
		return 0, nil
	}
	if o.plan.Kind == reflect.Interface {
		return e.boxed(o.valueAt(at).Elem())
	}
	key := target{address: address, of: o.plan}
	if o.plan.Kind == reflect.Slice {
		key.length = (*sliceHeader)(at).length
	}
	if key == o.lastKey {
		return o.lastBlock, nil
	}
	if number, known := e.written[key]; known {
		o.lastKey = key
		o.lastBlock = number
		return number, nil
	}

	switch o.plan.Kind {
	case reflect.Slice:
		e.held = append(e.held, aliasing.Span{Start: address, Size: uintptr(key.length) * o.target.Size})
		number, err := e.once(key, e.targetProgram(o), plainValues, address, key.length)
		return number, inElement(err)
	case reflect.Map:
		entries := e.sortedEntries(o.valueAt(at), o.target)
		e.spent += int64(entries.Len()) * mapEntryBytes
		number, err := e.once(key, e.targetProgram(o), plainValues, entries.UnsafePointer(), entries.Len())
		return number, inElement(err)
	case reflect.Pointer:
		return e.pointer(o, at, key)
	}
	return 0, fmt.Errorf("a %v cannot be sent; %s", o.plan.Type, MakeLocal)
}

// targetProgram returns the program for what a reference holds.
func (e *Encoder) targetProgram(o *op) *program {
	if o.element == nil {
		o.element = e.programOf(o.target)
	}
	return o.element
}

// storedValue writes a value that has a form, and gives 0 if what is stored is zero.
func (e *Encoder) storedValue(o *op, at unsafe.Pointer) (Block, error) {
	stored, err := o.form.store(at)
	if err != nil || stored == nil {
		return 0, err
	}
	return e.once(target{}, e.targetProgram(o), storedForm, stored, 1)
}

var errInnerPointer = errors.New("it points into the middle of another value, and the two would be parted; keep an index or an Entity instead")

func (e *Encoder) pointer(o *op, at unsafe.Pointer, key target) (Block, error) {
	if o.form != nil {
		stored, err := o.form.store(at)
		if err != nil {
			return 0, err
		}
		if stored == nil {
			stored = reflect.New(o.form.stored).UnsafePointer()
		}
		return e.once(key, e.targetProgram(o), storedForm, stored, 1)
	}
	place, outside, err := e.locate(o.plan.Type, key.address)
	switch {
	case err != nil:
		return 0, err
	case outside:
		return e.once(key, e.programOf(placePlan), placeOutside, unsafe.Pointer(&place), 1)
	}

	if o.target.Size > 0 {
		// A pointer to a first field has the address of the whole.
		if other := e.pointerTypes[key.address]; other != nil || key.address == e.Refused {
			return 0, errInnerPointer
		}
		e.pointerTypes[key.address] = o.plan.Type
		e.pointers = append(e.pointers, aliasing.Span{Start: key.address, Size: o.target.Size})
	}
	return e.once(key, e.targetProgram(o), plainValues, key.address, 1)
}

// boxed writes what an interface holds. The name of the block's type says what that is.
func (e *Encoder) boxed(value reflect.Value) (Block, error) {
	if _, known := e.types.NameOf(value.Type()); !known {
		return 0, fmt.Errorf("it holds a %v, which ReadState would not know; give that type to systems.WithType, or %s", value.Type(), MakeLocal)
	}
	box := reflect.New(value.Type())
	box.Elem().Set(value)
	return e.once(target{}, e.programOf(plan.Of(value.Type())), plainValues, box.UnsafePointer(), 1)
}

// sortedEntries returns a slice of a map's entries, in an order that is the same for equal maps.
func (e *Encoder) sortedEntries(m reflect.Value, entry *plan.Plan) reflect.Value {
	type ranked struct {
		rank       uint64
		key, value reflect.Value
	}
	keyPlan := entry.Fields[0].Plan
	scratch := reflect.New(keyPlan.Type)
	list := make([]ranked, 0, m.Len())
	for key, value := range m.Seq2() {
		scratch.Elem().Set(key)
		list = append(list, ranked{e.Hasher.Rank(keyPlan, scratch.UnsafePointer()), key, value})
	}
	slices.SortFunc(list, func(a, b ranked) int { return cmp.Compare(a.rank, b.rank) })

	entries := reflect.MakeSlice(reflect.SliceOf(entry.Type), len(list), len(list))
	for i, r := range list {
		entries.Index(i).Field(0).Set(r.key)
		entries.Index(i).Field(1).Set(r.value)
	}
	return entries
}
