package facade

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// A file may decode to this many bytes, and this many more for each of its own.
const (
	baseBudget    = 64 << 20
	budgetPerByte = 64
)

// loader reads one scene file. It makes every object, script and value on the side, for entities that are
// yet to be spawned, and touches the scene only once the whole file has proved good.
type loader struct {
	codec.Decoder
	scene    *Scene
	settings settings
	drafts   []draft
	scripts  []draftScript // in the file's order

	byID, byName   map[string]int // a name that several objects have gives -1
	componentNames codec.Keys     // those of storedKinds, and then the game's
	inline         [3]map[string]reflect.Value
	files          assetFiles
}

// draft is an object that is not in the scene yet.
type draft struct {
	source, components jsonc.Value
	object             *GameObject
	parent             int // -1 for none
	siblingIndex       int
	widgetIndex        int
	inactive           bool
	values             []any
	model              *asset.Model // its Animator's
	firstScript        int
}

type draftScript struct {
	value      scripted
	owner      *GameObject
	fields     jsonc.Value
	addedIndex int
	enabled    bool
}

func (s *Scene) load(r io.Reader) error {
	s.mustBeOpen("Load")
	root, err := jsonc.Read(r)
	if err != nil {
		return err
	}
	return s.newLoader(root).load(root)
}

func (s *Scene) newLoader(root jsonc.Value) *loader {
	l := &loader{scene: s, settings: settingsOf(s.world), files: assetFiles{}, byID: map[string]int{}, byName: map[string]int{}}
	l.Decoder = codec.Decoder{Rules: fileRules, Reference: l.reference, Budget: baseBudget + budgetPerByte*int64(root.Size())}
	for _, kind := range storedKinds {
		l.componentNames = append(l.componentNames, kind.name)
	}
	l.componentNames = append(l.componentNames, s.catalog.data.keys...)
	return l
}

func (l *loader) load(root jsonc.Value) (err error) {
	if err := l.readFile(root); err != nil {
		return err
	}
	s := l.scene
	var scripts []*script
	defer func() { s.wake(scripts) }() // even if an observer has panicked
	s.world.Defer(func() { scripts, err = l.commit() })
	return err
}

func (l *loader) readFile(root jsonc.Value) error {
	var keys [fileKeyCount]jsonc.Value
	if err := checkVersion(root, l); err != nil {
		return err
	}
	if err := fileKeys.Sort(root, keys[:]); err != nil {
		return err
	}
	if keys[keyObjects].Missing() {
		return root.Errorf(`the file has no "objects"`)
	}
	if keys[keySettings].Kind() != jsonc.Null {
		l.settings = defaultSettings() // which is what Save leaves out
	}
	err := cmp.Or(l.Value(keys[keySettings], reflect.ValueOf(&l.settings).Elem()), atLine(keys[keySettings], l.settings.check()))
	if err != nil {
		return codec.About("the settings", err)
	}
	if err := cmp.Or(keys[keyObjects].Expect(jsonc.Array), l.readAssets(keys[keyAssets])); err != nil {
		return err
	}
	count := keys[keyObjects].Len()
	if count > maxSavedObjects {
		return keys[keyObjects].Errorf("%d objects pass the limit of %d", count, maxSavedObjects)
	}
	l.drafts = make([]draft, count)
	entities := l.scene.world.AppendUpcoming(make([]ecs.Entity, 0, count), count)
	for i, source := range keys[keyObjects].Elements() {
		l.drafts[i] = draft{source: source, object: &GameObject{scene: l.scene, entity: entities[i], identity: entities[i]}, parent: -1, siblingIndex: -1, widgetIndex: -1}
	}
	// Each pass needs the one before it done for every object.
	for _, pass := range []func(int, *draft) error{l.readOutline, l.readParent, l.cycleFinder(), l.readAnimator, l.readContents} {
		for i := range l.drafts {
			if err := pass(i, &l.drafts[i]); err != nil {
				return codec.About(l.describe(i), err)
			}
		}
	}
	return nil
}

// checkVersion comes before all else, since a newer file may have keys that are not known.
func checkVersion(root jsonc.Value, l *loader) error {
	format := member(root, fileKeys[keyFormat])
	version := member(root, fileKeys[keyVersion])
	if format.Kind() != jsonc.String || !strings.EqualFold(string(format.Bytes()), fileFormat) {
		return root.Errorf(`this is not a scene file, which has "format": %q`, fileFormat)
	}
	number := 0
	if err := l.Value(version, reflect.ValueOf(&number).Elem()); err != nil {
		return codec.Within("version", err)
	}
	if number > fileVersion {
		return version.Errorf("the file has version %d, which is newer than this program's %d; use a newer program", number, fileVersion)
	} else if number < 1 {
		return cmp.Or(version, root).Errorf(`the file needs a "version", from 1 to %d`, fileVersion)
	}
	return nil
}

// member returns the value of a key, in any letter case.
func member(object jsonc.Value, name string) jsonc.Value {
	for key, value := range object.Members() {
		if text := key.Bytes(); len(text) == len(name) && strings.EqualFold(string(text), name) {
			return value
		}
	}
	return jsonc.Value{}
}

func (l *loader) describe(i int) string {
	for _, key := range []int{keyID, keyName} {
		if name := member(l.drafts[i].source, objectKeys[key]); name.Kind() == jsonc.String && len(name.Bytes()) > 0 {
			return fmt.Sprintf("the object %v", name)
		}
	}
	return fmt.Sprintf("object number %d", i+1)
}

// atLine gives an error a value's line.
func atLine(v jsonc.Value, err error) error {
	if err != nil {
		return v.Errorf("%w", err)
	}
	return nil
}

func expectOrNull(v jsonc.Value, kind jsonc.Kind) error {
	if v.Kind() == jsonc.Null {
		return nil
	}
	return v.Expect(kind)
}

// read sets a variable from the value of a key, if there is one.
func read[T any](l *loader, names codec.Keys, values []jsonc.Value, key int, into *T) error {
	if values[key].Missing() {
		return nil
	}
	value := *into
	err := l.Value(values[key], reflect.ValueOf(&value).Elem())
	*into = value
	return codec.Within(names[key], err)
}

func (l *loader) readParent(_ int, d *draft) (err error) {
	if parent := member(d.source, objectKeys[keyParent]); parent.Kind() != jsonc.Null {
		d.parent, err = l.find(parent)
	}
	return codec.Within(objectKeys[keyParent], err)
}

func (l *loader) cycleFinder() func(int, *draft) error {
	visitedBy := make([]int32, len(l.drafts))
	return func(i int, d *draft) error {
		at := i
		for ; at >= 0 && visitedBy[at] == 0; at = l.drafts[at].parent {
			visitedBy[at] = int32(i + 1)
		}
		if at >= 0 && visitedBy[at] == int32(i+1) {
			return member(d.source, objectKeys[keyParent]).Errorf("its parents make a cycle: %s is beneath itself", l.describe(at))
		}
		return nil
	}
}
