package facade

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/codec"
	"github.com/facet/facet/internal/jsonc"
	"github.com/facet/facet/systems/transform"
)

// saver writes one scene file.
type saver struct {
	codec.Encoder
	scene   *Scene
	entries []saveEntry // in the file's order
	entryAt []int32     // by entity index: the place in entries plus one, or unsaved
	pages   [][]byte    // of the objects' text, as one buffer would be copied each time that it grew
	added   []int       // each script's addedIndex, in the file's order

	nameCounts, idCounts map[string]int
	assets               assetSaver
	components           []namedComponent
}

const unsaved, pageBytes = -1, 1 << 16

type saveEntry struct {
	entity       ecs.Entity
	object       *GameObject // nil if it has none
	siblingIndex int
	// An object gets an id when something first refers to it, which may be after it has been written.
	id           string
	page, idFrom int // where in the text it would go
}

func (e *saveEntry) name() string {
	if e.object == nil {
		return ""
	}
	return e.object.name
}

type namedComponent struct {
	name  string
	kind  *storedKind // nil for the game's own data
	value any
}

func (s *Scene) encode() ([]byte, error) {
	if s.closing || s.changing {
		return nil, errors.New("the scene is being torn down, or has been; save before Close or ChangeScene")
	}
	v := s.newSaver()
	text, err := v.file()
	if inner := v.InnerPointer(); err == nil && inner != nil {
		v = s.newSaver() // the second time round it is refused where it is met, by name
		v.Refuse(inner)
		return v.file()
	}
	return text, err
}

func (s *Scene) newSaver() *saver {
	v := &saver{scene: s, nameCounts: map[string]int{}, idCounts: map[string]int{}, assets: assetSaver{files: assetFiles{}}}
	v.Encoder = codec.Encoder{Rules: fileRules, Writer: &jsonc.Writer{Indent: 1}, Reference: v.reference, Rank: v.rank}
	return v
}

func (v *saver) file() ([]byte, error) {
	s, objects := v.scene, v.Writer
	if v.survey(); len(v.entries) > MaxSavedObjects {
		return nil, fmt.Errorf("%d objects pass the limit of %d", len(v.entries), MaxSavedObjects)
	}
	objects.Open('[', false)
	for i := range v.entries {
		if err := cmp.Or(v.object(&v.entries[i]), objects.Check()); err != nil {
			return nil, codec.About(fmt.Sprintf("the object %q (%v)", v.entries[i].name(), v.entries[i].entity), err)
		}
		if len(objects.Text) >= pageBytes {
			v.pages = append(v.pages, objects.Take())
		}
	}
	objects.Close()
	v.pages = append(v.pages, objects.Take())

	file := &jsonc.Writer{}
	file.Open('{', false)
	file.Key(fileKeys[keyFormat])
	file.String(fileFormat)
	file.Key(fileKeys[keyVersion])
	v.Writer = file
	v.Int(fileVersion)
	file.Key(fileKeys[keySettings])
	if err := v.Fields(reflect.ValueOf(new(settingsOf(s.world))).Elem(), reflect.ValueOf(defaultSettings())); err != nil {
		return nil, err
	}
	if err := v.writeAssets(); err != nil {
		return nil, err
	}
	file.Key(fileKeys[keyObjects])
	v.spliceObjects(objects)
	file.Close()
	file.Text = append(file.Text, '\n')
	return file.Text, file.Check()
}

