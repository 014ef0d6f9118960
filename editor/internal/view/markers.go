package view

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/audio"
)

const (
	// markerSize is in points.
	markerSize = 24
	// maxMarkers is how many are shown, the nearest. More would only hide the scene.
	maxMarkers = 200
)

// markers stand for the objects that draw nothing.
type markers struct {
	draws map[ecs.Entity]bool
	all   []marker
	// shown are those in view, from near to far.
	shown []marker
}

type marker struct {
	entity ecs.Entity
	icon   icon
	color  mgl32.Vec3

	position mgl32.Vec3
	pixel    mgl32.Vec2
	depth    float32
}

// findMarkers lists the objects that need one. A plain object that groups others which are drawn has none.
func (v *View) findMarkers() {
	draws := map[ecs.Entity]bool{}
	groups := map[ecs.Entity]bool{}
	for e := range v.picker.Boxes() {
		draws[e] = true
		for parent := v.tree.Parent(e); parent != 0 && !groups[parent]; parent = v.tree.Parent(parent) {
			groups[parent] = true
		}
	}

	w := v.game.World()
	v.markers.draws = draws
	v.markers.all = v.markers.all[:0]
	v.markers.shown = v.markers.shown[:0]
	for _, o := range v.doc.Objects() {
		e := o.Object.Entity()
		if draws[e] || !o.Object.IsActiveInHierarchy() || ecs.Has[ui.Widget](w, e) {
			continue
		}
		m := marker{entity: e, icon: iconOf(w, e), color: mgl32.Vec3{1, 1, 1}}
		if light := ecs.Read[render.Light](w).Of(e); light != nil {
			m.color = lightColor(light)
		}
		if m.icon != plainIcon || !groups[e] {
			v.markers.all = append(v.markers.all, m)
		}
	}
}

func iconOf(w *ecs.World, e ecs.Entity) icon {
	light := ecs.Read[render.Light](w).Of(e)
	switch {
	case ecs.Has[render.Camera](w, e):
		return cameraIcon
	case light != nil && light.Type == render.Directional:
		return sunIcon
	case light != nil:
		return bulbIcon
	case ecs.Has[audio.Source](w, e):
		return soundIcon
	}
	return plainIcon
}

// lightColor is a light's hue, pale enough to be seen whatever that is.
func lightColor(light *render.Light) mgl32.Vec3 {
	white := mgl32.Vec3{1, 1, 1}
	brightest := max(light.Color[0], light.Color[1], light.Color[2])
	if !(brightest > 0) {
		return white
	}
	return light.Color.Mul(0.7 / brightest).Add(white.Mul(0.3))
}

func (v *View) drawMarkers() {
	shown := v.markers.shown[:0]
	for _, m := range v.markers.all {
		m.position = v.tree.WorldPosition(m.entity)
		m.depth = v.lens.depthOf(m.position)
		m.pixel, _ = v.lens.project(m.position)
		if m.depth > v.lens.camera.Near && v.lens.contains(m.pixel) {
			shown = append(shown, m)
		}
	}
	slices.SortFunc(shown, func(a, b marker) int { return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.entity, b.entity)) })
	v.markers.shown = shown[:min(len(shown), maxMarkers)]

	half := mgl32.Vec2{1, 1}.Mul(markerSize * v.lens.scale / 2)
	for i, m := range v.markers.shown {
		if v.selection.holds[m.entity] {
			m.color = selectionColor
		}
		v.sketch.rectangle(m.pixel.Sub(half), m.pixel.Add(half), markerDepth+float32(i), iconMaterials()[m.icon], m.color.Vec4(1))
	}
}

// markerAt returns the entity of the marker whose middle is nearest to a pixel that it covers, or zero.
func (v *View) markerAt(pixel mgl32.Vec2) (found ecs.Entity) {
	nearest := markerSize * v.lens.scale / 2
	for _, m := range v.markers.shown {
		if distance := m.pixel.Sub(pixel).Len(); distance < nearest {
			nearest = distance
			found = m.entity
		}
	}
	return found
}
