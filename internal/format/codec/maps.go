package codec

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/facet/facet/internal/format/jsonc"
)

// hasTextKeys reports whether a map is stored as an object. Any other is a list of pairs.
func (r *Rules) hasTextKeys(t reflect.Type) bool {
	return t.Key().Kind() == reflect.String && r.formOf(t.Key()) == byKind
}

func (e *Encoder) entries(v reflect.Value) error {
	type entry struct{ key, value reflect.Value }
	entries := make([]entry, 0, v.Len())
	for key, value := range v.Seq2() {
		own := entry{reflect.New(key.Type()).Elem(), reflect.New(value.Type()).Elem()}
		own.key.Set(key)
		own.value.Set(value)
		if e.formOf(key.Type()) != byHook || e.Rank(own.key) >= 0 {
			entries = append(entries, own)
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return e.compare(a.key, b.key) })
	for i := 1; i < len(entries); i++ {
		if e.compare(entries[i-1].key, entries[i].key) == 0 {
			return fmt.Errorf("keys of the type %v have no order that a file can keep; use names as keys, or %s", v.Type().Key(), LeaveOut)
		}
	}
	opener := byte('[')
	textKeys := e.hasTextKeys(v.Type())
	if textKeys {
		opener = '{'
	}
	return e.nested(opener, false, func() (err error) {
		for i, entry := range entries {
			if textKeys {
				e.Writer.Key(entry.key.String())
				if err = cmp.Or(jsonc.CheckText(entry.key.String()), e.Value(entry.value)); err != nil {
					return Within(fmt.Sprintf("[%q]", entry.key), err)
				}
			} else if err = e.nested('[', true, func() error { return cmp.Or(e.Value(entry.key), e.Value(entry.value)) }); err != nil {
				return Within(fmt.Sprintf("[entry %d]", i), err)
			}
		}
		return nil
	})
}

// compare gives keys an order that is the same in every run.
func (e *Encoder) compare(a, b reflect.Value) (order int) {
	switch kind := a.Kind(); {
	case e.formOf(a.Type()) == byHook && a.CanInterface():
		return cmp.Compare(e.Rank(a), e.Rank(b))
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case kind == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case kind == reflect.Bool:
		return cmp.Compare(strconv.FormatBool(a.Bool()), strconv.FormatBool(b.Bool()))
	case kind == reflect.Array:
		for i := 0; order == 0 && i < a.Len(); i++ {
			order = e.compare(a.Index(i), b.Index(i))
		}
	case kind == reflect.Struct:
		for i := 0; order == 0 && i < a.NumField(); i++ {
			order = e.compare(a.Field(i), b.Field(i))
		}
	}
	return order
}
