package scenefile

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// File is a scene file that has been parsed as JSON. It keeps the assets that it has led to, and can be read several times.
type File struct {
	catalog *Catalog
	root    jsonc.Value
	assets  assetCache
}

// Parse reads the text of a scene file.
func Parse(catalog *Catalog, r io.Reader) (*File, error) {
	root, err := jsonc.Read(r)
	if err != nil {
		return nil, err
	}
	return &File{catalog: catalog, root: root, assets: assetCache{}}, nil
}

// Check reads the whole file, and changes nothing. It returns the names of the objects that have a component of a type.
func (f *File) Check(into Destination, tag reflect.Type) (tagged map[string]bool, err error) {
	l := f.newLoader(into)
	if err := l.readFile(); err != nil {
		return nil, err
	}
	tagged = map[string]bool{}
	for i := range l.drafts {
		d := &l.drafts[i]
		if slices.ContainsFunc(d.values, func(value any) bool { return reflect.TypeOf(value) == tag }) {
			tagged[d.name] = true
		}
	}
	return tagged, nil
}

// Load adds the file's objects to a scene, and applies its settings. On an error the scene is as it was.
func (f *File) Load(into Destination) (err error) {
	l := f.newLoader(into)
	if err := l.readFile(); err != nil {
		return err
	}
	l.world.Defer(func() { err = l.commit() })
	return err
}

// loader reads one scene file. It makes every object, script and value on the side, for entities that are
// yet to be spawned, and touches the scene only once the whole file has proved good.
type loader struct {
	codec.Decoder
	*Catalog
	file  *File
	into  Destination
	world *ecs.World

	settings settings
	drafts   []draft
	scripts  []draftScript // They are in the file's order.
	inline   [inlineCount]map[string]reflect.Value
	context  draftContext // It is reused for each component.

	modelFiles      modelFiles
	materialChanges []materialChange
	sampled         map[sampledTexture]*asset.Texture

	// These lead to an index in drafts. A name that several objects have leads to ambiguous.
	byID, byName map[string]int
}

const (
	ambiguous = -1
	noParent  = -1
)

// draft is an object that is not in the scene yet.
type draft struct {
	source, components        jsonc.Value
	object                    Object
	name                      string
	parent                    int // It is an index in loader.drafts, or noParent.
	siblingIndex, widgetIndex int
	firstScript               int
	inactive, componentsRead  bool
	inactiveTag               *bool // It is nil if the active flags decide.
	values                    []any // These are its components.
	readEarly                 *earlyComponent
}

type draftScript struct {
	value      any
	fields     jsonc.Value
	addedIndex int
	owner      int32 // It is an index in loader.drafts.
	enabled    bool
}

func (f *File) newLoader(into Destination) *loader {
	w := f.catalog.engine.World()
	l := &loader{
		Catalog:    f.catalog,
		file:       f,
		into:       into,
		world:      w,
		settings:   settingsOf(w),
		modelFiles: modelFiles{},
		sampled:    map[sampledTexture]*asset.Texture{},
		byID:       map[string]int{},
		byName:     map[string]int{},
	}
	l.Decoder = codec.Decoder{
		Rules:     f.catalog.rules,
		Reference: l.readReference,
		Budget:    baseBudget + budgetPerByte*int64(f.root.Size()),
	}
	return l
}

func (l *loader) readFile() error {
	root := l.file.root
	// The version comes before all else, since a newer file may have keys that are not known.
	if err := l.checkVersion(root); err != nil {
		return err
	}
	var keys [fileKeyCount]jsonc.Value
	if err := fileKeys.Sort(root, keys[:]); err != nil {
		return err
	}
	if keys[keyObjects].Missing() {
		return root.Errorf(`the file has no "objects"`)
	}
	if err := keys[keyObjects].Expect(jsonc.Array); err != nil {
		return err
	}
	if err := l.readInlineAssets(keys[keyAssets]); err != nil {
		return err
	}
	if err := l.readSettings(keys[keySettings]); err != nil {
		return codec.About("the settings", err)
	}
	return l.readObjects(keys[keyObjects])
}

func (l *loader) checkVersion(root jsonc.Value) error {
	format := member(root, fileKeys[keyFormat])
	if format.Kind() != jsonc.String || !strings.EqualFold(string(format.Bytes()), fileFormat) {
		return root.Errorf(`this is not a scene file, which has "format": %q`, fileFormat)
	}
	version := member(root, fileKeys[keyVersion])
	number := 0
	if err := read(l, fileKeys[keyVersion], version, &number); err != nil {
		return err
	}
	switch {
	case number > fileVersion:
		return version.Errorf("the file has version %d, which is newer than this program's %d; use a newer program", number, fileVersion)
	case number < 1:
		return cmp.Or(version, root).Errorf(`the file needs a "version", from 1 to %d`, fileVersion)
	}
	return nil
}

// readSettings leaves the scene's own settings in place if the file has none.
func (l *loader) readSettings(from jsonc.Value) error {
	if from.Kind() != jsonc.Null {
		l.settings = defaultSettings() // Save leaves out what is as here.
	}
	if err := l.Value(from, reflect.ValueOf(&l.settings).Elem()); err != nil {
		return err
	}
	return atLine(from, l.settings.check())
}

func (l *loader) readObjects(list jsonc.Value) error {
	count := list.Len()
	if count > maxObjects {
		return list.Errorf("%d objects pass the limit of %d", count, maxObjects)
	}
	l.drafts = make([]draft, count)
	for i, source := range list.Elements() {
		l.drafts[i] = draft{source: source, parent: noParent, siblingIndex: noIndex, widgetIndex: noIndex}
	}
	entities := l.world.AppendUpcoming(make([]ecs.Entity, 0, count), count)
	visitedFrom := make([]int32, count)

	// Each pass needs the one before it done for every object.
	passes := []func(index int) error{
		func(i int) error { return l.readOutline(i, entities[i]) },
		l.readParent,
		func(i int) error { return l.checkNoCycle(i, visitedFrom) },
		l.readComponentsFromRoot,
		l.readScripts,
	}
	for _, pass := range passes {
		for i := range l.drafts {
			if err := pass(i); err != nil {
				return l.blame(i, err)
			}
		}
	}
	return nil
}

// blame says in which object an error is, unless it is an objectError, which says so itself.
func (l *loader) blame(index int, err error) error {
	if other, ok := err.(objectError); ok {
		return codec.About(l.describe(other.index), other.error)
	}
	return codec.About(l.describe(index), err)
}

// objectError is an error in one object that has been met while reading another.
type objectError struct {
	error
	index int
}

// describe names an object for an error.
func (l *loader) describe(index int) string {
	for _, key := range []int{keyID, keyName} {
		name := member(l.drafts[index].source, objectKeys[key])
		if name.Kind() == jsonc.String && len(name.Bytes()) > 0 {
			return fmt.Sprintf("the object %v", name)
		}
	}
	return fmt.Sprintf("object number %d", index+1)
}
