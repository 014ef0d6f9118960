package document

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/document/jsonedit"
	"github.com/facet/facet/facade"
)

// Reparent makes objects children of a parent, or roots if that is "". They go before one of its children, or last if that is "".
// They keep their poses in the world.
func (d *Document) Reparent(ids []string, parentID, beforeID string) error {
	_, err := d.restructure(func(s *structure) error {
		tops, err := s.ownTops(ids, "moved")
		if err != nil || len(tops) == 0 {
			return err
		}
		isMoved := setOf(idsOf(tops))
		beforeID, err := s.placeAmongChildren(parentID, beforeID, isMoved)
		if err != nil {
			return err
		}
		if s.isWithin(parentID, isMoved) {
			return fmt.Errorf("%s cannot be put beneath itself", parentID)
		}
		if s.areInPlace(tops, parentID, beforeID) {
			return nil
		}

		// Descendants move too, so that the text stays in the order of the hierarchy.
		moved := s.subtrees(tops...)
		counted := map[string]bool{}
		for _, o := range moved {
			if o.Member == "" && o.ID != o.Object.GetName() && !hasID(s.entryOf(o)) {
				counted[o.Object.GetName()] = true
			}
		}
		s.secure(counted, func(facade.FileObject) bool { return false })
		for _, top := range tops {
			if err := s.keepWorldPose(s.entryOf(top), top, parentID, s.worldMatrix(parentID)); err != nil {
				return err
			}
		}
		s.leave(tops)
		s.list.Extract(s.entriesOf(moved)...)
		s.place(s.entriesOf(moved), s.entriesOf(tops), jsonedit.Verbatim, parentID, beforeID)
		return nil
	})
	return err
}

func (s *structure) childIDs(parentID string) []string {
	if parent, found := s.Find(parentID); found {
		return s.liveChildren(parent)
	}
	return idsOf(s.children[""])
}

// placeAmongChildren checks a place, and returns the first child from there on that does not move.
func (s *structure) placeAmongChildren(parentID, beforeID string, isMoved map[string]bool) (string, error) {
	if _, err := s.object(parentID); err != nil && parentID != "" {
		return "", err
	}
	if beforeID == "" {
		return "", nil
	}
	children := s.childIDs(parentID)
	at := slices.Index(children, beforeID)
	if at < 0 {
		return "", fmt.Errorf("%q is not among the children of %q", beforeID, parentID)
	}
	for _, id := range children[at:] {
		if !isMoved[id] {
			return id, nil
		}
	}
	return "", nil
}

func (s *structure) areInPlace(tops []facade.FileObject, parentID, beforeID string) bool {
	children := s.childIDs(parentID)
	if at := slices.Index(children, beforeID); at >= 0 {
		children = children[:at]
	}
	return slices.Equal(children[max(len(children)-len(tops), 0):], idsOf(tops))
}

func (d *Document) worldMatrix(id string) mgl32.Mat4 {
	if o, found := d.Find(id); found {
		return o.Object.GetTransform().GetWorldMatrix()
	}
	return mgl32.Ident4()
}

// keepWorldPose writes to an object's entry the pose that it needs beneath another parent.
func (s *structure) keepWorldPose(entry *jsonedit.Node, o facade.FileObject, parentID string, parent mgl32.Mat4) error {
	if parent == s.worldMatrix(o.Parent) {
		return nil
	}
	old := s.localPose(o)
	pose, ok := poseWithin(parent, s.worldMatrix(o.ID), old)
	if !ok || checkPose(pose) != nil {
		return fmt.Errorf("%s has a scale of 0, so nothing beneath it can keep its place; give it another first", parentID)
	}
	s.writePose(func() *jsonedit.Node { return entry }, old, pose, parentID)
	return nil
}

// Delete removes objects with their descendants, and sets the references to them to null. A member of an instance is marked as removed.
func (d *Document) Delete(ids []string) error {
	_, err := d.restructure(func(s *structure) error {
		tops, err := s.tops(ids)
		if err != nil {
			return err
		}
		removed := s.subtrees(tops...)
		goes := setOf(idsOf(removed))
		entries := s.entriesOf(removed)
		for _, r := range s.refs {
			if goes[r.target] || goes[s.ownerOf(r.target)] {
				r.whole().Replace(null())
			}
		}
		s.secureOthers(removed)
		for _, o := range removed {
			if overrides := s.entryOf(o).Get(keyOverrides); o.Member != "" && goes[o.Parent] {
				overrides.Remove(overrides.GetExact(o.Member))
			} else if o.Member != "" {
				values := s.ensureOwnValues(o)
				merge(values, values, jsonedit.Parse(`{"removed": true}`), nil)
			}
		}
		s.leave(tops)
		s.list.Remove(entries...)
		return nil
	})
	return err
}

// Duplicate copies objects with their descendants, and selects the copies. References among those lead to the copies.
func (d *Document) Duplicate(ids []string) (newIDs []string, err error) {
	return d.restructure(func(s *structure) error {
		tops, err := s.ownTops(ids, "duplicated")
		if err != nil {
			return err
		}
		copies := s.duplicate(s.subtrees(tops...))
		s.selected = nil
		var parents []string
		byParent := map[string][]facade.FileObject{}
		for _, top := range tops {
			s.selected = append(s.selected, handle{entry: copies[s.entryOf(top)]})
			if byParent[top.Parent] == nil {
				parents = append(parents, top.Parent)
			}
			byParent[top.Parent] = append(byParent[top.Parent], top)
		}
		copiesOf := func(objects []facade.FileObject) []*jsonedit.Node {
			entries := s.entriesOf(objects)
			for i := range entries {
				entries[i] = copies[entries[i]]
			}
			return entries
		}
		for _, parent := range parents {
			s.place(copiesOf(s.subtrees(byParent[parent]...)), copiesOf(byParent[parent]), jsonedit.Verbatim, parent, "")
		}
		return nil
	})
}

// duplicate returns the copy of each node of some objects' entries. They have names of their own, and no place yet.
func (s *structure) duplicate(objects []facade.FileObject) map[*jsonedit.Node]*jsonedit.Node {
	copies := map[*jsonedit.Node]*jsonedit.Node{}
	newNames := map[string]string{}
	for _, o := range objects {
		if o.Member != "" {
			continue
		}
		s.entryOf(o).Items() // Its parent is then among the nodes that are copied one by one.
		entry := s.entryOf(o).Clone(copies)
		newNames[o.ID] = s.uniqueName(o.Object.GetName())
		putText(entry, keyName, newNames[o.ID])
		remove(entry, keyID)
		removeIndices(entry)
	}
	s.eachLink(func(target string) bool { return newNames[s.ownerOf(target)] != "" }, func(link *jsonedit.Node, target string) {
		if copied := copies[link]; copied != nil {
			owner := s.ownerOf(target)
			copied.Replace(jsonedit.String(newNames[owner] + strings.TrimPrefix(target, owner)))
		}
	})
	return copies
}
