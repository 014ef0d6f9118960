package facade

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"weak"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/animation"
)

// LoadModel loads a glTF file, and makes an object of it as NewModelObject does, named after the file.
func (s *Scene) LoadModel(file string, components ...Component) (*GameObject, error) {
	model, err := catalogOf(s).Model(file)
	if err != nil {
		return nil, err
	}
	return s.NewModelObject(nameOfFile(file), model, components...), nil
}

// nameOfFile leaves out the folder and the extension.
func nameOfFile(file string) string {
	name := filepath.Base(file)
	return strings.TrimSuffix(name, path.Ext(name))
}

// NewModelObject is NewGameObject with a ModelRenderer. If the model has clips, the object also gets an Animator, and
// an AnimationStateMachine with the states of GuessAnimationStates. One of these that is among the components is used instead.
func (s *Scene) NewModelObject(name string, model *asset.Model, components ...Component) *GameObject {
	if model == nil {
		panic(fmt.Sprintf("facade: NewModelObject(%q): the model is nil; check the error of asset.LoadModel", name))
	}
	model = newest(s, model)
	own := []Component{NewModelRenderer(model)}
	drivesItself := func(c Component) bool {
		return !isNil(c) && (c.GetType() == TypeAnimator || c.GetType() == TypeAnimationStateMachine)
	}
	if len(model.Clips) > 0 && !slices.ContainsFunc(components, drivesItself) {
		own = append(own, NewAnimationStateMachine(s.guessedStates(model)))
	}
	return s.NewGameObject(name, append(own, components...)...)
}

// guessedStates is the same for all of a scene's objects of one model.
func (s *Scene) guessedStates(model *asset.Model) *AnimationStates {
	s.mustBeSerial("NewModelObject")
	key := weak.Make(model)
	if states := s.guessedStatesOf[key].Value(); states != nil {
		return states
	}

	// The entries of states that are gone are dropped whenever the map is about to double.
	if count := len(s.guessedStatesOf); count&(count-1) == 0 {
		maps.DeleteFunc(s.guessedStatesOf, func(_ weak.Pointer[asset.Model], states weak.Pointer[AnimationStates]) bool {
			return states.Value() == nil
		})
	}
	states, _ := animation.NewStates(model, animation.GuessStates(model)...) // Guesses name only clips that there are.
	s.guessedStatesOf[key] = weak.Make(states)
	return states
}

// ModelRenderer draws a model at its object's pose. Objects that share a model take one draw call for each of its parts, between them.
// If the object has an Animator, that one's model is drawn in that one's pose, with this one's settings.
//
// A method that is given the name of a node or a morph that the model lacks panics, and lists those that it has.
type ModelRenderer struct {
	proxy
	held render.ModelRenderer
}

func init() { registerBuiltin((*ModelRenderer).heldValue) }

func (r *ModelRenderer) heldValue() *render.ModelRenderer { return &r.held }

// NewModelRenderer returns a renderer for the model.
func NewModelRenderer(model *asset.Model) *ModelRenderer {
	r := &ModelRenderer{}
	r.held.Model = model
	return r
}

// GetModelRenderer returns the object's ModelRenderer, or nil.
func (o *GameObject) GetModelRenderer() *ModelRenderer {
	return getBuiltin[*ModelRenderer](o, TypeModelRenderer)
}

// GetType returns TypeModelRenderer.
func (*ModelRenderer) GetType() ComponentType { return TypeModelRenderer }

func (*ModelRenderer) isRenderer() {}

// GetModel returns the model.
func (r *ModelRenderer) GetModel() *asset.Model { return read(r, "ModelRenderer.GetModel").Model }

// SetModel sets the model, shows all of its nodes, and forgets the morph weights. With nil, nothing is drawn.
// It panics if the object has an Animator of another model, which would be drawn instead.
func (r *ModelRenderer) SetModel(model *asset.Model) {
	row := write(r, "ModelRenderer.SetModel")
	if r.object != nil && r.object.GetAnimator() != nil && r.object.GetAnimator().GetModel() != model {
		model = newest(r.object.scene, model)
	}
	if r.object != nil && r.object.GetAnimator() != nil && r.object.GetAnimator().GetModel() != model {
		r.refuse("ModelRenderer.SetModel", "its Animator has the model that is drawn; first add an AnimationStateMachine of the new model, or remove the machine and the Animator")
	}
	row.Model = model
	row.Hidden = nil
	row.Morphs = nil
}

