// Package jsonedit changes JSON text in place, and keeps its comments, order, indentation and line endings.
// A list or an object is parsed only when it is looked into, so an edit of a large file costs little more than a copy.
//
// It checks nothing. Give it text that the scene file's reader, or encoding/json, has accepted.
package jsonedit

import (
	"encoding/json"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// Node is a value, with its key and the white space and comments around it. A nil Node is a value that is missing, and can be read.
type Node struct {
	// These follow each other in the text. The comma, if there is one, comes between gap and after.
	before, key, colon, raw, gap, after string

	// A container that is open has these in place of raw. Head is the rest of its opening line, and tail comes before its closer.
	isOpen        bool
	items         []*Node
	head, tail    string
	trailingComma bool

	offset int    // It is where raw lay in the text that was parsed.
	indent string // It is that of the line on which the node begins.
	layout *layout
}

// String returns a node of text.
func String(text string) *Node {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // Any string can be encoded.
	return Parse(strings.TrimSpace(quoted.String()))
}

// IsObject reports whether the node is an object.
func (n *Node) IsObject() bool { return n.startsWith('{') }

// IsList reports whether the node is a list.
func (n *Node) IsList() bool { return n.startsWith('[') }

// IsString reports whether the node is text.
func (n *Node) IsString() bool { return n.startsWith('"') }

// IsNull reports whether the node is null or missing.
func (n *Node) IsNull() bool { return n == nil || strings.EqualFold(n.raw, "null") }

// IsTrue reports whether the node is true.
func (n *Node) IsTrue() bool { return n != nil && strings.EqualFold(n.raw, "true") }

func (n *Node) startsWith(c byte) bool { return n != nil && n.raw != "" && n.raw[0] == c }

func (n *Node) isContainer() bool { return n.IsObject() || n.IsList() }

// Key returns the node's key, or "" if it is not in an object.
func (n *Node) Key() string { return unquote(n.key) }

// Text returns the text of a string, or "".
func (n *Node) Text() string {
	if !n.IsString() {
		return ""
	}
	return unquote(n.raw)
}

// Number returns the node's value if it is a number.
func (n *Node) Number() (value float64, isNumber bool) {
	if n == nil || n.isContainer() {
		return 0, false
	}
	value, err := strconv.ParseFloat(n.raw, 64)
	return value, err == nil
}

func unquote(quoted string) (text string) {
	if len(quoted) < 2 {
		return ""
	}
	if !strings.Contains(quoted, `\`) {
		return quoted[1 : len(quoted)-1]
	}
	var unescaped string
	_ = json.Unmarshal([]byte(strings.ReplaceAll(quoted, "\t", `\t`)), &unescaped)
	return unescaped
}

// Items returns the values in a list or an object. Do not write to the slice, nor use it after a change to the container.
func (n *Node) Items() []*Node {
	if !n.isContainer() {
		return nil
	}
	n.open()
	return n.items
}

// GetExact returns the value of a key, or nil.
func (n *Node) GetExact(key string) *Node {
	return n.find(func(item *Node) bool { return item.Key() == key })
}

// Get is GetExact, but falls back on the key in any letter case.
func (n *Node) Get(key string) *Node {
	if exact := n.GetExact(key); exact != nil {
		return exact
	}
	return n.find(func(item *Node) bool { return strings.EqualFold(item.Key(), key) })
}

func (n *Node) find(matches func(*Node) bool) *Node {
	if !n.IsObject() {
		return nil
	}
	if i := slices.IndexFunc(n.Items(), matches); i >= 0 {
		return n.items[i]
	}
	return nil
}

// PathTo returns the nodes from n down to the one that began at an offset. No item may have been added or moved since Parse.
func (n *Node) PathTo(offset int) (path []*Node) {
	for {
		path = append(path, n)
		items := n.Items()
		i := sort.Search(len(items), func(i int) bool { return items[i].offset > offset })
		if i == 0 {
			return path
		}
		n = items[i-1]
	}
}

// Walk visits the node and all that is in it.
func (n *Node) Walk(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, item := range n.Items() {
		item.Walk(visit)
	}
}

// Clone returns a deep copy of the value, without the comments around it. If copies is not nil, it learns the copy of each node that has been reached.
func (n *Node) Clone(copies map[*Node]*Node) *Node {
	clone := n.clone(copies)
	clone.before = ""
	clone.gap = ""
	clone.after = ""
	return clone
}

func (n *Node) clone(copies map[*Node]*Node) *Node {
	clone := *n
	clone.items = slices.Clone(n.items)
	for i, item := range clone.items {
		clone.items[i] = item.clone(copies)
	}
	if copies != nil {
		copies[n] = &clone
	}
	return &clone
}

// Equal reports whether two values mean the same. Keys must be in the same order and letter case.
func Equal(a, b *Node) bool {
	switch {
	case a == nil || b == nil:
		return a == b
	case a.isContainer() || b.isContainer():
		sameItem := func(a, b *Node) bool { return a.Key() == b.Key() && Equal(a, b) }
		return a.IsObject() == b.IsObject() && a.IsList() == b.IsList() && slices.EqualFunc(a.Items(), b.Items(), sameItem)
	case a.IsString() || b.IsString():
		return a.IsString() == b.IsString() && a.Text() == b.Text()
	}
	const exactUpTo = 1 << 53 // Larger whole numbers may differ, and yet be the same float64.
	x, isNumber := a.Number()
	y, isNumberToo := b.Number()
	return strings.EqualFold(a.raw, b.raw) || isNumber && isNumberToo && x == y && max(x, -x) < exactUpTo
}
