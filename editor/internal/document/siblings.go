package document

import (
	"slices"

	"github.com/facet/facet/editor/internal/document/jsonedit"
	"github.com/facet/facet/facade"
)

// liveChildren returns the file's objects among the children of one, in their true order.
func (d *Document) liveChildren(parent facade.FileObject) (ids []string) {
	for _, child := range parent.Object.GetTransform().GetChildren() {
		if id := d.IDOf(child.GetGameObject()); id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

// siblingsOf returns the order that the children of an object are to have so far.
func (s *structure) siblingsOf(parentID string) []handle {
	parent := s.handleOf(parentID)
	if _, known := s.siblings[parent]; !known {
		ids := idsOf(s.children[""])
		if o, found := s.Find(parentID); found {
			ids = s.liveChildren(o)
		}
		s.siblings[parent] = []handle{}
		for _, id := range ids {
			s.siblings[parent] = append(s.siblings[parent], s.handleOf(id))
		}
	}
	return s.siblings[parent]
}

// leave takes objects out of the order of their siblings.
func (s *structure) leave(objects []facade.FileObject) {
	goes := map[handle]bool{}
	parents := map[string]bool{}
	for _, o := range objects {
		goes[s.handleOf(o.ID)] = true
		parents[o.Parent] = true
	}
	delete(parents, "")
	for parent := range parents {
		s.siblings[s.handleOf(parent)] = slices.DeleteFunc(s.siblingsOf(parent), func(h handle) bool { return goes[h] })
	}
}

// place puts entries into the file so that the tops among them are children of a parent, before one of its children or else last.
func (s *structure) place(entries, tops []*jsonedit.Node, style jsonedit.Style, parentID, beforeID string) {
	for _, top := range tops {
		remove(top, keySiblingIndex)
		if parentID == "" {
			remove(top, keyParent)
		} else if top.Get(keyParent).Text() != parentID {
			putText(top, keyParent, s.linkTo(parentID))
		}
	}
	s.list.Insert(s.placeInFile(parentID, beforeID), style, entries...)
	if parentID == "" {
		return // Roots have only the file's order.
	}
	order := s.siblingsOf(parentID)
	at := slices.Index(order, s.handleOf(beforeID))
	if at < 0 {
		at = len(order)
	}
	added := make([]handle, len(tops))
	for i, top := range tops {
		added[i] = handle{entry: top}
	}
	s.siblings[s.handleOf(parentID)] = slices.Insert(order, at, added...)
}

func (s *structure) placeInFile(parentID, beforeID string) int {
	items := s.list.Items()
	if before := s.handleOf(beforeID); before.entry != nil && before.member == "" {
		return slices.Index(items, before.entry)
	}
	if parent, found := s.Find(parentID); found {
		family := setOf(append(s.entriesOf(s.subtrees(parent)), s.entryOf(parent)))
		for i, item := range slices.Backward(items) {
			if family[item] {
				return i + 1
			}
		}
	}
	return len(items)
}

// orderSiblings comes after the edit has been applied, and writes indices where the file's order has not given what is wanted.
// That is seldom, and only the engine knows the indices that members inherit.
func (s *structure) orderSiblings(objects map[handle]facade.FileObject) {
	for h, order := range s.siblings {
		parent := objects[h]
		if parent.Object == nil {
			continue
		}
		var children []facade.FileObject
		for _, child := range order {
			children = append(children, objects[child])
		}
		if slices.Equal(s.liveChildren(parent), idsOf(children)) {
			continue
		}
		var wanted, inFile []*jsonedit.Node
		isMember := map[*jsonedit.Node]bool{}
		for _, child := range children {
			values := s.ensureOwnValues(child)
			wanted = append(wanted, values)
			isMember[values] = child.Member != ""
		}
		slices.SortStableFunc(children, func(a, b facade.FileObject) int { return a.Entry - b.Entry })
		for _, child := range children {
			inFile = append(inFile, s.ownValues(child))
		}
		writeOrder(inFile, wanted, keySiblingIndex, isMember)
	}
}
