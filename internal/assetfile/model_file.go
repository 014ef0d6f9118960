package assetfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/format/naming"
)

// modelFile lists what a model's file holds, under the names that scene files use. Names outlast a new export of the model.
type modelFile struct {
	*Origin
	meshes    namedParts[asset.Mesh]
	materials namedParts[asset.Material]
	textures  namedParts[asset.Texture]
}

// modelFiles has the list of each file that one save or load has met.
type modelFiles map[*Origin]*modelFile

func (files modelFiles) of(origin *Origin) *modelFile {
	if known := files[origin]; known != nil {
		return known
	}
	f := &modelFile{Origin: origin}
	for _, scene := range origin.Scenes {
		partsAtNode := map[int]int{}
		for _, part := range scene.Parts {
			name := scene.Nodes[part.Node].Name
			partsAtNode[part.Node]++
			if count := partsAtNode[part.Node]; count > 1 && name != "" {
				name += "/" + strconv.Itoa(count)
			}
			f.meshes.add(name, part.Mesh)
			f.materials.add(origin.AsLoaded(part.Material).Name, part.Material)
		}
	}
	for i, material := range f.materials.list {
		loaded := origin.AsLoaded(material)
		for slot, m := range MapsOf(&loaded) {
			f.textures.add(f.materials.names[i]+"/"+mapNames[slot], m.Texture)
		}
	}
	files[origin] = f
	return f
}

var mapNames = [...]string{"ColorMap", "EmissiveMap", "MetallicRoughnessMap", "NormalMap", "OcclusionMap"}

// MapsOf returns pointers to all of a material's maps.
func MapsOf(m *asset.Material) [len(mapNames)]*asset.Map {
	return [...]*asset.Map{&m.ColorMap, &m.EmissiveMap, &m.MetallicRoughnessMap, &m.NormalMap, &m.OcclusionMap}
}

// path returns the name that the file was loaded by, whatever has been written to its models since.
func (f *modelFile) path() string { return f.Scenes[0].Path }

// defaultScene returns the index of the scene that a load of the file gives.
func (f *modelFile) defaultScene() int { return slices.Index(f.Scenes[0].Scenes, f.Model) }

// label returns a text that tells a part of the file from the others, and is the same in every run.
func (f *modelFile) label(part any) string {
	var index int
	switch part := part.(type) {
	case *asset.Model:
		index = f.sceneOf(part)
	case *asset.Mesh:
		index = f.meshes.indices[part]
	case *asset.Material:
		index = f.materials.indices[part]
	case *asset.Texture:
		index = f.textures.indices[part]
	}
	return f.path() + "#" + strconv.Itoa(index)
}

// namedParts are a file's meshes, materials or textures, in the order of their first use.
type namedParts[T any] struct {
	list    []*T
	names   []string
	indices map[*T]int
	byName  map[string]*T
}

// add gives a part its number, such as "#2", if its name is empty or taken.
func (p *namedParts[T]) add(name string, part *T) {
	if _, known := p.indices[part]; known || part == nil {
		return
	}
	if p.indices == nil {
		p.indices = map[*T]int{}
		p.byName = map[string]*T{}
	}
	if name == "" || strings.HasPrefix(name, "#") || p.byName[name] != nil || jsonc.CheckText(name) != nil {
		name = "#" + strconv.Itoa(len(p.list))
	}
	p.indices[part] = len(p.list)
	p.byName[name] = part
	p.list = append(p.list, part)
	p.names = append(p.names, name)
}

// nameOf returns the name of a part or, if it is a copy, of the first that it was copied from. It is empty if there is none.
func (p *namedParts[T]) nameOf(part *T, isOriginal func(*T) bool) string {
	index, known := p.indices[part]
	if !known {
		index = slices.IndexFunc(p.list, isOriginal)
	}
	if index < 0 {
		return ""
	}
	return p.names[index]
}

// find returns the part that a scene file names. The path and the kind are for errors.
func (p *namedParts[T]) find(path, kind string, name jsonc.Value) (*T, error) {
	if err := name.Expect(jsonc.String); err != nil {
		return nil, err
	}
	text := string(name.Bytes())
	if part := p.byName[text]; part != nil {
		return part, nil
	}
	return nil, name.Errorf("%s has no %s %v%s", path, kind, name, naming.Choices(text, p.names))
}