// survey lists what is saved, and the orders that the file must keep.
func (v *saver) survey() {
	s := v.scene
	all := s.entitiesByAge()
	indices := 0
	for _, e := range all {
		indices = max(indices, e.Index()+1)
	}
	v.entryAt = make([]int32, indices)
	for _, e := range all {
		if v.entryAt[e.Index()] == 0 && (s.isDestroyed(e) || ecs.Has[Unsaved](s.world, e)) {
			s.tree.Walk(e, func(e ecs.Entity) bool {
				fresh := v.entryAt[e.Index()] == 0
				v.entryAt[e.Index()] = unsaved
				return fresh
			})
		}
	}
	serials := make([]uint64, 0, s.scripts.attached)
	v.entries = make([]saveEntry, 0, len(all))
	for _, e := range all {
		if v.entryAt[e.Index()] != unsaved {
			v.entries = append(v.entries, saveEntry{entity: e, object: s.objects.of(e), siblingIndex: -1})
			v.entryAt[e.Index()] = int32(len(v.entries))
			v.nameCounts[v.entries[len(v.entries)-1].name()]++
			for script := range v.scriptsOf(s.objects.of(e)) {
				serials = append(serials, script.serial)
			}
		}
	}
	v.added = placesOf(serials)
	var children []ecs.Entity
	for _, parent := range v.entries {
		children = slices.DeleteFunc(s.tree.AppendChildren(children[:0], parent.entity), func(e ecs.Entity) bool { return v.entryAt[e.Index()] == unsaved })
		byAge := func(a, b ecs.Entity) int { return int(v.entryAt[a.Index()] - v.entryAt[b.Index()]) }
		if slices.IsSortedFunc(children, byAge) {
			continue
		}
		for i, child := range children {
			v.entryOf(child).siblingIndex = i
		}
		slices.SortFunc(children, byAge)
		places := make([]int, len(children))
		for i, child := range children {
			places[i] = v.entryOf(child).siblingIndex
		}
		outOfPlace(places)
		for i, child := range children {
			v.entryOf(child).siblingIndex = places[i]
		}
	}
}

// placesOf returns the place of each serial among them all, or -1 where that goes without saying.
func placesOf(serials []uint64) []int {
	places := slices.Repeat([]int{-1}, len(serials))
	if !slices.IsSorted(serials) {
		sorted := slices.Sorted(slices.Values(serials))
		for i, serial := range serials {
			places[i], _ = slices.BinarySearch(sorted, serial)
		}
		outOfPlace(places)
	}
	return places
}

func (v *saver) entryOf(e ecs.Entity) *saveEntry { return &v.entries[v.entryAt[e.Index()]-1] }

func (v *saver) scriptsOf(o *GameObject) iter.Seq[*script] {
	return func(yield func(*script) bool) {
		for i := 0; o != nil && i < len(o.scripts); i++ {
			if s := o.scripts[i]; !s.removed && v.scene.catalog.scripts.first[reflect.TypeOf(s.value)] != leftOut && !yield(s) {
				return
			}
		}
	}
}

func (v *saver) object(entry *saveEntry) error {
	s, w, e := v.scene, v.Writer, entry.entity
	w.Open('{', false)
	w.Key(objectKeys[keyName])
	w.String(entry.name())
	entry.page, entry.idFrom = len(v.pages), len(w.Text)
	if parent := s.tree.Parent(e); parent != 0 {
		w.Key(objectKeys[keyParent])
		w.String(v.idOf(v.entryOf(parent)))
	}
	if entry.siblingIndex >= 0 {
		w.Key(objectKeys[keySiblingIndex])
		v.Int(entry.siblingIndex)
	}
	if !s.tree.Active(e) {
		w.Key(objectKeys[keyActive])
		w.Word([]byte("false"))
	}
	err := cmp.Or(jsonc.CheckText(entry.name()), v.pose(e), v.writeComponents(e), v.scripts(entry.object))
	w.Close()
	return err
}

func (v *saver) pose(e ecs.Entity) error {
	world, w := v.scene.world, v.Writer
	pose := v.scene.tree.LocalPose(e)
	p, r, s := pose.Position, pose.Rotation, pose.Scale
	for i, numbers := range [...][]float32{p[:], {r.V[0], r.V[1], r.V[2], r.W}, s[:]} {
		if !finite(numbers...) {
			return fmt.Errorf("its %s is %v", poseKeys[i], slices.Clone(numbers))
		}
		if !slices.Equal(numbers, [...][]float32{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}[i]) {
			w.Key(poseKeys[i])
			v.Floats(numbers...)
		}
	}
	has := [...]bool{ecs.Has[transform.Position](world, e), ecs.Has[transform.Rotation](world, e), ecs.Has[transform.Scale](world, e), ecs.Has[transform.WorldMatrix](world, e)}
	if slices.Contains(has[:], false) {
		w.Key(objectKeys[keyWithout])
		w.Open('[', true)
		for i := range has {
			if !has[i] {
				w.String(poseKeys[i])
			}
		}
		w.Close()
	}
	return nil
}

