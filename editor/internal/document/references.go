package document

import "github.com/facet/facet/editor/internal/document/jsonedit"

// reference is a place where a value in the text refers to an object.
type reference struct {
	// path leads from the entry down to the string that has the ID.
	path   []*jsonedit.Node
	target string
}

func (r reference) entry() *jsonedit.Node { return r.path[0] }

func (r reference) id() *jsonedit.Node { return r.path[len(r.path)-1] }

// whole returns the string, or the object around it that also says which part is meant.
func (r reference) whole() *jsonedit.Node {
	outer := r.path[len(r.path)-2]
	if outer.Get(keyObject) != r.id() || len(outer.Items()) == 1 {
		return r.id()
	}
	for _, item := range outer.Items() {
		// A struct may have a field named Object, among others.
		if item != r.id() && !(item == outer.Get("component") && item.IsString()) && !isIndexOfPart(outer, item) {
			return r.id()
		}
	}
	return outer
}

func isIndexOfPart(outer, item *jsonedit.Node) bool {
	_, isNumber := item.Number()
	return isNumber && (item == outer.Get(keyScript) || item == outer.Get("joint"))
}

// references returns all but the parents. It comes before any change to the tree, as it goes by offsets in the text.
func (d *Document) references() []reference {
	var list []reference
	const aboveEntry = 2 // These are the file and its "objects".
	for _, r := range d.file.References() {
		list = append(list, reference{d.root().PathTo(r.Offset)[aboveEntry:], r.ID})
	}
	return list
}
