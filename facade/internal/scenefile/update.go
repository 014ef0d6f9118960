package scenefile

import (
	"bytes"
	"slices"

	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/systems/transform"
)

// updater takes a scene from one version of a file to the next. It reads the objects whose text has changed in both versions,
// and writes to the scene only what differs between the two. So whatever else the game has done to them stays.
type updater struct {
	opened *Opened
	// previous reads the last version, and next the new one.
	previous, next *loader
	// older has for each new node the old one of its id, and newer the reverse. Either may be nowhere.
	older, newer []int
	// away has the new nodes that count as removed only during the update.
	away []int
	// changes are made once nothing can fail.
	changes []func()
}

// Update applies a new version of the file, with its prefabs as they were. On an error the scene is as it was.
func (o *Opened) Update(file *File, into Destination) error {
	return o.update(file, into, filesOf(o.included))
}

// ReloadPrefabs is Update with the same text, and the prefabs as they are now.
func (o *Opened) ReloadPrefabs(into Destination) error {
	if len(o.included) == 0 {
		return nil
	}
	return o.update(o.outline.file, into, nil)
}

// Reload is Update with the prefabs as they are now, and so too the file if it is a level.
func (o *Opened) Reload(into Destination) (err error) {
	file := o.outline.file
	if o.isLevel {
		file, err = Read(file.catalog, file.path)
	}
	if err != nil {
		return err
	}
	return o.update(file, into, nil)
}

func (o *Opened) update(file *File, into Destination, pinned map[string]*File) (err error) {
	u := updater{opened: o, previous: o.reread(into), next: newLoader(file, into)}
	u.next.before = o
	u.next.pinned = pinned
	u.next.keepsTrack = true
	u.previous.files = u.next.files
	if err := u.next.readTop(); err != nil {
		return err
	}
	if len(u.next.levels) > 0 {
		return u.next.keys[keyLevels].Errorf(`a file that has "levels" is a save; load it with LoadFile`)
	}
	u.match()
	u.keepAway()
	u.findChanged()
	if err := u.next.readDrafts(); err != nil {
		return err
	}
	u.planSettings()
	for i := range u.next.drafts {
		if d := &u.next.drafts[i]; d.isWanted && !d.isNew && into.Alive(d.object) {
			u.planObject(i)
		}
	}
	u.next.world.Defer(func() { err = u.commit() })
	if err == nil {
		u.record()
	}
	return err
}

// match gives each new node the object of the old one with its id.
func (u *updater) match() {
	u.older = slices.Repeat([]int{nowhere}, len(u.next.nodes))
	u.newer = slices.Repeat([]int{nowhere}, len(u.previous.nodes))
	for i := range u.next.nodes {
		n := &u.next.nodes[i]
		if n.removed {
			continue
		}
		d := &u.next.drafts[i]
		old := i
		if old >= len(u.previous.nodes) || u.previous.nodes[old].id != n.id {
			var found bool
			old, found = u.previous.indexOf(n.id)
			if !found {
				old = nowhere
			}
		}
		if old == nowhere || u.newer[old] != nowhere || u.previous.nodes[old].removed {
			d.isNew = true
			continue
		}
		u.older[i] = old
		u.newer[old] = i
		d.object = u.opened.objects[old].object
		d.liveScripts = u.opened.objects[old].scripts
	}
}

// keepAway drops each object that a save has removed, and each new one beneath an object that is gone.
func (u *updater) keepAway() {
	l := u.next
	var queue []int
	for i, old := range u.older {
		if object := l.drafts[i].object; old != nowhere && (object == nil || !l.into.Alive(object)) {
			queue = append(queue, i)
		}
	}
	if queue == nil {
		return
	}
	children := l.children()
	for ; len(queue) > 0; queue = queue[1:] {
		i := queue[0]
		if l.drafts[i].object == nil {
			l.drafts[i].isNew = false
			l.nodes[i].removed = true
			u.away = append(u.away, i)
		}
		for _, child := range children[i] {
			if l.drafts[child].isNew {
				queue = append(queue, child)
			}
		}
	}
}