func (v *saver) writeComponents(e ecs.Entity) error {
	s := v.scene
	v.components = v.components[:0]
	for component := range s.world.Components(e) {
		t := reflect.TypeOf(component).Elem()
		if kind := storedKindOf[t]; kind != nil {
			v.components = append(v.components, namedComponent{kind.name, kind, component})
		} else if name := s.catalog.data.first[t]; name != "" && name != leftOut {
			v.components = append(v.components, namedComponent{name, nil, component})
		} else if name == "" && !transform.IsBookkeeping(component) && !slices.ContainsFunc(newObjectColumns, func(column any) bool { return reflect.TypeOf(column) == t }) {
			return fmt.Errorf(`its component %v has no name; give the scene the option facade.WithData[%[1]v](%q), or the name "-" to leave it out`, t, t.Name())
		}
	}
	if len(v.components) == 0 {
		return nil
	}
	slices.SortFunc(v.components, func(a, b namedComponent) int { return cmp.Compare(a.name, b.name) })
	at := storage{s, animatedModel(s.world, e), animatedModel(s.world, s.tree.Parent(e))}
	v.Writer.Key(objectKeys[keyComponents])
	v.Writer.Open('{', false)
	defer v.Writer.Close()
	for _, c := range v.components {
		v.Writer.Key(c.name)
		if err := v.component(at, c); err != nil {
			return codec.Within(c.name, err)
		}
	}
	return nil
}

func (v *saver) component(at storage, c namedComponent) error {
	if c.kind == nil {
		return v.Value(reflect.ValueOf(c.value).Elem())
	}
	stored, err := c.kind.store(at, c.value)
	if err != nil {
		return err
	}
	if value := reflect.ValueOf(stored).Elem(); value.Kind() != reflect.Struct {
		return v.Value(value)
	}
	return v.Fields(reflect.ValueOf(stored).Elem(), c.kind.defaults)
}

func (v *saver) scripts(o *GameObject) error {
	w, opened := v.Writer, false
	for s := range v.scriptsOf(o) {
		t := reflect.TypeOf(s.value)
		name := v.scene.catalog.scripts.first[t]
		if name == "" {
			return fmt.Errorf(`its script %v has no name; give the scene the option facade.WithScript[%[1]v](%q), or the name "-" to leave it out`, t, t.Elem().Name())
		}
		if !opened {
			w.Key(objectKeys[keyScripts])
			w.Open('[', false)
			opened = true
		}
		w.Open('{', false)
		w.Key(scriptKeys[keyType])
		w.String(name)
		if v.added[0] >= 0 {
			w.Key(scriptKeys[keyAddedIndex])
			v.Int(v.added[0])
		}
		if v.added = v.added[1:]; s.disabled {
			w.Key(scriptKeys[keyEnabled])
			w.Word([]byte("false"))
		}
		w.Key(scriptKeys[keyFields])
		v.Hold(reflect.ValueOf(s.value))
		if err := v.Fields(reflect.ValueOf(s.value).Elem(), reflect.Value{}); err != nil {
			return codec.Within(name, err)
		}
		w.Close()
	}
	if opened {
		w.Close()
	}
	return nil
}

// spliceObjects puts in the ids as it goes.
func (v *saver) spliceObjects(objects *jsonc.Writer) {
	const idKey = ",\n      \"id\": "
	entries := slices.DeleteFunc(v.entries, func(entry saveEntry) bool { return entry.id == "" || entry.id == entry.name() })
	file, size := v.Writer, objects.Taken+len("\n}\n")
	for _, entry := range entries {
		size += len(idKey) + len(entry.id) + len(`""`)
	}
	file.Splice(objects)
	file.Text, file.Values = slices.Grow(file.Text, size), file.Values+2*len(entries)
	for page, text := range v.pages {
		done := 0
		for ; len(entries) > 0 && entries[0].page == page; entries = entries[1:] {
			file.Text = jsonc.AppendQuoted(append(append(file.Text, text[done:entries[0].idFrom]...), idKey...), entries[0].id)
			done = entries[0].idFrom
		}
		file.Text = append(file.Text, text[done:]...)
	}
}
