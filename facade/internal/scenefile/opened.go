package scenefile

import (
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/jsonc"
)

// Opened is a file whose objects are in a scene, and that knows which they are.
type Opened struct {
	outline  *outline
	included map[string]inclusion
	objects  []openedObject // They go with the nodes.
	problems []error
	// isLevel says that it has been read from its path, so that a save can refer to that.
	isLevel bool
	// files keeps alive the assets whose addresses are in the sums.
	files []assetfile.Cache
}

type openedObject struct {
	object  Object // It is nil for a node that is removed, or that stays away.
	scripts []any
	// targets are the nodes that its values refer to.
	targets []int
	problem error
	// sum is that of scenery as it was loaded, and is 0 for an object that a save must have whole.
	sum uint64
}

// Open is Load for a file that stays open. A level is one that has been read from its path.
func (f *File) Open(into Destination, isLevel bool) (*Opened, error) {
	return f.open(into, isLevel, nil)
}

// Reopen opens a text in place of one whose objects are gone, with the versions of the prefabs that those had.
func (o *Opened) Reopen(file *File, into Destination) (*Opened, error) {
	return file.open(into, o.isLevel, filesOf(o.included))
}

func (f *File) open(into Destination, isLevel bool, pinned map[string]*File) (*Opened, error) {
	if levels := assetfile.Member(f.root, fileKeys[keyLevels]); levels.Len() > 0 {
		return nil, levels.Errorf(`a file that has "levels" is a save; load it with LoadFile`)
	}
	l := newLoader(f, into)
	l.pinned = pinned
	l.keepsTrack = true
	if err := l.load(); err != nil {
		return nil, err
	}
	opened := l.openLevel(includedLevel{l.outline, 0})
	opened.isLevel = isLevel
	return opened, nil
}

// OpenPrefab adds the objects of a prefab's file to a workbench, and returns their root.
func (f *File) OpenPrefab(into Destination) (root Object, uses func(path string) bool, err error) {
	l := newLoader(f, into)
	if err := l.load(); err != nil {
		return nil, nil, err
	}
	index, err := l.outline.root()
	if err != nil {
		return nil, nil, err
	}
	assets := f.catalog.assets
	keys := append(slices.Collect(maps.Keys(l.included)), assets.Key(f.path))
	return l.drafts[index].object, func(path string) bool { return slices.Contains(keys, assets.Key(path)) }, nil
}

// openLevel returns what a load has made of one of its outlines.
func (l *loader) openLevel(level includedLevel) *Opened {
	level.isTop = true
	opened := &Opened{outline: level.outline, included: l.included, problems: l.problems, isLevel: true, files: []assetfile.Cache{l.files}}
	opened.objects = make([]openedObject, len(level.nodes))
	sums := newSummer(l.world)
	for i := range opened.objects {
		n := &l.nodes[level.base+i]
		d := &l.drafts[level.base+i]
		opened.objects[i] = d.opened(level.base)
		if replacedBySave := level.outline != l.outline && n.entry != noEntry; replacedBySave {
			opened.objects[i].targets = nil
		} else {
			opened.objects[i].sum = sums.ofNew(d, n.name)
		}
	}
	return opened
}

func (d *draft) opened(base int) openedObject {
	o := openedObject{object: d.object, problem: d.problem}
	for _, script := range d.scripts {
		o.scripts = append(o.scripts, script.live)
	}
	for _, target := range d.targets {
		o.targets = append(o.targets, target-base)
	}
	return o
}

// assetsLike returns what has read the assets of the last version of an outline's file, or nil. So does a nil Opened.
func (o *Opened) assetsLike(next *outline) *assetfile.Loader {
	switch {
	case o == nil:
		return nil
	case next.isTop:
		return o.outline.assets
	}
	if known := o.included[next.file.catalog.assets.Key(next.file.path)]; known.outline != nil {
		return known.outline.assets
	}
	return nil
}

