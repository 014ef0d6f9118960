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

// mapEntry has copies of a key and a value, which can be addressed.
type mapEntry struct{ key, value reflect.Value }

func (e *Encoder) entries(v reflect.Value) error {
	entries, err := e.sortedEntries(v)
	if err != nil {
		return err
	}
	e.Spend(v.Type().Key(), 2*len(entries))
	e.Spend(v.Type().Elem(), 2*len(entries))
	if e.hasTextKeys(v.Type()) {
		return e.nested('{', false, func() error { return e.members(entries) })
	}
	return e.nested('[', false, func() error { return e.pairs(entries) })
}

// sortedEntries leaves out the entries whose key is a reference that Rank rejects.
func (e *Encoder) sortedEntries(v reflect.Value) ([]mapEntry, error) {
	entries := make([]mapEntry, 0, v.Len())
	for key, value := range v.Seq2() {
		entry := mapEntry{reflect.New(key.Type()).Elem(), reflect.New(value.Type()).Elem()}
		entry.key.Set(key)
		entry.value.Set(value)
		if e.formOf(key.Type()) != byHook || e.Rank(entry.key) >= 0 {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b mapEntry) int { return e.compare(a.key, b.key) })
	for i := 1; i < len(entries); i++ {
		if e.compare(entries[i-1].key, entries[i].key) == 0 {
			return nil, fmt.Errorf("keys of the type %v have no order that a file can keep; use names as keys, or %s", v.Type().Key(), LeaveOut)
		}
	}
	return entries, nil
}

func (e *Encoder) members(entries []mapEntry) error {
	for _, entry := range entries {
		key := entry.key.String()
		e.Writer.Key(key)
		if err := cmp.Or(jsonc.CheckText(key), e.Value(entry.value)); err != nil {
			return Within(fmt.Sprintf("[%q]", key), err)
		}
	}
	return nil
}

func (e *Encoder) pairs(entries []mapEntry) error {
	for i, entry := range entries {
		err := e.nested('[', true, func() error { return cmp.Or(e.Value(entry.key), e.Value(entry.value)) })
		if err != nil {
			return Within(fmt.Sprintf("[entry %d]", i), err)
		}
	}
	return nil
}

// compare gives keys an order that is the same in every run.
func (e *Encoder) compare(a, b reflect.Value) (order int) {
	switch kind := a.Kind(); {
	case e.formOf(a.Type()) == byHook && a.CanInterface():
		order = cmp.Compare(e.Rank(a), e.Rank(b))
		if order == 0 {
			return cmp.Compare(e.Label(a), e.Label(b))
		}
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
