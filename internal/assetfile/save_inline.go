package assetfile

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/systems/animation"
)

// inlineAssets are the assets that the file holds itself, as far as the saver has met them.
type inlineAssets struct {
	sections   [inlineCount][]any
	ids        map[any]string
	nameCounts map[string]int
	// causes has, for each id, the entry of a state's table that first led to it. The entry in hand is cause.
	causes map[string]int
	cause  int
}

// idOf returns an asset's id, and adds the asset to its section if it is new. The id is the name, with a number if that is taken.
func (a *inlineAssets) idOf(section int, pointer any, name string) string {
	if id := a.ids[pointer]; id != "" {
		return id
	}
	if a.ids == nil {
		a.ids = map[any]string{}
		a.nameCounts = map[string]int{}
		a.causes = map[string]int{}
	}
	id := strings.ReplaceAll(strings.ToValidUTF8(name, "?"), "#", "")
	a.nameCounts[id]++
	if count := a.nameCounts[id]; count > 1 || id == "" {
		id += "#" + strconv.Itoa(count)
	}
	a.ids[pointer] = id
	a.causes[id] = a.cause
	a.sections[section] = append(a.sections[section], pointer)
	return id
}

// WriteInline writes, under a key, the assets that the file holds itself. It comes after all references to them.
func (s *Saver) WriteInline(key string) error {
	file := s.Writer
	// Each section is written apart, from the last to the first, because writing one may add to those before it.
	var sections [inlineCount]jsonc.Writer
	for section := inlineCount - 1; section >= 0; section-- {
		sections[section].Indent = 2
		s.Writer = &sections[section]
		if err := s.writeSection(section); err != nil {
			return err
		}
	}

	s.Writer = file
	file.Key(key)
	file.Open('{', false)
	for section := range sections {
		if len(s.inline.sections[section]) > 0 {
			file.Key(inlineKeys[section])
			file.Splice(&sections[section])
		}
	}
	file.Close()
	return nil
}

func (s *Saver) writeSection(section int) error {
	s.Writer.Open('{', false)
	defer s.Writer.Close()
	for _, pointer := range s.inline.sections[section] {
		id := s.inline.ids[pointer]
		s.inline.cause = s.inline.causes[id]
		s.Writer.Key(id)
		if err := s.writeInlineAsset(section, pointer); err != nil {
			return codec.About(fmt.Sprintf("%q among the %s", id, inlineKeys[section]), err)
		}
	}
	return nil
}

func (s *Saver) writeInlineAsset(section int, pointer any) (err error) {
	if section == inlineChanges {
		return s.writeMaterialChanges(pointer.(*asset.Material))
	}
	s.Spend(inlineTypes[section].Elem(), 1)
	switch held := pointer.(type) {
	case *asset.Canvas:
		pointer = storeCanvas(held)
	case *asset.Clip:
		pointer = new(s.storeClip(held))
	case *asset.Model:
		pointer, err = s.storeModel(held)
	case *animation.States:
		pointer = &storedStates{Model: held.Model(), States: held.List()}
	}
	if err != nil {
		return err
	}
	stored := reflect.ValueOf(pointer).Elem()
	return s.Fields(stored, reflect.Zero(stored.Type()))
}
