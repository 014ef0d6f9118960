package assetfile

import (
	"reflect"
	"strings"

	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// Member returns the value of a key, in any letter case.
func Member(object jsonc.Value, name string) jsonc.Value {
	for key, value := range object.Members() {
		if text := key.Bytes(); len(text) == len(name) && strings.EqualFold(string(text), name) {
			return value
		}
	}
	return jsonc.Value{}
}

// Read sets a variable from the value of a key, if there is one.
func Read[T any](d *codec.Decoder, key string, from jsonc.Value, into *T) error {
	if from.Missing() {
		return nil
	}
	// Reflection moves what it is given to the heap. With a copy, that happens only for keys that are there.
	value := *into
	err := d.Value(from, reflect.ValueOf(&value).Elem())
	*into = value
	return codec.Within(key, err)
}

// AtLine gives an error, if there is one, the line of a value.
func AtLine(v jsonc.Value, err error) error {
	if err != nil {
		return v.Errorf("%w", err)
	}
	return nil
}

// ExpectOrNull returns an error unless a value is of a kind, null or missing.
func ExpectOrNull(v jsonc.Value, kind jsonc.Kind) error {
	if v.Kind() == jsonc.Null {
		return nil
	}
	return v.Expect(kind)
}
