package scenefile

import (
	"reflect"
	"strings"

	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// member returns the value of a key, in any letter case.
func member(object jsonc.Value, name string) jsonc.Value {
	for key, value := range object.Members() {
		if text := key.Bytes(); len(text) == len(name) && strings.EqualFold(string(text), name) {
			return value
		}
	}
	return jsonc.Value{}
}

// read sets a variable from the value of a key, if there is one.
func read[T any](l *loader, key string, from jsonc.Value, into *T) error {
	if from.Missing() {
		return nil
	}
	// Reflection moves what it is given to the heap. With a copy, that happens only for keys that are there.
	value := *into
	err := l.Value(from, reflect.ValueOf(&value).Elem())
	*into = value
	return codec.Within(key, err)
}

// atLine gives an error, if there is one, the line of a value.
func atLine(v jsonc.Value, err error) error {
	if err != nil {
		return v.Errorf("%w", err)
	}
	return nil
}

func expectOrNull(v jsonc.Value, kind jsonc.Kind) error {
	if v.Kind() == jsonc.Null {
		return nil
	}
	return v.Expect(kind)
}
