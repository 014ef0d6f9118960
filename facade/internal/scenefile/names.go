package scenefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// Names are what a program calls some things in its scene files. A thing may have several: the first is written, and all are read.
type Names[T comparable] struct {
	keys    codec.Keys
	values  []T // They go with keys.
	written map[T]string
}

// Add gives a thing a name, or LeftOut. The option's name is for the panic over a name that is empty or taken.
func (n *Names[T]) Add(option, name string, value T) {
	if name == "" || jsonc.CheckText(name) != nil {
		panic(fmt.Sprintf("facade: %s(%q): give a name", option, name))
	}
	at := n.index(name)
	if at >= 0 && n.values[at] != value {
		panic(fmt.Sprintf("facade: %s(%q): something else has that name; letter case does not count", option, name))
	}
	if at < 0 && name != LeftOut {
		n.keys = append(n.keys, name)
		n.values = append(n.values, value)
	}
	if n.written == nil {
		n.written = map[T]string{}
	}
	if n.written[value] == "" {
		n.written[value] = name
	}
}

func (n *Names[T]) index(name string) int {
	return slices.IndexFunc(n.keys, func(key string) bool { return strings.EqualFold(key, name) })
}

// find returns the thing that a file names. Its error says what sort of thing that is, and which option names one.
func (n *Names[T]) find(what, option string, name jsonc.Value) (value T, err error) {
	if err := name.Expect(jsonc.String); err != nil {
		return value, err
	}
	at, err := n.keys.Find(what, name)
	if failure, ok := err.(*jsonc.Error); ok {
		return value, name.Errorf("%w (the scene's option %s names one)", failure.Err, option)
	}
	return n.values[at], nil
}
