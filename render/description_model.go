package render

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/internal/format/naming"
	"github.com/facet/facet/systems/animation"
)

// Describe implements component.Described.
func (ModelRenderer) Describe() component.Description {
	return component.Description{
		Name:    "ModelRenderer",
		Default: ModelRenderer{},
		Stored:  component.StoredAs(storeModelRenderer, restoreModelRenderer),
		Migrate: func(value any) { value.(*ModelRenderer).migrate() },
		Hints: []component.Hint{
			{Field: "Tint", Color: true, Fallback: noTint},
		},
	}
}

// Check returns an error that names the first field that is out of range.
func (r *ModelRenderer) Check() error {
	for _, morph := range r.Morphs {
		if !isFinite(morph.Weight) {
			return fmt.Errorf("a morph's weight is %v; give a finite weight, usually from 0 to 1", morph.Weight)
		}
	}
	return checkTint(&r.Tint)
}

func (r *ModelRenderer) migrate() {
	makeFinite(r.Tint[:])
	for i := range r.Morphs {
		if !isFinite(r.Morphs[i].Weight) {
			r.Morphs[i].Weight = 0
		}
	}
}

// storedModelRenderer has names where a ModelRenderer has indices, which change when the model is exported again.
type storedModelRenderer struct {
	Model    *asset.Model
	Material *asset.Material
	Tint     mgl32.Vec4
	NoShadow bool
	Hidden   []string
	Morphs   []storedMorph
}

type storedMorph struct {
	Morph  string
	Weight float32
}

func storeModelRenderer(at component.Context, r *ModelRenderer) storedModelRenderer {
	stored := storedModelRenderer{Model: r.Model, Material: r.Material, Tint: r.Tint, NoShadow: r.NoShadow}
	if len(r.Hidden)+len(r.Morphs) == 0 {
		return stored
	}
	model := modelOfParts(at, r.Model)
	for _, node := range r.Hidden {
		if node >= 0 && node < len(model.Nodes) {
			stored.Hidden = append(stored.Hidden, naming.NameOrIndex(model.Nodes[node].Name, node, model.FindNode))
		}
	}
	for _, m := range r.Morphs {
		if m.Morph >= 0 && m.Morph < len(model.MorphNames) {
			name := naming.NameOrIndex(model.MorphNames[m.Morph], m.Morph, model.FindMorph)
			stored.Morphs = append(stored.Morphs, storedMorph{Morph: name, Weight: m.Weight})
		}
	}
	return stored
}

func restoreModelRenderer(at component.Context, stored *storedModelRenderer) (ModelRenderer, error) {
	r := ModelRenderer{Model: stored.Model, Material: stored.Material, Tint: stored.Tint, NoShadow: stored.NoShadow}
	if len(stored.Hidden)+len(stored.Morphs) == 0 {
		return r, nil
	}
	model := modelOfParts(at, stored.Model)
	for _, name := range stored.Hidden {
		node, err := model.FindNode(name)
		if err != nil {
			return r, err
		}
		r.Hidden = append(r.Hidden, node)
	}
	for _, m := range stored.Morphs {
		morph, err := model.FindMorph(m.Morph)
		if err != nil {
			return r, err
		}
		r.Morphs = append(r.Morphs, MorphWeight{Morph: morph, Weight: m.Weight})
	}
	return r, nil
}

// modelOfParts returns the model whose nodes and morphs a renderer names: that of the entity's Animator, or else its own.
func modelOfParts(at component.Context, own *asset.Model) *asset.Model {
	if animator, animated := at.Sibling("Animator").(*animation.Animator); animated && animator.Model() != nil {
		return animator.Model()
	}
	if own == nil {
		return &asset.Model{}
	}
	return own
}
