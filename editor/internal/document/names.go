package document

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/facet/facet/editor/internal/document/jsonedit"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/format/plaintext"
)

// names gives out names that are no object's name or ID, and so serve as IDs.
type names struct {
	taken map[string]bool
	last  map[string]int // It has the number that each stem has come to.
}

func (s *structure) uniqueName(wish string) string {
	if s.names == nil {
		s.names = &names{taken: make(map[string]bool, len(s.Objects())), last: map[string]int{}}
		for _, o := range s.Objects() {
			s.names.taken[o.ID] = true
			if o.Member == "" {
				s.names.taken[o.Object.GetName()] = true
			}
		}
	}
	name := cleanName(wish)
	if name == "" {
		name = "Object"
	}
	stem := name
	if space := strings.LastIndex(name, " "); space > 0 && strings.Trim(name[space+1:], "0123456789") == "" {
		stem = name[:space]
	}
	for s.names.taken[name] {
		s.names.last[stem] = max(s.names.last[stem], 1) + 1
		name = stem + " " + strconv.Itoa(s.names.last[stem])
	}
	s.names.taken[name] = true
	return name
}

func cleanName(name string) string { return strings.TrimSpace(plaintext.Line(name, len(name))) }

// Rename gives an object another name. Its ID follows the name if it can, and references, parents and the selection follow that.
// It gets an "id" instead if the name is taken, or if other files may know it by its ID.
func (d *Document) Rename(id, name string) error {
	name = cleanName(name)
	if name == "" {
		return errors.New("the name is empty")
	}
	_, err := d.restructure(func(s *structure) error {
		o, err := s.object(id)
		if err != nil || o.Object.GetName() == name {
			return err
		}
		if o.Member == "" {
			err = s.reidentify(o, name)
		}
		putText(s.ensureOwnValues(o), keyName, name)
		return err
	})
	return err
}

// reidentify sees to all that goes by the ID or the name of an entry that is about to be renamed.
func (s *structure) reidentify(o facade.FileObject, name string) error {
	other, isID := s.Find(name)
	if isID && other.ID != o.ID && (other.Member != "" || strings.Contains(name, "#")) {
		return fmt.Errorf("the file uses %q to refer to another object; choose another name", name)
	}
	isTaken := isID && other.ID != o.ID
	for _, other := range s.Objects() {
		isTaken = isTaken || other.Member == "" && other.Object.GetName() == name
	}
	// What a prefab that cannot be read hides may refer to it too.
	keepsID := isTaken || hasID(s.entryOf(o)) || s.mayBePrefab() || len(s.file.Problems()) > 0
	if keepsID {
		s.pin(o)
	}
	s.secure(map[string]bool{o.Object.GetName(): true, name: true, o.ID: true}, func(other facade.FileObject) bool {
		return other.ID == o.ID && !keepsID
	})
	if !keepsID {
		s.eachLink(func(target string) bool { return s.ownerOf(target) == o.ID }, func(link *jsonedit.Node, target string) {
			link.Replace(jsonedit.String(name + strings.TrimPrefix(target, o.ID)))
		})
	}
	return nil
}

func hasID(entry *jsonedit.Node) bool { return entry.Get(keyID).Text() != "" }

// pin writes an entry's ID down, so that it stays whatever else changes.
func (s *structure) pin(o facade.FileObject) { putText(s.entryOf(o), keyID, o.ID) }

// secure readies the entries of some names for a change in who has those names, or in their order.
// Each that something refers to is pinned, and references that go by its name are given its ID.
func (s *structure) secure(names map[string]bool, skip func(facade.FileObject) bool) {
	affected := map[string]facade.FileObject{}
	pinsAll := s.mayBePrefab()
	for _, o := range s.Objects() {
		if o.Member == "" && names[o.Object.GetName()] && !skip(o) {
			affected[o.ID] = o
			if pinsAll {
				s.pin(o)
			}
		}
	}
	if len(affected) == 0 {
		return
	}
	isAffected := func(target string) bool { return affected[s.ownerOf(target)].Object != nil }
	s.eachLink(isAffected, func(link *jsonedit.Node, target string) {
		o := affected[s.ownerOf(target)]
		s.pin(o)
		if target == o.ID && link.Text() == o.Object.GetName() && link.Text() != target {
			link.Replace(jsonedit.String(target))
		}
	})
}

// secureOthers is secure for entries that are about to be removed.
func (s *structure) secureOthers(removed []facade.FileObject) {
	names := map[string]bool{}
	for _, o := range removed {
		if o.Member == "" {
			names[o.Object.GetName()] = true
			names[o.ID] = true
		}
	}
	goes := setOf(idsOf(removed))
	s.secure(names, func(o facade.FileObject) bool { return goes[o.ID] })
}

// eachLink visits the string of each reference and parent that leads to a target which is wanted.
func (s *structure) eachLink(isWanted func(target string) bool, visit func(link *jsonedit.Node, target string)) {
	for _, r := range s.refs {
		if r.id().IsString() && isWanted(r.target) {
			visit(r.id(), r.target)
		}
	}
	for _, o := range s.Objects() {
		if o.Member != "" || o.Parent == "" || !isWanted(o.Parent) {
			continue
		}
		if link := s.entryOf(o).Get(keyParent); link != nil {
			visit(link, o.Parent)
		}
	}
}

// linkTo returns an ID for a new link, and pins it if it is one that counts the objects of a name.
func (s *structure) linkTo(id string) string {
	if owner, _ := s.Find(s.ownerOf(id)); owner.ID != owner.Object.GetName() {
		s.pin(owner)
	}
	return id
}