// findChanged has the new loader read each object that is new, or that may differ.
func (u *updater) findChanged() {
	idsChanged := slices.Contains(u.newer, nowhere)
	sameAssets := map[[2]*outline]bool{}
	changed := make([]bool, len(u.older))
	for i, old := range u.older {
		isNew := u.next.drafts[i].isNew
		changed[i] = isNew || old != nowhere && !sameLayers(&u.previous.nodes[old], &u.next.nodes[i], sameAssets)
		idsChanged = idsChanged || isNew
	}
	for i, old := range u.older {
		wanted := changed[i]
		if old != nowhere && !wanted {
			// What it refers to may have gone, or lost the component, and its name may lead elsewhere.
			opened := &u.opened.objects[old]
			refers := len(opened.targets) > 0 || opened.problem != nil
			wanted = refers && idsChanged || slices.ContainsFunc(opened.targets, func(target int) bool { return changed[u.newer[target]] })
		}
		u.next.drafts[i].isWanted = wanted && !u.next.nodes[i].removed
	}
}

func sameLayers(a, b *node, sameAssets map[[2]*outline]bool) bool {
	return a.isBare == b.isBare && slices.EqualFunc(a.layers, b.layers, func(a, b layer) bool {
		if a.in.folder != b.in.folder || !bytes.Equal(a.value.Source(), b.value.Source()) {
			return false
		}
		pair := [2]*outline{a.in, b.in}
		same, known := sameAssets[pair]
		if !known {
			same = b.in.assets.HasInlineOf(a.in.assets)
			sameAssets[pair] = same
		}
		return same || !assetfile.MayReferToInline(b.value)
	})
}

// commit runs inside Defer.
func (u *updater) commit() error {
	l := u.next
	if err := l.spawn(); err != nil {
		return err
	}
	children := l.children()
	u.unlink(children)
	l.linkHierarchy(children)
	l.finishNew()
	for _, change := range u.changes {
		change()
	}
	l.commitAssets()
	for old, i := range u.newer {
		if object := u.opened.objects[old].object; i == nowhere && object != nil && l.into.Alive(object) {
			l.world.Despawn(object.Entity())
		}
	}
	return nil
}

// unlink makes a root of each object that the file gives another parent or another place among its siblings, to be linked again.
func (u *updater) unlink(children map[int][]int) {
	l := u.next
	tree := transform.TreeOf(l.world)
	unlink := func(i int) {
		if d := &l.drafts[i]; !d.isNew && l.into.Alive(d.object) {
			_ = tree.SetParentLocal(d.object.Entity(), 0) // It is alive, and a root makes no cycle.
			d.isRelinked = true
		}
	}
	for i, old := range u.older {
		if old == nowhere || l.nodes[i].removed {
			continue
		}
		oldParent := u.previous.nodes[old].parent
		parent := l.nodes[i].parent
		if (oldParent == noParent) != (parent == noParent) || parent != noParent && u.older[parent] != oldParent {
			unlink(i)
		}
	}

	oldChildren := u.previous.children()
	for parent := range l.nodes {
		if children[parent] == nil || u.older[parent] == nowhere || l.nodes[parent].removed {
			continue
		}
		// Linking puts a child last, so all from the first that is out of place are linked again, unless the game has moved them away.
		staying := slices.DeleteFunc(oldChildren[u.older[parent]], func(old int) bool {
			return u.newer[old] == nowhere || l.drafts[u.newer[old]].isRelinked || l.nodes[u.newer[old]].removed
		})
		inPlace := true
		for at, child := range children[parent] {
			inPlace = inPlace && at < len(staying) && u.newer[staying[at]] == child
			if !inPlace && tree.Parent(l.drafts[child].object.Entity()) == l.drafts[parent].object.Entity() {
				unlink(child)
			}
		}
	}
}

// record makes the new version the open one.
func (u *updater) record() {
	l := u.next
	objects := make([]openedObject, len(l.nodes))
	sums := newSummer(l.world)
	for i, old := range u.older {
		d := &l.drafts[i]
		switch {
		case d.isNew:
			objects[i] = d.opened(0)
			objects[i].sum = sums.ofNew(d, l.nodes[i].name)
		case d.isWanted:
			objects[i] = d.opened(0)
		case old != nowhere:
			objects[i] = u.opened.objects[old]
			for at, target := range objects[i].targets {
				objects[i].targets[at] = u.newer[target]
			}
		}
	}
	for _, i := range u.away {
		l.nodes[i].removed = false // A save must name them as removed.
	}
	*u.opened = Opened{l.outline, l.included, objects, l.problems, u.opened.isLevel, []assetfile.Cache{u.opened.files[0], l.files}}
}
