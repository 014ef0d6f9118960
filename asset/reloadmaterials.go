package asset

import (
	"reflect"
)

// adoptMaterials has a model that has just been read use the materials of an earlier version, by their names.
// A game keeps pointers to materials and writes through them, so unlike other assets they are updated in place.
func adoptMaterials(model, earlier *Model) (undo func()) {
	waiting := map[string][]*Material{}
	for _, material := range earlier.origin.materials() {
		name := holderOf(material).loaded.Name
		waiting[name] = append(waiting[name], material)
	}

	adopted := map[*Material]*Material{}
	before := map[*fileMaterial]fileMaterial{}
	for _, fresh := range model.origin.materials() {
		namesakes := waiting[fresh.Name]
		if len(namesakes) == 0 {
			continue
		}
		waiting[fresh.Name] = namesakes[1:]
		adopted[fresh] = namesakes[0]
		holder := holderOf(namesakes[0])
		before[holder] = *holder
		holder.adopt(holderOf(fresh))
	}

	for i, scene := range model.Scenes {
		for _, parts := range [...][]Part{scene.Parts, model.origin.Scenes[i].Parts} {
			for p := range parts {
				if material := adopted[parts[p].Material]; material != nil {
					parts[p].Material = material
				}
			}
		}
	}
	return func() {
		for holder, was := range before {
			*holder = was
		}
	}
}

// materials returns the file's materials in the order of their first use.
func (o *origin) materials() (list []*Material) {
	seen := map[*Material]bool{}
	for _, scene := range o.Scenes {
		for _, part := range scene.Parts {
			if !seen[part.Material] {
				seen[part.Material] = true
				list = append(list, part.Material)
			}
		}
	}
	return list
}

// adopt makes the material that of a later version of its file.
func (m *fileMaterial) adopt(later *fileMaterial) {
	if m.origin.HandedOn == nil {
		m.origin.HandedOn = map[*Material]Material{}
	}
	m.origin.HandedOn[&m.material] = m.loaded
	merge(reflect.ValueOf(&m.material).Elem(), reflect.ValueOf(m.loaded), reflect.ValueOf(later.loaded))
	m.loaded = later.loaded
	m.origin = later.origin
}

// merge gives each field the file's new value, unless the game has set it and the file has not changed it.
func merge(current, was, now reflect.Value) {
	if current.Kind() == reflect.Struct {
		for i := range current.NumField() {
			merge(current.Field(i), was.Field(i), now.Field(i))
		}
		return
	}
	if current.Equal(was) || !sameInFile(was.Interface(), now.Interface()) {
		current.Set(now)
	}
}

// sameInFile compares textures by their contents, since each load makes its own.
func sameInFile(was, now any) bool {
	a, isTexture := was.(*Texture)
	b, _ := now.(*Texture)
	if !isTexture || a == nil || b == nil {
		return was == now
	}
	return a.image == b.image && a.sampler == b.sampler
}
