package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/particles"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// extractor copies what can be drawn from the world's tables into two instance caches.
// It refills a cache only when one of that cache's tables has changed.
type extractor struct {
	tree         *transform.Tree
	interpolator *poseInterpolator
	caches       [cacheCount]instanceCache

	meshes     ecs.Column[MeshRenderer]
	models     ecs.Column[ModelRenderer]
	animators  ecs.Column[animation.Animator]
	matrices   ecs.Column[transform.WorldMatrix]
	alphas     ecs.Column[Alpha]
	layers     ecs.Column[transform.Layer]
	billboards ecs.Column[Billboard]
	emitters   ecs.Column[particles.Emitter]
	terrains   ecs.Column[physics.Terrain]
	queries    []*ecs.Query // each table that draws matches exactly one
	watch      *ecs.Watch

	frame          uint64
	tables         []tableState    // by Table.Index
	tableCounts    [cacheCount]int // how many tables each cache has
	modelExtractor modelExtractor
	composed       transform.WorldMatrix // for the entity in hand, if it has no WorldMatrix of its own
}

func (x *extractor) init(w *ecs.World, interpolator *poseInterpolator) {
	x.tree = transform.TreeOf(w)
	x.interpolator = interpolator
	x.frame = 1

	x.meshes = ecs.Read[MeshRenderer](w).Optional()
	x.models = ecs.Read[ModelRenderer](w).Optional()
	x.animators = ecs.Read[animation.Animator](w).Optional()
	x.matrices = ecs.Read[transform.WorldMatrix](w).Optional()
	x.alphas = ecs.Read[Alpha](w).Optional()
	x.layers = ecs.Read[transform.Layer](w).Optional()
	x.billboards = ecs.Read[Billboard](w).Optional()
	x.emitters = ecs.Read[particles.Emitter](w).Optional()
	x.terrains = ecs.Read[physics.Terrain](w).Optional()

	// Each kind's query leaves out the kinds before it, so that a table with several is visited once.
	var earlierKinds []ecs.Term
	var watched []ecs.Term
	for _, kind := range []drawableKind{
		drawableKindOf[MeshRenderer](w),
		drawableKindOf[ModelRenderer](w),
		drawableKindOf[animation.Animator](w),
		drawableKindOf[Billboard](w),
		drawableKindOf[particles.Emitter](w),
		drawableKindOf[physics.Terrain](w),
	} {
		x.queries = append(x.queries, w.Query(append(earlierKinds, kind.with)...))
		earlierKinds = append(earlierKinds, kind.without)
		watched = append(watched, kind.with)
	}

	watched = append(watched, x.matrices, x.alphas, x.layers)
	watched = append(watched, ecs.Read[transform.Position](w), ecs.Read[transform.Rotation](w), ecs.Read[transform.Scale](w))
	x.watch = w.Watch(watched...)
}

// drawableKind holds the query terms for a component that draws something.
type drawableKind struct{ with, without ecs.Term }

func drawableKindOf[T any](w *ecs.World) drawableKind {
	return drawableKind{with: ecs.Read[T](w), without: ecs.Without[T](w)}
}

// eachTable visits the tables that have something to draw.
func (x *extractor) eachTable(visit func(ecs.Table, *tableState)) {
	for _, query := range x.queries {
		for table := range query.Tables() {
			x.tables = grow.ToLen(x.tables, table.Index()+1)
			visit(table, &x.tables[table.Index()])
		}
	}
}

// update refills the caches that are out of date.
func (x *extractor) update() {
	dirty := x.classifyTables()
	for i := range x.caches {
		dirty[i] = dirty[i] || x.caches[i].materialsChanged()
		if dirty[i] {
			x.caches[i].reset()
		}
	}
	if !dirty[static] && !dirty[dynamic] {
		return
	}

	x.eachTable(func(table ecs.Table, state *tableState) {
		if dirty[state.cache] {
			state.interpolated = x.extractTable(table, &x.caches[state.cache])
		}
	})
	x.caches[static].shrink()
	x.caches[static].boundGroups()
	x.caches[dynamic].boundGroups()
}

// defaultModelRenderer has the settings for an Animator whose entity has no ModelRenderer.
var defaultModelRenderer ModelRenderer

// extractTable adds all that a table draws to a cache. It reports whether any of it has an interpolated pose.
func (x *extractor) extractTable(table ecs.Table, cache *instanceCache) (interpolated bool) {
	meshes := x.meshes.In(table)
	models := x.models.In(table)
	animators := x.animators.In(table)
	matrices := x.matrices.In(table)
	alphas := x.alphas.In(table)
	layers := x.layers.In(table)
	billboards := x.billboards.In(table)
	emitters := x.emitters.In(table)
	terrains := x.terrains.In(table)

	for i, e := range table.Entities() {
		matrix := x.interpolator.matrix(e)
		switch {
		case matrix != nil:
			interpolated = true
		case matrices != nil:
			matrix = &matrices[i]
		default:
			x.composed = x.tree.WorldMatrix(e)
			matrix = &x.composed
		}
		world := (*mgl32.Mat3x4)(matrix)

		params := entityParams{entity: e}
		var alpha float32 = 1
		if alphas != nil {
			alpha = float32(alphas[i])
		}
		if layers != nil {
			params.layer = layers[i]
		}

		if meshes != nil {
			r := &meshes[i]
			params.noShadow = r.NoShadow
			if r.Mesh != nil && params.applyTint(&r.Tint, alpha) {
				look := Look{Mesh: r.Mesh, Material: cmp.Or(r.Material, &defaultMaterial)}
				cache.add(look, world, &r.Mesh.Bounds().Box, &params)
			}
		}
		if billboards != nil {
			extractBillboard(cache, &billboards[i], world, &params, alpha)
		}
		if emitters != nil {
			extractParticles(cache, &emitters[i], &params, alpha)
		}
		if terrains != nil {
			extractTerrain(cache, &terrains[i], world, &params, alpha)
		}
		if models != nil || animators != nil {
			r := cmp.Or(rowOf(models, i), &defaultModelRenderer)
			params.noShadow = r.NoShadow
			if params.applyTint(&r.Tint, alpha) {
				x.modelExtractor.extract(cache, r, rowOf(animators, i), world, &params)
			}
		}
	}
	return interpolated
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
