package document

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/document/jsonedit"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/transform"
)

// MakePrefab moves objects with their descendants into a new file, and puts an instance in their place and selects it.
// Several get a common root, where the first of them is. References that leave the prefab become the instance's overrides.
// Undo brings the objects back, and leaves the new file.
func (d *Document) MakePrefab(ids []string, diskPath string) (id string, err error) {
	path, err := d.AssetPath(diskPath)
	if err != nil {
		return "", err
	}
	file := d.diskPath(path)
	isWritten := false
	err = d.withReadablePrefab(file, func() error {
		selected, err := d.restructure(func(s *structure) error {
			text, err := s.extractPrefab(ids, path)
			if err == nil {
				err = d.writeNewPrefab(file, text)
			}
			isWritten = err == nil
			return err
		})
		if err == nil {
			id = selected[0]
		}
		return err
	})
	if err != nil && isWritten {
		err = errors.Join(err, os.Remove(file))
	}
	if err != nil {
		return "", fmt.Errorf("the prefab %s cannot be made: %w", path, err)
	}
	return id, nil
}

// writeNewPrefab takes the name first, so that it replaces no file, even one that appears meanwhile.
func (d *Document) writeNewPrefab(file string, text []byte) error {
	path, _ := d.LoadPath(file)
	isInUse := slices.ContainsFunc(d.Objects(), func(o facade.FileObject) bool { return o.Prefab == path })
	if file == d.paths.file || isInUse && !exists(file) {
		return errors.New("the scene uses that name already; choose another")
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	empty, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return errors.New("a file has that name already; choose another")
	}
	if err != nil {
		return err
	}
	if err := errors.Join(empty.Close(), writeFile(file, text)); err != nil {
		return errors.Join(err, os.Remove(file))
	}
	return nil
}

// extraction moves entries into a prefab.
type extraction struct {
	*structure
	tops []facade.FileObject
	// taken has the objects whose entries are moved, by their entries, and copies has the prefab's copy of each of their nodes.
	taken  map[*jsonedit.Node]facade.FileObject
	copies map[*jsonedit.Node]*jsonedit.Node

	instance   *jsonedit.Node
	instanceID string
	// rootID is that of the object that the instance stands for, or "" if the root is new.
	rootID string
}

// extractPrefab replaces objects by an instance, and returns the text of its prefab.
func (s *structure) extractPrefab(ids []string, path string) ([]byte, error) {
	tops, err := s.ownTops(ids, "made a prefab")
	if err != nil {
		return nil, err
	}
	if len(tops) == 0 {
		return nil, errors.New("nothing is selected")
	}
	objects := s.subtrees(tops...)
	s.secureOthers(objects)
	x := extraction{structure: s, tops: tops, taken: map[*jsonedit.Node]facade.FileObject{}, copies: map[*jsonedit.Node]*jsonedit.Node{}}
	var entries []*jsonedit.Node
	for _, o := range objects {
		if o.Member == "" {
			entries = append(entries, x.copyEntry(o))
		}
	}

	parentID := tops[0].Parent
	prefab := jsonedit.NewLike(s.root(), `{"format": "facet-scene", "version": 2, "relativePaths": true, "objects": []}`)
	list := prefab.Get(keyObjects)
	if len(tops) == 1 {
		x.takeAsRoot(tops[0])
	} else if err := x.addCommonRoot(list, nameOfFile(path)); err != nil {
		return nil, err
	}
	list.Insert(len(list.Items()), jsonedit.Verbatim, entries...)
	putText(x.instance, keyPrefab, path)
	x.redirectReferences()
	s.carryAssets(prefab, filepath.Dir(s.diskPath(path)))

	s.place([]*jsonedit.Node{x.instance}, []*jsonedit.Node{x.instance}, jsonedit.Tidy, parentID, tops[0].ID)
	s.leave(tops)
	s.list.Remove(s.entriesOf(objects)...)
	s.selected = []handle{{entry: x.instance}}
	s.raiseVersion()
	return prefab.Bytes(), nil
}

// copyEntry returns the prefab's entry for an object, in which it has the ID that it has now.
func (x *extraction) copyEntry(o facade.FileObject) *jsonedit.Node {
	x.taken[x.entryOf(o)] = o
	entry := x.entryOf(o).Clone(x.copies)
	if o.ID != o.Object.GetName() {
		putText(entry, keyID, o.ID)
	}
	removeIndices(entry)
	return entry
}

