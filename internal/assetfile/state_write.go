package assetfile

import (
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/systems/animation"
)

// noCulprit stands for the index of a pointer in an error that is about none of them.
const noCulprit = -1

// Write returns the text of a state's table of assets, which has an entry for each pointer. None may be nil, and each
// must be Named or of a type that is outside snapshots. With an error comes the index of the pointer that it is about, or -1.
func (c *Catalog) Write(pointers []any) (text []byte, culprit int, err error) {
	if len(pointers) == 0 {
		return nil, noCulprit, nil
	}
	entries := &jsonc.Writer{Indent: 1}
	s := NewSaver(c, &codec.Encoder{Rules: stateRules, Writer: entries})
	s.medium = state
	s.Reference = s.writeInState

	entries.Open('[', false)
	for i, pointer := range pointers {
		s.inline.cause = i
		written, err := s.writeInState(reflect.ValueOf(pointer))
		if !written {
			err = s.NeedsName(reflect.TypeOf(pointer))
		}
		if err != nil {
			return nil, i, err
		}
	}
	entries.Close()

	table := &jsonc.Writer{}
	s.Writer = table
	table.Open('{', false)
	if err := s.WriteInline(tableKeys[keyInline]); err != nil {
		return nil, s.inline.cause, err
	}
	table.Key(tableKeys[keyEntries])
	table.Splice(entries)
	table.Close()

	culprit, err = s.tryReading(table.Text, pointers)
	if err != nil {
		return nil, culprit, err
	}
	return table.Text, noCulprit, nil
}

// writeInState is the Encoder's Reference for a state. It reports false for a pointer to plain data.
func (s *Saver) writeInState(pointer reflect.Value) (written bool, err error) {
	held := pointer.Interface()
	if s.WriteNamed(held) {
		return true, nil
	}
	switch held := held.(type) {
	case *asset.Shader:
		return true, s.NeedsName(pointer.Type())
	case *asset.Model:
		if states := s.namedStatesOf(held); states != nil && !s.isAtItsPath(held) {
			return s.WriteNamed(states), nil
		}
	}
	written, err = s.WriteAsset(held)
	if !written && plan.IsOutside(pointer.Type().Elem()) {
		return true, s.NeedsName(pointer.Type())
	}
	return written, err
}

// namedStatesOf returns named states for a model, or nil. The reader's states of that name are for its own copy
// of the model, so their name must stand for the model too.
func (c *Catalog) namedStatesOf(model *asset.Model) *animation.States {
	for _, pointer := range c.Assets.values {
		if states, is := pointer.(*animation.States); is && states.Model() == model && c.Named(states) {
			return states
		}
	}
	return nil
}

// isAtItsPath reports whether a load of a model's file gives this very pointer among its scenes.
func (s *Saver) isAtItsPath(model *asset.Model) bool {
	origin := OriginOf(model)
	if origin == nil {
		return false
	}
	found, err := loadOnce(s.files, s.modelFiles.of(origin).path(), s.Model)
	return err == nil && slices.Contains(found.Scenes, model)
}

// tryReading reads a table as Open and At will, so that the limits of a state have to be kept in one place only.
func (s *Saver) tryReading(text []byte, pointers []any) (culprit int, err error) {
	table := s.newTable(s.files)
	if err := table.open(text); err != nil {
		cause, known := s.inline.causes[table.loader.lastID]
		if !known {
			cause = noCulprit
		}
		return cause, s.unreadable(err)
	}
	for i, pointer := range pointers {
		if _, err := table.At(i, reflect.TypeOf(pointer)); err != nil {
			return i, s.unreadable(err)
		}
	}
	return noCulprit, nil
}

func (s *Saver) unreadable(err error) error {
	if s.Doubt != "" {
		return codec.About(s.Doubt+", and "+s.medium.reader+" would fail", err)
	}
	return codec.About(s.medium.reader+" would fail", err)
}
