package view

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/render/ui"
)

// selection is the document's, as entities.
type selection struct {
	version int
	// roots have no selected ancestor, so a drag moves each object once. The last has the gizmo.
	roots []selected
	// entities has the roots and all their descendants, as holds does.
	entities []ecs.Entity
	holds    map[ecs.Entity]bool
}

type selected struct {
	id     string
	entity ecs.Entity
}

func (v *View) readSelection() {
	s := selection{version: v.doc.SelectionVersion(), holds: map[ecs.Entity]bool{}}
	chosen := map[ecs.Entity]bool{}
	for _, id := range v.doc.Selection() {
		if o, found := v.doc.Find(id); found && !chosen[o.Object.Entity()] {
			chosen[o.Object.Entity()] = true
			s.roots = append(s.roots, selected{id: id, entity: o.Object.Entity()})
		}
	}
	s.roots = slices.DeleteFunc(s.roots, func(root selected) bool {
		ancestor := v.tree.Parent(root.entity)
		for ancestor != 0 && !chosen[ancestor] {
			ancestor = v.tree.Parent(ancestor)
		}
		// A widget is placed by its layout, and not in the world.
		return ancestor != 0 || ecs.Has[ui.Widget](v.game.World(), root.entity)
	})
	for _, root := range s.roots {
		v.tree.Walk(root.entity, func(e ecs.Entity) bool {
			s.entities = append(s.entities, e)
			s.holds[e] = true
			return true
		})
	}
	v.selection = s
}

// click selects what is at a pixel. Each further click on the same thing goes one prefab deeper.
func (v *View) click(pixel mgl32.Vec2, toggles bool) {
	chain := v.chainOf(v.entityAt(pixel))
	current := v.doc.Selection()
	if toggles {
		others := slices.DeleteFunc(slices.Clone(current), func(id string) bool { return slices.Contains(chain, id) })
		if len(others) == len(current) && len(chain) > 0 {
			others = append(others, chain[0])
		}
		v.doc.Select(others...)
		return
	}
	if len(chain) == 0 {
		v.doc.Select()
		return
	}
	next := 0
	if len(current) == 1 {
		next = (slices.Index(chain, current[0]) + 1) % len(chain)
	}
	v.doc.Select(chain[next])
}

// entityAt returns the entity whose marker or triangles are at a pixel, or zero.
func (v *View) entityAt(pixel mgl32.Vec2) ecs.Entity {
	if e := v.markerAt(pixel); e != 0 {
		return e
	}
	r := v.lens.ray(pixel)
	hit, _ := v.picker.Raycast(r.origin, r.direction, nil)
	return hit.Entity
}

// chainOf returns the IDs of the prefab instances that an entity has come with, from the outermost, and then its own.
// An entity that the file does not list counts as its nearest ancestor that it does.
func (v *View) chainOf(e ecs.Entity) (chain []string) {
	for ; e != 0; e = v.tree.Parent(e) {
		object := v.game.ObjectOf(e)
		if object == nil {
			continue
		}
		o, found := v.doc.Find(v.doc.IDOf(object))
		if !found {
			continue
		}
		if len(chain) == 0 || o.Prefab != "" {
			chain = append(chain, o.ID)
		}
		if o.Member == "" {
			break
		}
	}
	slices.Reverse(chain)
	return chain
}

// selectWithin selects the objects whose middles are in a marquee. One that is only touched, such as the floor, is left out.
func (v *View) selectWithin(m marquee, adds bool) {
	within := map[string]bool{}
	consider := func(e ecs.Entity, center mgl32.Vec3) {
		if pixel, inFront := v.lens.project(center); !inFront || !m.contains(pixel) {
			return
		}
		if chain := v.chainOf(e); len(chain) > 0 {
			within[chain[0]] = true
		}
	}
	for e, box := range v.drawnBounds() {
		consider(e, box.center())
	}
	for _, marker := range v.markers.shown {
		consider(marker.entity, marker.position)
	}

	var ids []string
	if adds {
		ids = slices.Clone(v.doc.Selection())
		for _, id := range ids {
			delete(within, id)
		}
	}
	for _, o := range v.doc.Objects() {
		if within[o.ID] {
			ids = append(ids, o.ID)
		}
	}
	v.doc.Select(ids...)
}

// drawnBounds returns a box for each entity that draws anything.
func (v *View) drawnBounds() map[ecs.Entity]bounds {
	all := map[ecs.Entity]bounds{}
	for e, box := range v.picker.Boxes() {
		b := all[e]
		b.add(box)
		all[e] = b
	}
	return all
}

// marquee is the box that is dragged to select, in pixels. The zero value is none.
type marquee struct{ from, to mgl32.Vec2 }

func (v *View) marquee() (m marquee) {
	if v.gesture.kind != boxing {
		return m
	}
	pointer := v.ui.Input().MousePosition()
	for axis := range 2 {
		end := mgl32.Clamp(pointer[axis], v.lens.corner[axis], v.lens.corner[axis]+v.lens.size[axis])
		m.from[axis] = min(v.gesture.start[axis], end)
		m.to[axis] = max(v.gesture.start[axis], end)
	}
	return m
}

func (m marquee) contains(pixel mgl32.Vec2) bool {
	return pixel[0] >= m.from[0] && pixel[0] < m.to[0] && pixel[1] >= m.from[1] && pixel[1] < m.to[1]
}

func (m marquee) draw(s *sketch) {
	if m == (marquee{}) {
		return
	}
	s.rectangle(m.from, m.to, marqueeDepth+1, &flatMaterial, look.Accent.Vec3().Vec4(0.04))
	for axis := range 2 {
		for _, edge := range [...]float32{m.from[axis], m.to[axis] - 1} {
			side := m
			side.from[axis] = edge
			side.to[axis] = edge + 1
			s.rectangle(side.from, side.to, marqueeDepth, &flatMaterial, look.Accent)
		}
	}
}
