package wire

import (
	"reflect"
	"unsafe"
)

// Form sends the values of one type as those of another. A pointer with a form is stored once however often it occurs, and never when it is nil.
type Form struct {
	stored reflect.Type
	// Both take the address of the value. Store returns, and restore is given, that of a stored one, or nil for one that is zero.
	store   func(value unsafe.Pointer) (unsafe.Pointer, error)
	restore func(t reflect.Type, value, stored unsafe.Pointer) error
}

// Forms has a form for each of some types.
type Forms map[reflect.Type]*Form

// Add has each T sent as an S. What restore is given may be forged, and must not make it panic or take long.
func Add[T, S any](forms Forms, store func(T) (S, error), restore func(S) (T, error)) {
	AddInPlace(forms, func(value *T) (S, error) { return store(*value) }, func(value *T, stored S) (err error) {
		*value, err = restore(stored)
		return err
	})
}

// AddInPlace is Add for a type whose address matters.
func AddInPlace[T, S any](forms Forms, store func(*T) (S, error), restore func(*T, S) error) {
	forms[reflect.TypeFor[T]()] = &Form{
		stored: reflect.TypeFor[S](),
		store: func(value unsafe.Pointer) (unsafe.Pointer, error) {
			stored, err := store((*T)(value))
			if err != nil || reflect.ValueOf(&stored).Elem().IsZero() {
				return nil, err
			}
			return unsafe.Pointer(new(stored)), nil
		},
		restore: func(_ reflect.Type, value, stored unsafe.Pointer) error {
			return restore((*T)(value), valueOrZero[S](stored))
		},
	}
}

func valueOrZero[S any](at unsafe.Pointer) (value S) {
	if at != nil {
		value = *(*S)(at)
	}
	return value
}

// anyFunc is the key of the form that AddFuncs adds.
type anyFunc func()

// AddFuncs has each func sent as an S, which must be zero for nil. A func is given and returned as its one word, and restore is told its type.
func AddFuncs[S any](forms Forms, store func(unsafe.Pointer) (S, error), restore func(S, reflect.Type) (unsafe.Pointer, error)) {
	AddInPlace(forms, func(f *anyFunc) (S, error) { return store(*(*unsafe.Pointer)(unsafe.Pointer(f))) }, nil)
	forms[reflect.TypeFor[anyFunc]()].restore = func(t reflect.Type, value, stored unsafe.Pointer) (err error) {
		*(*unsafe.Pointer)(value), err = restore(valueOrZero[S](stored), t)
		return err
	}
}

// Standard has the forms that need no world. Add to it only from an init function.
var Standard = Forms{}

var omitted = map[reflect.Type]bool{}

// Omit leaves out each field of a type, which is then read as zero. Call it only from an init function.
func Omit[T any]() { omitted[reflect.TypeFor[T]()] = true }
