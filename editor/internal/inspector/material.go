package inspector

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/editor/internal/document"
)

func materialHints() []component.Hint {
	hints := []component.Hint{
		{Field: "Transparency", Max: 1},
		{Field: "Metallic", Max: 1},
		{Field: "Gloss", Max: 1},
		{Field: "Emissive", Color: true},
		{Field: "NormalStrength", Fallback: 1},
		{Field: "OcclusionStrength", Max: 1, Fallback: 1},
		{Field: "AlphaCutoff", Max: 1, Fallback: 0.5},
	}
	for _, name := range []string{"ColorMap", "EmissiveMap", "MetallicRoughnessMap", "NormalMap", "OcclusionMap"} {
		hints = append(hints,
			component.Hint{Field: name + ".Scale", Fallback: mgl32.Vec2{1, 1}},
			component.Hint{Field: name + ".Rotation", Unit: "rad"},
		)
	}
	return hints
}

// newMaterial adds a grey material to the file, gives it to a place, and unfolds its fields.
func (in *Inspector) newMaterial(p *place) {
	in.commitTyping()
	taken := in.ownAssets("materials")
	id := "Material"
	for n := 2; slices.Contains(taken, id); n++ {
		id = "Material " + strconv.Itoa(n)
	}
	in.unfolded[materialPath(p)] = true
	in.check(in.change(func() error {
		if err := in.doc.SetAt([]string{"assets", "materials", id}, json.RawMessage(`{"Color": [0.8, 0.8, 0.8]}`)); err != nil {
			return err
		}
		return in.trySet(p, func(int) (any, error) { return objectOf(member{"id", quoted(id)}), nil })
	}))
}

func materialPath(p *place) string { return p.path + ".Own" }

// addMaterial adds a fold with the fields of a place's material, which shows while that is one of the file's own.
func (in *Inspector) addMaterial(b *block, cache *targetCache) {
	p := cache.at
	id := ""
	r := &record{path: materialPath(p), typ: materialType.Elem(), hints: materialHints(), isSingle: true}
	r.read = func(int) reflect.Value {
		if !in.load(p.record) || !p.value(0).IsValid() || cache.get().ID != id {
			return reflect.Value{}
		}
		return p.value(0).Elem()
	}
	r.write = func(target int, fields []document.Field) error {
		return in.writeAt("assets", "materials", id)(target, fields)
	}

	root := r.root()
	root.label = "Edit Material"
	root.indent = p.indent
	own := newBlock(b.column)
	in.addStruct(&own, root)
	b.onShow(func() {
		_, all := same(p, func(target int) any { return identityOf(p.value(target)) })
		id = cache.get().ID
		own.showIf(all && id != "" && in.load(r))
	})
}
