package document

import (
	"fmt"
	"slices"
	"strings"

	"github.com/facet/facet/editor/internal/document/jsonedit"
	"github.com/facet/facet/facade"
)

// structure is an edit that adds, removes, moves or renames entries. IDs, objects and references are as they were when it began.
type structure struct {
	*Document
	list *jsonedit.Node
	// oldEntries goes with FileObject.Entry.
	oldEntries []*jsonedit.Node
	children   map[string][]facade.FileObject // They are in the file's order, and the roots are under "".
	refs       []reference
	names      *names

	// selected is the selection that is to be, and siblings the order that the children of some parents are to have.
	selected []handle
	siblings map[handle][]handle
}

// handle stays with an object while its ID and the index of its entry change. The zero handle is the parent of the roots.
type handle struct {
	entry  *jsonedit.Node
	member string
}

// restructure makes such an edit, and returns the selection after it.
func (d *Document) restructure(edit func(*structure) error) (selected []string, err error) {
	err = d.change(func() error {
		s := d.newStructure()
		apply := d.keepOrders()
		if err := edit(s); err != nil {
			return err
		}
		if err := apply(); err != nil {
			return err
		}
		objects := s.objectsByHandle()
		for _, h := range s.selected {
			selected = append(selected, objects[h].ID)
		}
		d.Select(selected...)
		s.orderSiblings(objects)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return selected, nil
}

func (d *Document) newStructure() *structure {
	s := &structure{
		Document:   d,
		list:       d.root().Get(keyObjects),
		oldEntries: slices.Clone(d.entries()),
		children:   map[string][]facade.FileObject{},
		refs:       d.references(),
		siblings:   map[handle][]handle{},
	}
	for _, o := range d.Objects() {
		s.children[o.Parent] = append(s.children[o.Parent], o)
	}
	for _, id := range d.Selection() {
		s.selected = append(s.selected, s.handleOf(id))
	}
	return s
}

func (s *structure) entryOf(o facade.FileObject) *jsonedit.Node { return s.oldEntries[o.Entry] }

func (s *structure) handleOf(id string) handle {
	o, found := s.Find(id)
	if !found {
		return handle{}
	}
	return handle{s.entryOf(o), o.Member}
}

// objectsByHandle returns the objects that the edit has led to, as far as the selection and the siblings need them.
func (s *structure) objectsByHandle() map[handle]facade.FileObject {
	objects := map[handle]facade.FileObject{}
	wanted := slices.Clone(s.selected)
	for parent, children := range s.siblings {
		wanted = append(append(wanted, parent), children...)
	}
	for _, h := range wanted {
		objects[h] = facade.FileObject{}
	}
	entries := s.list.Items()
	for _, o := range s.Objects() {
		h := handle{entries[o.Entry], o.Member}
		if _, isWanted := objects[h]; isWanted {
			objects[h] = o
		}
	}
	return objects
}

// tops returns the objects of some IDs in the file's order, but for those that are beneath another of them.
func (s *structure) tops(ids []string) (tops []facade.FileObject, err error) {
	given := map[string]bool{}
	for _, id := range ids {
		if _, err := s.object(id); err != nil {
			return nil, err
		}
		given[id] = true
	}
	for _, o := range s.Objects() {
		if given[o.ID] && !s.isWithin(o.Parent, given) {
			tops = append(tops, o)
		}
	}
	return tops, nil
}

// ownTops is tops for an edit that a member of an instance cannot take.
func (s *structure) ownTops(ids []string, verb string) ([]facade.FileObject, error) {
	tops, err := s.tops(ids)
	for _, o := range tops {
		if o.Member != "" {
			return nil, fmt.Errorf("%s is part of a prefab, and so cannot be %s here; open the prefab's own file", o.ID, verb)
		}
	}
	return tops, err
}

// isWithin reports whether an object or one of its ancestors is among some.
func (s *structure) isWithin(id string, some map[string]bool) bool {
	for id != "" && !some[id] {
		o, _ := s.Find(id)
		id = o.Parent
	}
	return id != ""
}

// subtrees returns some objects and all their descendants, with each entry's own object in the order of the entries.
func (s *structure) subtrees(tops ...facade.FileObject) []facade.FileObject {
	all := slices.Clone(tops)
	for i := 0; i < len(all); i++ {
		all = append(all, s.children[all[i].ID]...)
	}
	slices.SortStableFunc(all, func(a, b facade.FileObject) int { return a.Entry - b.Entry })
	return all
}

// entriesOf returns the entries of those among some objects that are not members.
func (s *structure) entriesOf(objects []facade.FileObject) (entries []*jsonedit.Node) {
	for _, o := range objects {
		if o.Member == "" {
			entries = append(entries, s.entryOf(o))
		}
	}
	return entries
}

// ownerOf returns the ID of the entry that an ID belongs to, even if it is that of a member which has been removed.
func (s *structure) ownerOf(id string) string {
	for {
		o, found := s.Find(id)
		slash := strings.LastIndex(id, "/")
		switch {
		case found && o.Member != "":
			return strings.TrimSuffix(id, "/"+o.Member)
		case found || slash < 0:
			return id
		}
		id = id[:slash]
	}
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

func idsOf(objects []facade.FileObject) []string {
	ids := make([]string, len(objects))
	for i, o := range objects {
		ids[i] = o.ID
	}
	return ids
}
