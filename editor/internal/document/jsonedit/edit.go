package jsonedit

import (
	"slices"
	"strings"
)

// Replace gives the node another value, which it takes over. Its key, and the comments around it, stay.
func (n *Node) Replace(value *Node) {
	n.raw = value.raw
	n.isOpen = value.isOpen
	n.items = value.items
	n.arrange(Compact)
}

// Set replaces the value of a key, unless it is equal, or else adds it as Add does. It returns the key's node.
func (n *Node) Set(key string, value *Node, order ...string) *Node {
	old := n.Get(key)
	if old == nil {
		return n.Add(key, value, Compact, order...)
	}
	if !Equal(old, value) {
		old.Replace(value)
	}
	return old
}

// Add gives an object a key that it lacks, and returns the value. It goes before the keys that follow it in order, if that is given.
// It does not go last where that would put a comma on another line.
func (n *Node) Add(key string, value *Node, style Style, order ...string) *Node {
	items := n.Items()
	at := len(items)
	if rank := slices.Index(order, key); rank >= 0 {
		for _, later := range order[rank+1:] {
			if i := slices.Index(items, n.Get(later)); i >= 0 {
				at = min(at, i)
			}
		}
	}
	if at == len(items) && at > 0 && items[at-1].startsLine() && !n.trailingComma {
		at--
	}
	value.key = String(key).raw
	value.colon = ": "
	n.Insert(at, style, value)
	return value
}

// Insert puts values into a list, before the one at an index.
func (n *Node) Insert(at int, style Style, values ...*Node) {
	if len(values) == 0 {
		return
	}
	items := n.Items()
	indent, ownLine := n.placeOfItem(at, style)
	separator := " "
	if ownLine {
		separator = n.layout.newline + indent
	}
	if ownLine && len(items) == 0 && !strings.ContainsAny(n.tail, lineBreaks) {
		n.tail += n.layout.newline + n.indent
	}
	for _, value := range values {
		value.layout = n.layout
		value.indent = indent
		if style == Verbatim {
			value.before = n.withComments(value.before, separator)
		} else {
			value.before = separator
			value.gap = ""
			value.after = ""
		}
		value.arrange(style)
	}
	if at == 0 && !ownLine {
		values[0].before = strings.TrimLeft(values[0].before, blanks)
		if len(items) > 0 && items[0].before == "" {
			items[0].before = " "
		}
	}
	n.items = slices.Insert(items, at, values...)
}

// placeOfItem returns how a new item is to begin: as its neighbour does, if it has one.
func (n *Node) placeOfItem(at int, style Style) (indent string, ownLine bool) {
	if len(n.items) > 0 {
		neighbour := n.items[min(at, len(n.items)-1)]
		return neighbour.indent, neighbour.startsLine()
	}
	if strings.ContainsAny(n.tail, lineBreaks) || style != Compact && n.startsLine() {
		return n.indent + n.layout.step, true
	}
	return n.indent, false
}

// withComments puts the comments of some trivia before other trivia.
func (n *Node) withComments(from, trivia string) string {
	comments := strings.TrimRight(from, whiteSpace)
	return comments + n.breakBetween(comments, trivia) + trivia
}

// Remove takes items out of a container. The comments on the lines above one stay, as they may be about those that follow too.
func (n *Node) Remove(items ...*Node) { n.takeOut(items, true) }

// Extract is Remove for items that are to be inserted again, and so take their comments with them.
func (n *Node) Extract(items ...*Node) { n.takeOut(items, false) }

func (n *Node) takeOut(items []*Node, leavesComments bool) {
	if !n.isContainer() {
		return
	}
	goes := make(map[*Node]bool, len(items))
	for _, item := range items {
		goes[item] = true
	}
	all := n.Items()
	kept := make([]*Node, 0, len(all))
	for i, item := range all {
		if !goes[item] {
			kept = append(kept, item)
			continue
		}
		next := &n.tail
		if i+1 < len(all) {
			next = &all[i+1].before
			all[i+1].takePlaceOf(item, len(kept) == 0)
		}
		if leavesComments {
			*next = n.withComments(item.before, *next)
		}
		// A comment at the end of a line stays while anything else on that line does.
		switch {
		case !leavesComments || item.startsLine():
		case len(kept) > 0:
			kept[len(kept)-1].after += item.after
		default:
			n.head += item.after
		}
	}
	if len(kept) == 0 && len(all) > 0 && strings.Trim(n.head+n.tail, whiteSpace) == "" {
		n.head = ""
		n.tail = ""
	}
	n.trailingComma = n.trailingComma && len(kept) > 0
	n.items = kept
}

// takePlaceOf has a node begin the line, or the container, that the one before it on its line began.
func (n *Node) takePlaceOf(previous *Node, isFirst bool) {
	switch {
	case n.startsLine():
	case previous.startsLine():
		n.before = n.layout.newline + previous.indent + strings.TrimLeft(n.before, blanks)
	case isFirst:
		n.before = strings.TrimLeft(n.before, blanks)
	}
}

// IsEmpty reports whether a container has neither items nor comments.
func (n *Node) IsEmpty() bool {
	return n.isContainer() && len(n.Items()) == 0 && strings.Trim(n.head+n.tail, whiteSpace) == ""
}

// NewLike is Parse for text that is to be laid out, in the Tidy style, with the line endings and indentation of another.
func NewLike(other *Node, text string) *Node {
	n := Parse(text)
	n.layout = other.layout
	n.layOut(true)
	n.after = n.layout.newline
	return n
}
