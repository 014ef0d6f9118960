package facade

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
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

const (
	unsaved   = -1
	pageBytes = 1 << 16
)

type saveEntry struct {
	entity       ecs.Entity
	object       *GameObject // nil if it has none
	siblingIndex int
	widgetIndex  int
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
	s := v.scene
	objects := v.Writer
	v.survey()
	if len(v.entries) > maxSavedObjects {
		return nil, fmt.Errorf("%d objects pass the limit of %d", len(v.entries), maxSavedObjects)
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

// spliceObjects puts in the ids as it goes.
func (v *saver) spliceObjects(objects *jsonc.Writer) {
	const idKey = ",\n      \"id\": "
	entries := slices.DeleteFunc(v.entries, func(entry saveEntry) bool { return entry.id == "" || entry.id == entry.name() })
	file := v.Writer
	size := objects.Taken + len("\n}\n")
	for _, entry := range entries {
		size += len(idKey) + len(entry.id) + len(`""`)
	}
	file.Splice(objects)
	file.Text = slices.Grow(file.Text, size)
	file.Values = file.Values + 2*len(entries)
	for page, text := range v.pages {
		done := 0
		for ; len(entries) > 0 && entries[0].page == page; entries = entries[1:] {
			file.Text = jsonc.AppendQuoted(append(append(file.Text, text[done:entries[0].idFrom]...), idKey...), entries[0].id)
			done = entries[0].idFrom
		}
		file.Text = append(file.Text, text[done:]...)
	}
}