// GetMaterial returns the material that stands in for all of the model's, or nil.
func (r *ModelRenderer) GetMaterial() *asset.Material {
	return read(r, "ModelRenderer.GetMaterial").Material
}

// SetMaterial has a material stand in for all of the model's. Nil brings those back.
func (r *ModelRenderer) SetMaterial(material *asset.Material) {
	write(r, "ModelRenderer.SetMaterial").Material = material
}

// GetColor returns this object's own colour, which is white at first.
func (r *ModelRenderer) GetColor() mgl32.Vec3 { return colorOf(read(r, "ModelRenderer.GetColor").Tint) }

// SetColor sets this object's own colour, as sRGB from 0 to 1. It multiplies the materials'.
func (r *ModelRenderer) SetColor(color mgl32.Vec3) {
	change(r, "ModelRenderer.SetColor", func(row *render.ModelRenderer) { setColor(&row.Tint, color) })
}

// GetCastShadows reports whether the model casts a shadow, as it does at first.
func (r *ModelRenderer) GetCastShadows() bool {
	return !read(r, "ModelRenderer.GetCastShadows").NoShadow
}

// SetCastShadows sets whether the model casts a shadow.
func (r *ModelRenderer) SetCastShadows(cast bool) {
	write(r, "ModelRenderer.SetCastShadows").NoShadow = !cast
}

// IsNodeVisible returns what SetNodeVisible set for a node.
func (r *ModelRenderer) IsNodeVisible(name string) bool {
	const call = "ModelRenderer.IsNodeVisible"
	return !slices.Contains(read(r, call).Hidden, r.find(call, name, (*asset.Model).FindNode))
}

// SetNodeVisible shows or hides a node and all beneath it, such as a weapon that comes with a character.
func (r *ModelRenderer) SetNodeVisible(name string, visible bool) {
	const call = "ModelRenderer.SetNodeVisible"
	node := r.find(call, name, (*asset.Model).FindNode)
	row := write(r, call)
	if at := slices.Index(row.Hidden, node); visible && at >= 0 {
		row.Hidden = slices.Concat(row.Hidden[:at], row.Hidden[at+1:])
	} else if !visible && at < 0 {
		row.Hidden = append(slices.Clip(row.Hidden), node) // It is a copy, as entities that were spawned together share the slice.
	}
}

// GetMorphWeight returns what SetMorphWeight set for a morph, and false if it has set nothing.
func (r *ModelRenderer) GetMorphWeight(name string) (float32, bool) {
	const call = "ModelRenderer.GetMorphWeight"
	morph := r.find(call, name, (*asset.Model).FindMorph)
	for _, set := range read(r, call).Morphs {
		if set.Morph == morph {
			return set.Weight, true
		}
	}
	return 0, false
}

// SetMorphWeight sets how far the model blends towards every morph of a name, whatever its clips say.
func (r *ModelRenderer) SetMorphWeight(name string, weight float32) {
	const call = "ModelRenderer.SetMorphWeight"
	first := r.find(call, name, (*asset.Model).FindMorph)
	names := r.drawnModel(call).MorphNames
	change(r, call, func(row *render.ModelRenderer) {
		row.Morphs = slices.Clone(row.Morphs) // Entities that were spawned together share the slice.
		for morph, other := range names {
			if morph == first || other == name {
				row.Morphs = withMorphWeight(row.Morphs, morph, weight)
			}
		}
	})
}

func withMorphWeight(weights []render.MorphWeight, morph int, weight float32) []render.MorphWeight {
	for i := range weights {
		if weights[i].Morph == morph {
			weights[i].Weight = weight
			return weights
		}
	}
	return append(weights, render.MorphWeight{Morph: morph, Weight: weight})
}

func (r *ModelRenderer) drawnModel(call string) *asset.Model {
	model := read(r, call).Model
	if r.object != nil && r.object.GetAnimator() != nil {
		model = r.object.GetAnimator().GetModel()
	}
	if model == nil {
		r.refuse(call, "there is no model; call SetModel first")
	}
	return model
}

// find returns the index of a node or a morph in the model that is drawn.
func (r *ModelRenderer) find(call, name string, find func(*asset.Model, string) (int, error)) int {
	at, err := find(r.drawnModel(call), name)
	if err != nil {
		r.refuse(call, err.Error(), name)
	}
	return at
}