// Path returns the one that the file was opened by.
func (o *Opened) Path() string { return o.outline.file.path }

// IsLevel reports whether the file has been read from its path.
func (o *Opened) IsLevel() bool { return o.isLevel }

// Uses reports whether the objects come from a file, or would if it could be read.
func (o *Opened) Uses(path string) bool {
	assets := o.outline.file.catalog.assets
	_, isIncluded := o.included[assets.Key(path)]
	return isIncluded || o.isLevel && assets.Key(path) == assets.Key(o.Path())
}

// Problems returns what has been let through because the scene is being edited.
func (o *Opened) Problems() []error {
	problems := slices.Clone(o.problems)
	for i := range o.objects {
		if problem := o.objects[i].problem; problem != nil {
			problems = append(problems, problem)
		}
	}
	return problems
}

// Listed is one of an open file's objects.
type Listed struct {
	ID, Parent     string
	Object         Object
	Entry          int
	Member, Prefab string
}

// List returns the objects in the file's order, with the members of an instance after it.
func (o *Opened) List() []Listed {
	nodes := o.outline.nodes
	list := make([]Listed, 0, len(nodes))
	first := 0 // The objects of the entry in hand begin here.
	for i := range nodes {
		n := &nodes[i]
		if o.objects[i].object == nil {
			continue
		}
		if len(list) > 0 && list[first].Entry != n.entry {
			first = len(list)
		}
		listed := Listed{ID: n.id, Object: o.objects[i].object, Entry: n.entry, Member: n.member, Prefab: n.prefab}
		if n.parent != noParent {
			listed.Parent = nodes[n.parent].id
		}
		if n.member == "" {
			list = slices.Insert(list, first, listed)
		} else {
			list = append(list, listed)
		}
	}
	return list
}

// reread returns a loader that reads the file's present version again, with references that lead to its objects.
func (o *Opened) reread(into Destination) *loader {
	l := newLoader(o.outline.file, into)
	l.outline = o.outline
	l.borrowed = map[*outline]*assetfile.Loader{}
	l.Budget.TextBytes = o.outline.bytes
	l.drafts = make([]draft, len(o.objects))
	for i, object := range o.objects {
		l.drafts[i] = draft{object: object.object, liveScripts: object.scripts}
	}
	return l
}

// References visits each reference to an object in the file's own text, but for the parents.
func (o *Opened) References(into Destination, visit func(offset int, id string)) {
	l := o.reread(into)
	seen := map[int]bool{}
	l.onReference = func(id jsonc.Value, index int) {
		if !seen[id.Offset()] {
			seen[id.Offset()] = true
			visit(id.Offset(), l.nodes[index].id)
		}
	}
	for i := range l.drafts {
		l.drafts[i].isWanted = len(o.objects[i].targets) > 0
	}
	_ = l.readDrafts() // It has been read before, and only an asset that has gone since can fail.
}

// Encode returns what the file would have for the value that a pointer leads to.
func (o *Opened) Encode(source Source, pointer any) ([]byte, error) {
	s := newSaver(o.outline.file.catalog, source)
	s.assets.WriteAsIn(o.outline.assets)
	s.listLate = sync.OnceFunc(func() { o.listEntries(s) })
	s.Writer = &jsonc.Writer{}
	if err := s.Value(reflect.ValueOf(pointer).Elem()); err != nil {
		return nil, err
	}
	return s.Writer.Text, s.assets.CheckNoNewInline()
}

// listEntries gives a saver the objects of the file, by their ids.
func (o *Opened) listEntries(s *saver) {
	all := s.source.Entities()
	s.markUnsaved(all)
	s.entries = make([]entry, 0, len(o.objects))
	for _, e := range all {
		s.entryAt[e.Index()] = unsaved
	}
	for i, opened := range o.objects {
		if opened.object != nil && s.source.Alive(opened.object) {
			s.addEntry(opened.object.Entity())
			s.entries[len(s.entries)-1].id = o.outline.nodes[i].id
		}
	}
}
