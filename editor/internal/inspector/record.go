package inspector

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/component"
	"github.com/facet/facet/editor/internal/document"
)

// record is a value whose fields the document sets one by one: a component, a script, a material or the settings.
// It has a target for each selected object, or just one.
type record struct {
	path  string
	typ   reflect.Type
	hints []component.Hint
	// isSingle gives it one target, whatever is selected.
	isSingle bool
	// read returns a target's addressable value, or an invalid one if it is gone.
	read  func(target int) reflect.Value
	write func(target int, fields []document.Field) error
	// part is what the document calls it, if its fields can override a prefab's.
	part *document.Part

	// values may point into the world's tables, and so are loaded before each use.
	values []reflect.Value
	// refused is the last edit, if the document did not take it, and refusedAt tells when that was.
	refused   *edit
	refusedAt versions
}

// edit has a place's new value for each target: a pointer, or JSON.
type edit struct {
	at     *place
	values []any
}

var errGone = errors.New("what was being edited is gone")

func (r *record) hintFor(path string) component.Hint {
	for _, hint := range r.hints {
		if hint.Field == path {
			return hint
		}
	}
	return component.Hint{}
}

// load reads a record's values, and reports whether all are there.
func (in *Inspector) load(r *record) bool {
	count := len(in.ids)
	if r.isSingle {
		count = 1
	}
	r.values = r.values[:0]
	for target := range count {
		r.values = append(r.values, r.read(target))
	}
	return count > 0 && !slices.ContainsFunc(r.values, func(v reflect.Value) bool { return !v.IsValid() })
}

// set gives a place a new value for each target, as one undo step, or else reports why not.
func (in *Inspector) set(p *place, value func(target int) (any, error)) {
	in.check(in.trySet(p, value))
}

// setAll gives a place the same value for all targets.
func (in *Inspector) setAll(p *place, value any) {
	in.set(p, func(int) (any, error) { return value, nil })
}

func (in *Inspector) trySet(p *place, value func(target int) (any, error)) error {
	in.commitTyping()
	r := p.record
	if !in.load(r) {
		return errGone
	}
	e := edit{at: p}
	for target := range r.values {
		if !p.value(target).IsValid() {
			return errGone
		}
		v, err := value(target)
		if err != nil {
			return fmt.Errorf("%s: %w", p.label, err)
		}
		e.values = append(e.values, v)
	}

	// Two fields may each be refused without the other, as a collider's shape and its mesh are.
	// So an edit that is refused is tried again with the one that was refused just before it.
	earlier := r.refused
	follows := earlier != nil && r.refusedAt == in.documentVersions() && earlier.at.path != p.path && in.drag.mergeKey == ""
	r.refused = nil
	err := in.apply(r, e)
	if err == nil || follows && in.load(r) && in.apply(r, *earlier, e) == nil {
		return nil
	}
	r.refused = &e
	r.refusedAt = in.documentVersions()
	return err
}

func (in *Inspector) documentVersions() versions {
	return versions{file: in.doc.File(), text: in.doc.Version(), selection: in.doc.SelectionVersion()}
}

// apply works out all that it writes before it writes any, as a write may move the values.
func (in *Inspector) apply(r *record, edits ...edit) error {
	fields := make([][]document.Field, len(r.values))
	for target := range fields {
		for _, e := range edits {
			with, err := in.withEdit(fields[target], e.at, target, e.values[target])
			if err != nil {
				return err
			}
			fields[target] = with
		}
	}
	return in.change(func() error {
		for target := range fields {
			if err := r.write(target, fields[target]); err != nil {
				return err
			}
		}
		return nil
	})
}

// withEdit adds a place's new value to the fields that are to be written.
func (in *Inspector) withEdit(fields []document.Field, p *place, target int, value any) ([]document.Field, error) {
	index := slices.IndexFunc(fields, func(f document.Field) bool { return f.Name == p.top.name })
	isFirst := index < 0
	if isFirst {
		index = len(fields)
		fields = append(fields, document.Field{Name: p.top.name, Value: p.top.value(target).Addr().Interface()})
	}
	if len(p.steps) == 0 {
		fields[index].Value = value
		return fields, nil
	}
	whole, err := in.encode(fields[index].Value)
	// A zero beside it that shows as its fallback may no longer count as that after the edit, as a joint's axis does not.
	if hasFields(p.parent.typ) {
		for _, sibling := range p.parent.fields() {
			if sibling.hint.Fallback != nil && err == nil && isFirst {
				whole, err = in.patched(whole, sibling, sibling.value(target).Addr().Interface())
			}
		}
	}
	if err != nil {
		return nil, err
	}
	fields[index].Value, err = in.patched(whole, p, value)
	return fields, err
}

// patched puts a place's value into the JSON of the field that it lies in.
func (in *Inspector) patched(whole json.RawMessage, p *place, value any) (json.RawMessage, error) {
	inner, err := in.encode(value)
	if err != nil {
		return nil, err
	}
	return patch(whole, p.steps, inner)
}

// encode returns the JSON of what a pointer leads to. JSON stays as it is.
func (in *Inspector) encode(value any) (json.RawMessage, error) {
	if text, isJSON := value.(json.RawMessage); isJSON {
		return text, nil
	}
	return in.doc.File().Encode(value)
}

// writeAt returns the write func of a record that lies at a path of the file, outside its objects.
func (in *Inspector) writeAt(path ...string) func(int, []document.Field) error {
	return func(_ int, fields []document.Field) error {
		for _, field := range fields {
			text, err := in.encode(field.Value)
			if err != nil {
				return err
			}
			if err := in.doc.SetAt(append(slices.Clip(path), field.Name), text); err != nil {
				return err
			}
		}
		return nil
	}
}
