package render

import (
	"cmp"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/systems/animation"
)

// modelExtractor draws the entities that have a ModelRenderer, an Animator, or both.
type modelExtractor struct {
	renderers ecs.Column[ModelRenderer]
	skeletons animation.Skeletons
}

// defaultModelRenderer has the settings for an Animator whose entity has no ModelRenderer.
var defaultModelRenderer ModelRenderer

func newModelExtractor(w *ecs.World) *modelExtractor {
	return &modelExtractor{renderers: ecs.Read[ModelRenderer](w), skeletons: animation.SkeletonsOf(w)}
}

func (x *modelExtractor) extractStill(d *Drawing, r *ModelRenderer) { d.addModel(r, nil, nil) }

func (x *modelExtractor) extractAnimated(d *Drawing, animator *animation.Animator) {
	d.addModel(cmp.Or(x.renderers.Of(d.entity), &defaultModelRenderer), &x.skeletons, animator)
}

// addModel adds the parts of a model, and returns them. The last two arguments may be nil.
func (d *Drawing) addModel(r *ModelRenderer, skeletons *animation.Skeletons, animator *animation.Animator) []posedPart {
	if !d.beginRenderer(&r.Tint, r.NoShadow) {
		return nil
	}
	d.modelPoser.listParts(&d.poses, skeletons, d.entity, r, animator)
	parts := d.modelPoser.parts
	for i := range parts {
		part := &parts[i]
		look := &part.look
		if look.Skinned || look.Morphed {
			look.Poses = d.cachePoses
		}
		matrix := d.matrix()
		if !look.Skinned {
			kernel.Multiplier(d.vector)(&d.partMatrix, matrix, &part.node)
			matrix = &d.partMatrix
		}
		instance := d.addPlaced(look, matrix, &part.box)
		instance.FirstJoint = part.firstJoint
		instance.FirstMorph = part.firstMorph
	}
	return parts
}
