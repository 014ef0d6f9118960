package scenefile

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/systems/transform"
)

// saver writes one scene file.
type saver struct {
	codec.Encoder
	*Catalog
	source Source
	world  *ecs.World
	tree   *transform.Tree
	assets *assetfile.Saver

	entries []entry // They are in the file's order.
	entryAt []int32 // It has, by entity index, the index in entries plus one, or unsaved.
	// scripts are those of all entries in the file's order, and addedIndices what is written as the addedIndex of each.
	scripts      []Script
	addedIndices []int
	// removed has, for each level, the ids of its objects that the scene has lost.
	removed [][]string
	// pages hold the text of the objects, as one buffer would be copied each time that it grew.
	pages [][]byte

	nameCounts, idCounts map[string]int
	storedDefaults       map[*component.Type]reflect.Value
	components           []namedComponent // It is reused for each object.
	// dropsUnsaved has a reference to an Unsaved object written as nil, where it would be refused.
	dropsUnsaved bool

	// listLate, if set, lists the entries when a reference needs them. Most single values have none.
	listLate func()
}

const (
	// unsaved marks in saver.entryAt an entity that the file leaves out.
	unsaved   = -1
	pageBytes = 1 << 16
)

// entry is one object of the file.
type entry struct {
	entity                    ecs.Entity
	name                      string
	siblingIndex, widgetIndex int
	firstScript, scriptCount  int32
	// switchedOff says that its own active flag is off, or that of an ancestor.
	switchedOff bool
	// inLevel says that a level has it as it is, so that it is not written.
	inLevel bool
	// An object gets an id when something first refers to it, which may be after it has been written.
	// The id is then put in at this offset of this page.
	id               string
	idPage, idOffset int32
}

// Save returns the text of a scene's file, or an error that names what cannot be written.
// It may read the text into the trial scene, which it does not change.
func Save(catalog *Catalog, source Source, trial Destination) ([]byte, error) {
	s := newSaver(catalog, source)
	text, err := s.writeFile()
	if err != nil {
		return nil, err
	}
	// A pointer into other saved data shows only once all is written. A second pass refuses it where it is met, by name.
	if inner := s.InnerPointer(); inner != nil {
		s = newSaver(catalog, source)
		s.Refuse(inner)
		return s.writeFile()
	}
	return text, s.tryLoading(text, trial)
}

func newSaver(catalog *Catalog, source Source) *saver {
	w := catalog.engine.World()
	s := &saver{
		Catalog:        catalog,
		source:         source,
		world:          w,
		tree:           transform.TreeOf(w),
		nameCounts:     map[string]int{},
		idCounts:       map[string]int{},
		storedDefaults: map[*component.Type]reflect.Value{},
	}
	s.assets = assetfile.NewSaver(catalog.assets, &s.Encoder)
	s.Encoder = codec.Encoder{Rules: catalog.rules, Reference: s.writeReference, Rank: s.rank, Label: s.assets.LabelOf}
	return s
}

// writeFile writes the objects first, although they come last, as they decide which assets the file holds.
func (s *saver) writeFile() ([]byte, error) {
	s.listEntries()
	if len(s.entries) > maxObjects {
		return nil, fmt.Errorf("%d objects pass the limit of %d", len(s.entries), maxObjects)
	}
	objects := &jsonc.Writer{Indent: 1}
	s.Writer = objects
	if err := s.writeObjects(); err != nil {
		return nil, err
	}

	file := &jsonc.Writer{}
	s.Writer = file
	file.Open('{', false)
	file.Key(fileKeys[keyFormat])
	file.String(fileFormat)
	file.Key(fileKeys[keyVersion])
	s.Int(fileVersion)
	file.Key(fileKeys[keySettings])
	current := settingsOf(s.world)
	if err := current.check(); err != nil {
		return nil, codec.About("the settings", err)
	}
	if err := s.Fields(reflect.ValueOf(&current).Elem(), reflect.ValueOf(defaultSettings())); err != nil {
		return nil, codec.About("the settings", err)
	}
	if err := s.assets.WriteInline(fileKeys[keyAssets]); err != nil {
		return nil, err
	}
	s.writeLevels()
	file.Key(fileKeys[keyObjects])
	s.spliceObjects(objects)
	file.Close()
	file.Text = append(file.Text, '\n')
	return file.Text, cmp.Or(file.Check(), s.checkBudget(len(file.Text)))
}

// checkBudget returns an error if Load would refuse the memory that a file of some bytes asks for.
func (s *saver) checkBudget(size int) error {
	limit := baseBudget + budgetPerByte*int64(size)
	if s.Spent > limit {
		return fmt.Errorf("its values take %d bytes of memory, and Load gives a file of this size %d; "+
			"keep large fields that are not saved in slices, and make those in Init", s.Spent, limit)
	}
	return nil
}

// writeObjects writes the list of objects into s.pages.
func (s *saver) writeObjects() error {
	w := s.Writer
	w.Open('[', false)
	for i := range s.entries {
		e := &s.entries[i]
		if e.isLeftToLevel() {
			continue
		}
		if err := cmp.Or(s.writeObject(e), w.Check()); err != nil {
			return codec.About(fmt.Sprintf("the object %q (%v)", e.name, e.entity), err)
		}
		if len(w.Text) >= pageBytes {
			s.pages = append(s.pages, w.Take())
		}
	}
	w.Close()
	s.pages = append(s.pages, w.Take())
	return nil
}

// spliceObjects copies the pages into the file, and puts in each id that differs from its object's name.
func (s *saver) spliceObjects(objects *jsonc.Writer) {
	const idKey = ",\n      \"id\": "
	withID := slices.DeleteFunc(s.entries, func(e entry) bool { return e.id == "" || e.id == e.name || e.isLeftToLevel() })
	size := objects.Taken + len("\n}\n")
	for _, e := range withID {
		size += len(idKey) + len(e.id) + len(`""`)
	}
	file := s.Writer
	file.Splice(objects)
	file.Text = slices.Grow(file.Text, size)
	file.Values += 2 * len(withID)

	for page, text := range s.pages {
		var copied int32
		for len(withID) > 0 && int(withID[0].idPage) == page {
			e := &withID[0]
			file.Text = append(file.Text, text[copied:e.idOffset]...)
			file.Text = append(file.Text, idKey...)
			file.Text = jsonc.AppendQuoted(file.Text, e.id)
			copied = e.idOffset
			withID = withID[1:]
		}
		file.Text = append(file.Text, text[copied:]...)
	}
}

// tryLoading reads a saved file as Load will, if the saver has a doubt. For every file that would take too long.
func (s *saver) tryLoading(text []byte, into Destination) error {
	if s.assets.Doubt == "" {
		return nil
	}
	file, err := Parse(s.Catalog, "", bytes.NewReader(text))
	if err == nil {
		l := newLoader(file, into)
		l.files = s.assets.Files()
		err = l.readFile()
	}
	if err != nil {
		return fmt.Errorf("%s, and Load would fail: %w", s.assets.Doubt, err)
	}
	return nil
}
