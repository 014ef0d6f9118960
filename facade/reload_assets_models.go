package facade

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/values/replace"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/animation"
)

// walkMaterials looks at the textures and shaders of an asset's materials, which are changed in place.
func (r *assetRenewer) walkMaterials(held any) {
	switch held := held.(type) {
	case *AnimationStates:
		if model := held.Model(); model != nil {
			r.newest(model)
		}
	case *asset.Model:
		for _, part := range held.Parts {
			if part.Material != nil {
				r.newest(part.Material)
			}
		}
	case *asset.Material:
		// A texture that came with a material is its own file's affair, even if another model's file has it too.
		own := assetfile.OriginOf(held).AsLoaded(held)
		ownMaps := assetfile.MapsOf(&own)
		for i, m := range assetfile.MapsOf(held) {
			if m.Texture != ownMaps[i].Texture {
				renewField(r, &m.Texture)
			}
		}
		renewField(r, &held.Shader)
	}
}

func renewField[T any](r *assetRenewer, field **T) {
	if renewed := newestFor(r, *field); renewed != *field {
		replace.Set(&r.walker, field, renewed)
	}
}

func newestFor[T any](r *assetRenewer, held *T) *T {
	if held == nil {
		return nil
	}
	return r.newest(held).(*T)
}

// walkAnimated handles the components that have indices into a model, and reports false for any other.
func (r *assetRenewer) walkAnimated(t reflect.Type, value unsafe.Pointer) bool {
	switch t {
	case reflect.TypeFor[animation.Animator]():
		r.walkAnimator((*animation.Animator)(value))
	case reflect.TypeFor[render.ModelRenderer]():
		r.walkModelRenderer((*render.ModelRenderer)(value))
	default:
		return false
	}
	return true
}

// walkAnimator has it go on in the clips of the same names, at the same times.
func (r *assetRenewer) walkAnimator(a *animation.Animator) {
	model := newestFor(r, a.Model())
	if model == a.Model() {
		return
	}
	record := a.Record()
	record.Model = model
	isSame := func(a, b asset.Node) bool { return a.Name == b.Name && a.WeightCount == b.WeightCount }
	sameNodes := slices.EqualFunc(a.Model().Nodes, model.Nodes, isSame)
	if !sameNodes {
		endFades(&record) // A frozen pose goes by the places of the nodes.
	}
	renewed, err := record.Animator()
	if err != nil {
		endFades(&record) // It may be only a clip that is fading out which is gone.
		renewed, err = record.Animator()
	}
	if err != nil {
		r.refuse(err)
		return
	}
	replace.Set(&r.walker, a, renewed)
	if !sameNodes {
		r.walkBones(a.Model(), model)
	}
}

func endFades(record *animation.AnimatorRecord) {
	record.Fading = nil
	record.Recovery = nil
	for i := range record.Layers {
		record.Layers[i].Fading = nil
	}
}

// walkBones has the children that follow an animator's bones find them again.
func (r *assetRenewer) walkBones(model, later *asset.Model) {
	followers := ecs.Read[animation.Follower](r.scene.world)
	for _, child := range treeOf(r.scene).AppendChildren(nil, r.entity) {
		follower := followers.Of(child)
		if follower == nil {
			continue
		}
		was, _ := model.FindBone(follower.Bone)
		now, err := later.FindBone(follower.Bone)
		switch {
		case now == was:
		case err != nil:
			r.refuse(err)
		default:
			replace.Set(&r.walker, follower, animation.Follower{Bone: follower.Bone})
			r.noteChanged(child, reflect.ValueOf(follower))
		}
	}
}

// walkModelRenderer keeps the same nodes hidden and the same morphs set, of those that are still there.
func (r *assetRenewer) walkModelRenderer(renderer *render.ModelRenderer) {
	renewField(r, &renderer.Model)
	renewField(r, &renderer.Material)
	if len(renderer.Hidden)+len(renderer.Morphs) == 0 {
		return
	}
	drawn := renderer.Model
	if a := ecs.Read[animation.Animator](r.scene.world).Of(r.entity); a != nil && a.Model() != nil {
		drawn = a.Model()
	}
	later := newestFor(r, drawn)
	if later == drawn {
		return
	}

	var hidden []int
	nodes := assetfile.MatchNodes(drawn, later)
	for _, node := range renderer.Hidden {
		if node >= 0 && node < len(nodes) && nodes[node] >= 0 {
			hidden = append(hidden, nodes[node])
		}
	}
	replace.Set(&r.walker, &renderer.Hidden, hidden)

	var weights []render.MorphWeight
	morphs := assetfile.MatchMorphs(drawn, later)
	for _, m := range renderer.Morphs {
		if m.Morph >= 0 && m.Morph < len(morphs) && morphs[m.Morph] >= 0 {
			weights = append(weights, render.MorphWeight{Morph: morphs[m.Morph], Weight: m.Weight})
		}
	}
	replace.Set(&r.walker, &renderer.Morphs, weights)
}
