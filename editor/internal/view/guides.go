package view

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/nav"
	"github.com/facet/facet/systems/physics"
)

// These bound how many lines a frame draws for the objects that are not selected. Those nearest to the camera's pivot come first.
// Colliders of triangles have their own share, as a few of them would otherwise crowd out all others.
const (
	maxShapeLines    = 15000
	maxTriangleLines = 60000
	maxLightLines    = 15000
)

// maxSelectedLines is for the selection, whose lines are made again at each step of a drag.
const maxSelectedLines = 20000

// guideLines keeps the lines that belong to objects. Debug lines would not do, as only a step of the game clears those.
type guideLines struct {
	colliders, terrains, lights, navMeshes *ecs.Query

	others    pen
	othersFor guidesKey
	nearest   []rankedEntity
	// While some lines have been left out, which are shown depends on the pivot.
	partial bool
	pivot   mgl32.Vec3

	selected    pen
	selectedFor guidesKey

	nav        pen
	navFor     contentVersion
	navFailure string
}

// guidesKey is what the lines of colliders, lights and cameras depend on.
type guidesKey struct {
	content   contentVersion
	selection int
	dragSteps int
	shown     Guides
}

type rankedEntity struct {
	entity   ecs.Entity
	distance float32
}

func newGuideLines(w *ecs.World) guideLines {
	return guideLines{
		colliders: w.Query(ecs.With[physics.Collider](w)),
		terrains:  w.Query(ecs.With[physics.Terrain](w)),
		lights:    w.Query(ecs.With[render.Light](w)),
		navMeshes: w.Query(ecs.With[nav.Mesh](w)),
	}
}

func (g *guideLines) forget() {
	g.othersFor = guidesKey{}
	g.selectedFor = guidesKey{}
	g.navFor = contentVersion{}
}

func (g *guideLines) appendTo(into []render.LineEnd) []render.LineEnd {
	into = append(into, g.others.ends...)
	into = append(into, g.nav.ends...)
	return append(into, g.selected.ends...)
}

// updateGuides makes the lines that are out of date again, and reports whether there were any.
func (v *View) updateGuides() (changed bool) {
	// The pivot must move this far, in metres, before other objects are chosen.
	const pivotSlack = 3
	g := &v.guides
	key := guidesKey{content: v.content, selection: v.selection.version, shown: v.shown}
	if key != g.othersFor || g.partial && !v.Busy() && v.camera.pivot.Sub(g.pivot).Len() > pivotSlack {
		g.othersFor = key
		v.drawOthersGuides()
		changed = true
	}
	key.dragSteps = v.drag.steps
	if key != g.selectedFor {
		g.selectedFor = key
		v.drawSelectedGuides()
		changed = true
	}
	return v.updateNavMeshes() || changed
}

func (v *View) drawOthersGuides() {
	g := &v.guides
	g.others.clear()
	g.partial = false
	g.pivot = v.camera.pivot
	if v.shown&Colliders != 0 {
		v.drawNearest(g.colliders, maxShapeLines, v.drawShapeCollider)
		v.drawNearest(g.colliders, maxTriangleLines, v.drawTriangleCollider)
		v.drawNearest(g.terrains, maxTriangleLines, v.drawTriangleCollider)
		g.partial = g.partial || g.terrains.Count() > 0 // Of a terrain only the part near the pivot is drawn.
	}
	if v.shown&Lights != 0 {
		v.drawNearest(g.lights, maxLightLines, v.drawLight)
	}
}

// drawNearest draws the entities of a query that are not selected, until they have taken some number of lines.
func (v *View) drawNearest(query *ecs.Query, budget int, draw func(*pen, ecs.Entity)) {
	g := &v.guides
	g.nearest = g.nearest[:0]
	for e := range query.Entities() {
		if !v.selection.holds[e] {
			g.nearest = append(g.nearest, rankedEntity{entity: e, distance: v.tree.WorldPosition(e).Sub(g.pivot).LenSqr()})
		}
	}
	slices.SortFunc(g.nearest, func(a, b rankedEntity) int { return cmp.Compare(a.distance, b.distance) })
	limit := g.others.count() + budget
	for _, ranked := range g.nearest {
		if g.others.count() >= limit {
			g.partial = true
			return
		}
		draw(&g.others, ranked.entity)
	}
}

// drawSelectedGuides always draws lights and cameras, and the colliders that nothing else would show the size of.
func (v *View) drawSelectedGuides() {
	p := &v.guides.selected
	p.clear()
	for _, e := range v.selection.entities {
		if p.count() >= maxSelectedLines {
			return
		}
		if ecs.Has[ecs.Inactive](v.game.World(), e) {
			continue
		}
		v.drawLight(p, e)
		v.drawCamera(p, e)
		if v.shown&Colliders != 0 || !v.markers.draws[e] {
			v.drawShapeCollider(p, e)
			v.drawTriangleCollider(p, e)
		}
	}
}
