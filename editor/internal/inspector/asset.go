package inspector

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/animation"
)

// assetKind is where the assets of one type come from.
type assetKind struct {
	primitives []string
	extensions []string
	// section is the one of the file's own "assets" that has them.
	section string
}

var (
	materialType = reflect.TypeFor[*asset.Material]()
	prefabType   = reflect.TypeFor[*facade.Prefab]()
)

var assetKinds = map[reflect.Type]assetKind{
	reflect.TypeFor[*asset.Mesh]():       {primitives: []string{"Cube", "Plane", "Sphere", "Cylinder", "Cone", "Capsule"}},
	reflect.TypeFor[*asset.Model]():      {extensions: []string{".glb", ".gltf"}, section: "models"},
	reflect.TypeFor[*asset.Texture]():    {extensions: []string{".png", ".jpg", ".jpeg", ".webp"}, section: "renderTextures"},
	reflect.TypeFor[*asset.Sound]():      {extensions: []string{".wav", ".ogg", ".mp3"}},
	reflect.TypeFor[*asset.HeightMap]():  {extensions: []string{".png"}},
	reflect.TypeFor[*asset.Panorama]():   {extensions: []string{".hdr"}},
	reflect.TypeFor[*asset.Font]():       {extensions: []string{".ttf", ".otf", ".ttc"}, primitives: []string{"DefaultFont"}},
	reflect.TypeFor[*asset.Shader]():     {section: "shaders"},
	reflect.TypeFor[*asset.Clip]():       {section: "clips"},
	reflect.TypeFor[*animation.States](): {section: "animationStates"},
	materialType:                         {section: "materials"},
	prefabType:                           {extensions: []string{".json"}},
}

// mostEntries bounds the search of a folder, which may be somebody's home.
const mostEntries = 20_000

// isAsset reports whether a type points to something that is shared, and not held as plain data.
func isAsset(t reflect.Type) bool {
	_, known := assetKinds[t]
	return known || t.Kind() == reflect.Pointer && t.Implements(reflect.TypeFor[ecs.OutsideSnapshots]())
}

func (in *Inspector) addAsset(b *block, p *place) *facade.GameObject {
	choices := func() []choice {
		choices := in.assetChoices(p.typ, func(value json.RawMessage) { in.setAll(p, value) })
		if p.typ == materialType {
			choices = slices.Insert(choices, 0, choice{label: "New Material", choose: func() { in.newMaterial(p) }})
		}
		return choices
	}
	drop := func(dragged look.Dragged) {
		if !in.isFileOf(p.typ, dragged.File) {
			in.report(fmt.Errorf("%s takes a %s, which %s is not", p.label, kindName(p.typ), nameOf(dragged)))
			return
		}
		in.set(p, func(int) (any, error) { return in.fileAsset(dragged.File) })
	}
	cache := in.newTargetCache(p)
	row := in.addSlot(b, cache, choices, drop)
	if p.typ == materialType {
		in.addMaterial(b, cache)
	}
	return row
}

// assetChoices lists the primitives of a type, the file's own assets, and those of its folder.
func (in *Inspector) assetChoices(t reflect.Type, choose func(json.RawMessage)) (choices []choice) {
	add := func(label, detail string, value json.RawMessage) {
		choices = append(choices, choice{label, detail, func() { choose(value) }})
	}
	kind := assetKinds[t]
	for _, name := range kind.primitives {
		add(readable(name), "built in", objectOf(member{"primitive", quoted(name)}))
	}
	for _, id := range in.ownAssets(kind.section) {
		add(id, "in this file", objectOf(member{"id", quoted(id)}))
	}
	for _, file := range in.filesOf(t) {
		value, err := in.fileAsset(file)
		if err != nil {
			continue
		}
		folder, _ := filepath.Rel(in.doc.Folder(), filepath.Dir(file))
		add(filepath.Base(file), strings.TrimSuffix(filepath.ToSlash(folder), "."), value)
	}
	return choices
}

// ownAssets returns the IDs in one section of the file's own assets.
func (in *Inspector) ownAssets(section string) (ids []string) {
	if section == "" {
		return nil
	}
	for _, m := range membersOf(in.doc.JSONAt([]string{"assets", section})) {
		ids = append(ids, m.key)
	}
	return ids
}

func (in *Inspector) fileAsset(diskPath string) (json.RawMessage, error) {
	path, err := in.doc.AssetPath(diskPath)
	return objectOf(member{"file", quoted(path)}), err
}

// filesOf searches the document's folder. It passes over what is hidden or cannot be read.
func (in *Inspector) filesOf(t reflect.Type) (files []string) {
	if assetKinds[t].extensions == nil {
		return nil
	}
	// The separator has the walk follow a folder that is a link.
	root := in.doc.Folder() + string(filepath.Separator)
	entries := 0
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		entries++
		switch {
		case entries > mostEntries:
			return fs.SkipAll
		case err != nil || path == root:
		case strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case in.isFileOf(t, path):
			files = append(files, path)
		}
		return nil
	})
	return files
}

func (in *Inspector) isFileOf(t reflect.Type, path string) bool {
	if !slices.Contains(assetKinds[t].extensions, strings.ToLower(filepath.Ext(path))) {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && (t != prefabType || path != in.doc.Path() && isSceneFile(path))
}

// isSceneFile looks only at a file's start. Whether it has the one root of a prefab shows when it is chosen.
func isSceneFile(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 1<<14))
	return bytes.Contains(start, []byte(`"facet-scene"`))
}