// takeAsRoot gives the instance what says who and where an object is.
func (x *extraction) takeAsRoot(o facade.FileObject) {
	root := x.copies[x.entryOf(o)]
	x.rootID = o.ID
	x.instanceID = o.ID
	x.instance = newEntry(o.Object.GetName())
	if hasID(root) {
		putText(x.instance, keyID, o.ID)
	}
	for _, key := range []string{keyActive, keyPosition, keyRotation, keyDegrees} {
		if value := root.Get(key); value != nil {
			put(x.instance, key, value.Clone(nil))
		}
	}
	if root.Get(keyPosition).IsNull() {
		position := x.localPose(o).Position // An instance may have it from its own prefab.
		writeVector(func() *jsonedit.Node { return x.instance }, keyPosition, mgl32.Vec3{}, position, roundScale)
	}
	remove(root, keyParent, keySiblingIndex, keyActive, keyPosition, keyRotation, keyDegrees)
}

// addCommonRoot puts the root where the first object is, so that what was on a grid stays on it.
func (x *extraction) addCommonRoot(list *jsonedit.Node, name string) error {
	first := x.tops[0]
	x.instanceID = x.uniqueName(name)
	x.instance = newEntry(x.instanceID)
	list.Insert(0, jsonedit.Tidy, newEntry(x.instanceID))

	pose := transform.IdentityPose()
	pose.Position = x.localPose(first).Position
	x.writePose(func() *jsonedit.Node { return x.instance }, transform.IdentityPose(), pose, first.Parent)
	world := x.worldMatrix(first.Parent).Mul4(mgl32.Translate3D(pose.Position.Elem()))
	for _, top := range x.tops {
		entry := x.copies[x.entryOf(top)]
		remove(entry, keySiblingIndex)
		putText(entry, keyParent, x.instanceID)
		if err := x.keepWorldPose(entry, top, first.Parent, world); err != nil {
			return err
		}
	}
	return nil
}

// memberOf returns the key among the instance's overrides for an ID that goes into the prefab, or "" for its root.
func (x *extraction) memberOf(id string) string {
	if id == x.rootID {
		return ""
	}
	return id
}

// redirectReferences has those that lead into the prefab go through the instance, and makes overrides of those that lead out.
func (x *extraction) redirectReferences() {
	var leaving []reference
	for _, r := range x.refs {
		_, startsInside := x.taken[r.entry()]
		_, endsInside := x.taken[x.handleOf(x.ownerOf(r.target)).entry]
		if endsInside {
			// The prefab has its own copy already, and an override may be made of this one.
			id := x.instanceID
			if member := x.memberOf(r.target); member != "" {
				id += "/" + member
			}
			r.id().Replace(jsonedit.String(id))
		} else if startsInside {
			leaving = append(leaving, r)
		}
	}
	for _, r := range leaving {
		x.copies[r.whole()].Replace(null())
		x.override(r)
	}
}

// override gives the instance the whole top-level field that has a reference in it.
func (x *extraction) override(r reference) {
	id := x.taken[r.entry()].ID
	path := r.path
	if path[1] == path[0].Get(keyOverrides) {
		id += "/" + path[2].Key()
		path = path[2:]
	}
	part := Part{Name: path[2].Key()}
	value := path[2:]
	if path[1] == path[0].Get(keyScripts) {
		part = Part{Name: path[2].Get(keyType).Text(), IsScript: true}
		for _, item := range path[1].Items()[:slices.Index(path[1].Items(), path[2])] {
			if isScript(item, part.Name) {
				part.Index++
			}
		}
		value = path[3:]
	}
	if part.IsScript && path[2].Get(keyRemoved).IsTrue() {
		return
	}
	fields := ensureFieldsNode(ensureValues(x.instance, x.memberOf(id)), part)
	if len(value) > 1 && value[0].IsObject() && r.whole() != value[0] && !isMap(x.storedType(part)) {
		fields.Set(value[1].Key(), value[1].Clone(nil))
	} else {
		fields.Replace(value[0].Clone(nil))
	}
}
