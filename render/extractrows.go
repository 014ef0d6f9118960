package render

import (
	"cmp"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/particles"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// drawableRows is the components of some entities. A slice is nil if they lack the component.
type drawableRows struct {
	entities   []ecs.Entity
	meshes     []MeshRenderer
	models     []ModelRenderer
	animators  []animation.Animator
	matrices   []transform.WorldMatrix
	alphas     []Alpha
	layers     []transform.Layer
	billboards []Billboard
	terrains   []physics.Terrain
}

func (x *extractor) extractAllObjects(cache *instanceCache) {
	x.poseAllAhead()
	defer x.modelQueue.reset()
	for _, query := range x.objects {
		for table := range query.all.Tables() {
			x.extractRows(cache, &drawableRows{
				entities:   table.Entities(),
				meshes:     x.meshes.In(table),
				models:     x.models.In(table),
				animators:  x.animators.In(table),
				matrices:   x.matrices.In(table),
				alphas:     x.alphas.In(table),
				layers:     x.layers.In(table),
				billboards: x.billboards.In(table),
				terrains:   x.terrains.In(table),
			})
		}
	}
}

// poseAllAhead has the workers pose the animated models, in the order in which extractAllObjects meets them.
func (x *extractor) poseAllAhead() {
	if x.world.Workers() == 1 {
		return
	}
	for _, query := range x.objects {
		for table := range query.all.Tables() {
			animators := x.animators.In(table)
			models := x.models.In(table)
			for i := range animators {
				x.modelQueue.add(table.Entities()[i], rowOf(models, i), &animators[i])
			}
		}
	}
	x.modelQueue.poseAll(x.world.Workers())
}

// poseChangedAhead is poseAllAhead for a patch.
func (x *extractor) poseChangedAhead() {
	if x.world.Workers() == 1 || len(x.changed) < leastSharedModels {
		return
	}
	for _, e := range x.changed {
		if a := x.animators.Of(e); a != nil && !ecs.Has[ecs.Inactive](x.world, e) {
			x.modelQueue.add(e, x.models.Of(e), a)
		}
	}
	x.modelQueue.poseAll(x.world.Workers())
}

func (x *extractor) extractEntity(cache *instanceCache, e ecs.Entity) {
	if ecs.Has[ecs.Inactive](x.world, e) {
		return
	}
	x.extractRows(cache, &drawableRows{
		entities:   []ecs.Entity{e},
		meshes:     oneRow(x.meshes, e),
		models:     oneRow(x.models, e),
		animators:  oneRow(x.animators, e),
		matrices:   oneRow(x.matrices, e),
		alphas:     oneRow(x.alphas, e),
		layers:     oneRow(x.layers, e),
		billboards: oneRow(x.billboards, e),
		terrains:   oneRow(x.terrains, e),
	})
}

func oneRow[T any](column ecs.Column[T], e ecs.Entity) []T {
	if value := column.Of(e); value != nil {
		return unsafe.Slice(value, 1)
	}
	return nil
}

// defaultModelRenderer has the settings for an Animator whose entity has no ModelRenderer.
var defaultModelRenderer ModelRenderer

// extractRows appends all that some entities draw, but for particles, to a cache.
func (x *extractor) extractRows(cache *instanceCache, rows *drawableRows) {
	for i, e := range rows.entities {
		matrix := x.interpolator.matrix(e)
		switch {
		case matrix != nil:
		case rows.matrices != nil:
			matrix = &rows.matrices[i]
		default:
			x.composed = x.tree.WorldMatrix(e)
			matrix = &x.composed
		}
		world := (*mgl32.Mat3x4)(matrix)
		params, alpha := paramsOf(e, rowOf(rows.layers, i), rowOf(rows.alphas, i))

		if r := rowOf(rows.meshes, i); r != nil {
			params.noShadow = r.NoShadow
			if r.Mesh != nil && params.applyTint(&r.Tint, alpha) {
				look := Look{Mesh: r.Mesh, Material: cmp.Or(r.Material, &defaultMaterial)}
				cache.add(look, world, &r.Mesh.Bounds().Box, &params)
			}
		}
		if rows.billboards != nil {
			extractBillboard(cache, &rows.billboards[i], world, &params, alpha)
		}
		if rows.terrains != nil {
			extractTerrain(cache, &rows.terrains[i], world, &params, alpha)
		}
		if rows.models != nil || rows.animators != nil {
			r := cmp.Or(rowOf(rows.models, i), &defaultModelRenderer)
			params.noShadow = r.NoShadow
			queued := x.modelQueue.take(e)
			if params.applyTint(&r.Tint, alpha) {
				start := cache.end()
				addParts(cache, x.posedParts(&cache.poses, queued, e, r, rowOf(rows.animators, i)), world, &params)
				cache.notePoses(start)
			}
		}
	}
}

// posedParts takes a model's parts from its place in the queue, or poses it now if that is -1.
func (x *extractor) posedParts(poses *Poses, queued int, e ecs.Entity, r *ModelRenderer, animator *animation.Animator) []posedPart {
	if queued >= 0 {
		return x.modelQueue.copyOut(queued, poses)
	}
	clear(x.modelPoser.parts)
	x.modelPoser.parts = x.modelPoser.parts[:0]
	x.modelPoser.appendParts(poses, &x.modelQueue.skeletons, e, r, animator)
	return x.modelPoser.parts
}

func (x *extractor) extractAllParticles(cache *instanceCache) {
	ecs.Each(x.emitting.all, x.emitters, func(e ecs.Entity, emitter *particles.Emitter) {
		params, alpha := paramsOf(e, x.layers.Of(e), x.alphas.Of(e))
		extractParticles(cache, emitter, &params, alpha)
	})
}

// paramsOf takes nil for a component that the entity lacks.
func paramsOf(e ecs.Entity, layer *transform.Layer, alpha *Alpha) (params entityParams, opacity float32) {
	params.entity = e
	if layer != nil {
		params.layer = *layer
	}
	if alpha != nil {
		return params, float32(*alpha)
	}
	return params, 1
}

// rowOf returns nil if the table lacks the column.
func rowOf[T any](column []T, row int) *T {
	if column == nil {
		return nil
	}
	return &column[row]
}

// entityParams is what all the instances of one renderer on one entity have in common.
type entityParams struct {
	entity   ecs.Entity
	tint     mgl32.Vec4
	layer    transform.Layer
	noShadow bool
}

// applyTint combines a renderer's tint, which is white if zero, with its entity's alpha.
// It reports whether the result has any opacity.
func (p *entityParams) applyTint(tint *mgl32.Vec4, alpha float32) bool {
	r, g, b, a := tint[0], tint[1], tint[2], tint[3]
	if a == 0 && r == 0 && g == 0 && b == 0 {
		r = 1
		g = 1
		b = 1
		a = 1
	}
	p.tint[0] = r
	p.tint[1] = g
	p.tint[2] = b
	p.tint[3] = a * alpha
	return a*alpha > 0
}
