package assetfile

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// LeftOut is the name of a thing that files leave out.
const LeftOut = "-"

// Names are what a program calls some things in its scene files and states. A thing may have several: the first is written, and all are read.
type Names[T comparable] struct {
	keys    codec.Keys
	values  []T // They go with keys.
	written map[T]string
}

// Add gives a thing a name, or LeftOut. The option, with its package, is for the panic over a name that is empty or taken.
func (n *Names[T]) Add(option, name string, value T) {
	if name == "" || jsonc.CheckText(name) != nil {
		panic(fmt.Sprintf("%s(%q): give a name", option, name))
	}
	at := n.index(name)
	if at >= 0 && n.values[at] != value {
		panic(fmt.Sprintf("%s(%q): something else has that name; letter case does not count", option, name))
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

// NameOf returns the name that is written for a thing. It is empty if there is none.
func (n *Names[T]) NameOf(value T) string { return n.written[value] }

// Written visits each thing with the name that is written for it, in no order.
func (n *Names[T]) Written() iter.Seq2[T, string] { return maps.All(n.written) }

// All visits each name that is read with its thing, in the order given.
func (n *Names[T]) All() iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for i, name := range n.keys {
			if !yield(name, n.values[i]) {
				return
			}
		}
	}
}

// Lookup finds a name in any letter case, and returns it as it was given.
func (n *Names[T]) Lookup(name string) (given string, value T, found bool) {
	at := n.index(name)
	if at < 0 {
		return "", value, false
	}
	return n.keys[at], n.values[at], true
}

func (n *Names[T]) index(name string) int {
	return slices.IndexFunc(n.keys, func(key string) bool { return strings.EqualFold(key, name) })
}

// Find returns the thing that a file names. Its error says what sort of thing that is, and which option names one.
func (n *Names[T]) Find(what, option string, name jsonc.Value) (value T, err error) {
	if err := name.Expect(jsonc.String); err != nil {
		return value, err
	}
	at, err := n.keys.Find(what, name)
	if failure, ok := err.(*jsonc.Error); ok {
		return value, name.Errorf("%w (%s names one)", failure.Err, option)
	}
	return n.values[at], nil
}
