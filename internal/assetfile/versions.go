package assetfile

import (
	"bytes"
	"errors"
	"reflect"

	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// This file is for a scene file that stays open: it is read again when it changes, and values are written as it would have them.

// sameInline returns the asset that a loader, which may be nil, has read from the same text.
func (l *Loader) sameInline(section int, id string, source jsonc.Value) (reflect.Value, bool) {
	if l == nil {
		return reflect.Value{}, false
	}
	held, found := l.inline[section][id]
	return held.pointer, found && sameValue(held.source, source)
}

// sameValue compares two values, whatever their layout and comments.
func sameValue(a, b jsonc.Value) bool {
	if a.Kind() != b.Kind() || a.Kind() < jsonc.Array {
		return a.Kind() == b.Kind() && (a.Kind() == jsonc.Null || bytes.Equal(a.Bytes(), b.Bytes()))
	}
	var others []jsonc.Value
	for _, element := range b.Elements() {
		others = append(others, element)
	}
	for i, element := range a.Elements() {
		if i >= len(others) || !sameValue(element, others[i]) {
			return false
		}
	}
	return a.Len() == len(others)
}

// MayReferToInline reports whether a value has the key of such a reference anywhere.
func MayReferToInline(v jsonc.Value) bool {
	if !Member(v, assetKeys[keyAssetID]).Missing() {
		return true
	}
	for _, element := range v.Elements() {
		if MayReferToInline(element) {
			return true
		}
	}
	return false
}

// HasInlineOf reports whether the loader holds the very same assets as another.
func (l *Loader) HasInlineOf(other *Loader) bool {
	for section, assets := range other.inline {
		for id, held := range assets {
			if own, found := l.inline[section][id]; !found || own.pointer.IsValid() && !own.pointer.Equal(held.pointer) {
				return false
			}
		}
	}
	return true
}

// With returns a loader that has the same inline assets, for another decoder.
func (l *Loader) With(decoder *codec.Decoder, files Cache) *Loader {
	twin := NewLoader(l.Catalog, decoder, files)
	twin.Folder = l.Folder
	twin.inline = l.inline
	return twin
}

// WriteAsIn has the saver write paths and inline assets as in the file that a loader has read.
func (s *Saver) WriteAsIn(file *Loader) {
	s.folder = file.Folder
	s.inline = inlineAssets{ids: map[any]string{}, nameCounts: map[string]int{}, causes: map[string]int{}}
	for _, assets := range file.inline {
		for id, held := range assets {
			if held.pointer.IsValid() {
				s.inline.ids[s.newestFor(sceneFile, held.pointer.Interface())] = id
			}
		}
	}
}

// CheckNoNewInline returns an error if, since WriteAsIn, an asset has been written that the file lacks.
func (s *Saver) CheckNoNewInline() error {
	for section, added := range s.inline.sections {
		if len(added) > 0 && section != inlineChanges {
			return errors.New(`it has an asset that was made in code, or is another file's own; add it to this file's "assets"`)
		}
	}
	return nil
}
