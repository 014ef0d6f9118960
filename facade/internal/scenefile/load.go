package scenefile

import (
	"reflect"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// Check reads the whole file, and changes nothing. It returns the names of the objects that have a component of a type.
func (f *File) Check(into Destination, tag reflect.Type) (tagged map[string]bool, err error) {
	l := newLoader(f, into)
	if err := l.readFile(); err != nil {
		return nil, err
	}
	tagged = map[string]bool{}
	for i, d := range l.newDrafts() {
		if slices.ContainsFunc(d.values, func(value any) bool { return reflect.TypeOf(value) == tag }) {
			tagged[l.nodes[i].name] = true
		}
	}
	f.checked = &loader{files: l.files, pinned: filesOf(l.included)}
	return tagged, nil
}

// Load adds the file's objects to a scene, and applies its settings. On an error the scene is as it was.
// It returns the levels that the file refers to, which are open from then on.
func (f *File) Load(into Destination) (levels []*Opened, err error) {
	l := newLoader(f, into)
	if f.checked != nil {
		l.files = f.checked.files
		l.pinned = f.checked.pinned
	}
	l.keepsTrack = assetfile.Member(f.root, fileKeys[keyLevels]).Kind() != jsonc.Null
	if err := l.load(); err != nil {
		return nil, err
	}
	for _, level := range l.levels {
		levels = append(levels, l.openLevel(level))
	}
	return levels, nil
}

// loader reads one scene file, with the files that it includes. It makes every object, script and value on the side, for entities that are
// yet to be spawned, and touches the scene only once all has proved good.
type loader struct {
	codec.Decoder
	*Catalog
	*outline
	top   *File
	into  Destination
	world *ecs.World
	files assetfile.Cache

	// These go by the key of a path. The pinned files are used in place of what the disk has now.
	pinned    map[string]*File
	counted   map[string]*countedFile
	included  map[string]inclusion
	including []string
	outlines  []*outline
	// before is the last version of a file that is open, and borrowed has the assets of the outlines that another loader has read.
	before   *Opened
	borrowed map[*outline]*assetfile.Loader

	// problems are what an editor has let through, and lacking has the paths of the prefabs among those.
	problems []error
	lacking  []string

	settings settings
	drafts   []draft      // They go with the nodes.
	context  draftContext // It is reused for each component.
	// layer is the one in hand, and reading the index of its draft.
	layer       layer
	reading     int
	spareLayers []layer

	// keepsTrack says that the drafts note what they refer to.
	keepsTrack  bool
	onReference func(id jsonc.Value, index int)
}

// draft is what is read of one object.
type draft struct {
	object Object
	// isNew says that the scene does not have it yet, and isWanted that all its values are to be read.
	isNew, isWanted            bool
	isPrepared, componentsRead bool
	isRelinked                 bool

	widgetIndex int
	inactive    bool
	inactiveTag *bool // It is nil if the active flags decide.
	components  []givenComponent
	scripts     []draftScript
	values      []any // These are its pose, and then its components.
	readEarly   *earlyComponent

	liveScripts []any // These are the scripts that the last version of the file gave the object.
	targets     []int
	problem     error
}

func newLoader(file *File, into Destination) *loader {
	l := &loader{
		Catalog:  file.catalog,
		top:      file,
		into:     into,
		world:    into.World(),
		files:    assetfile.Cache{},
		counted:  map[string]*countedFile{},
		included: map[string]inclusion{},
		settings: settingsOf(into.World()),
	}
	l.Decoder = codec.Decoder{
		Rules:     file.catalog.rules,
		Reference: l.readReference,
		Budget:    codec.Budget{Base: baseBudget, PerByte: budgetPerByte, TextBytes: int64(file.root.Size())},
	}
	return l
}

func filesOf(included map[string]inclusion) map[string]*File {
	files := map[string]*File{}
	for key, known := range included {
		if known.outline != nil {
			files[key] = known.outline.file
		}
	}
	return files
}

func (l *loader) load() (err error) {
	if err := l.readFile(); err != nil {
		return err
	}
	l.world.Defer(func() { err = l.commit() })
	return err
}

func (l *loader) readFile() error {
	if err := l.readTop(); err != nil {
		return err
	}
	for i := range l.drafts {
		l.drafts[i].isNew = !l.nodes[i].removed
		l.drafts[i].isWanted = l.drafts[i].isNew
	}
	return l.readDrafts()
}

// readTop reads the outline and the settings.
func (l *loader) readTop() (err error) {
	if l.top.path != "" {
		l.including = []string{l.top.path}
	}
	l.outline, err = l.readOutline(l.top, true)
	if err != nil {
		return err
	}
	l.Budget.TextBytes = l.bytes
	l.drafts = make([]draft, len(l.nodes))
	if err := l.readSettings(); err != nil {
		return codec.About("the settings", err)
	}
	return nil
}

func (l *loader) readInlineAssets(o *outline) error {
	o.assets = assetfile.NewLoader(l.Catalog.assets, &l.Decoder, l.files)
	o.assets.Folder = o.folder
	l.outlines = append(l.outlines, o)
	l.layer = layer{in: o}
	return o.assets.ReadInlineAgain(o.keys[keyAssets], l.before.assetsLike(o))
}

// assetsOf returns what reads the assets that an outline's file refers to.
func (l *loader) assetsOf(o *outline) *assetfile.Loader {
	if l.borrowed == nil {
		return o.assets
	}
	if l.borrowed[o] == nil {
		l.borrowed[o] = o.assets.With(&l.Decoder, l.files)
	}
	return l.borrowed[o]
}

// readSettings leaves the scene's own settings in place if the file has none.
func (l *loader) readSettings() error {
	from := l.keys[keySettings]
	if from.Kind() != jsonc.Null {
		l.settings = defaultSettings() // Save leaves out what is as here.
	}
	l.layer = layer{in: l.outline}
	if err := l.Value(from, reflect.ValueOf(&l.settings).Elem()); err != nil {
		return err
	}
	return assetfile.AtLine(from, l.settings.check())
}

// readDrafts makes the new objects, and reads the values of those that are wanted.
func (l *loader) readDrafts() error {
	count := 0
	for range l.newDrafts() {
		count++
	}
	entities := l.world.AppendUpcoming(make([]ecs.Entity, 0, count), count)
	for i, d := range l.newDrafts() {
		d.object = l.into.NewObject(entities[0], l.nodes[i].name)
		entities = entities[1:]
	}
	for _, pass := range [...]func(index int) error{l.prepare, l.readComponentsFromRoot, l.readScripts} {
		for i := range l.drafts {
			if !l.drafts[i].isWanted {
				continue
			}
			if err := pass(i); err != nil {
				return l.blame(i, err)
			}
		}
	}
	return nil
}

// oneLayer returns a list of one, with no allocation of its own. Most values have no more.
func (l *loader) oneLayer(only layer) []layer {
	if len(l.spareLayers) == 0 {
		l.spareLayers = make([]layer, 256)
	}
	list := l.spareLayers[:1:1]
	list[0] = only
	l.spareLayers = l.spareLayers[1:]
	return list
}

// readLayers reads each layer in turn over one of a draft's values.
func (l *loader) readLayers(index int, layers []layer, into reflect.Value) error {
	l.reading = index
	for _, from := range layers {
		l.layer = from
		if err := l.Value(from.value, into); err != nil {
			return from.locate(err)
		}
	}
	return nil
}

// atLast gives an error, if there is one, the place of the outermost of some layers.
func (l *loader) atLast(layers []layer, err error) error {
	last := layers[len(layers)-1]
	return last.locate(assetfile.AtLine(last.value, err))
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
