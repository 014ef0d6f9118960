package view

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

// bounds is a box that grows to hold what is added. The zero value holds nothing.
type bounds struct {
	least, most mgl32.Vec3
	any         bool
}

func (b *bounds) add(box asset.Box) {
	least := box.Center.Sub(box.HalfSize)
	most := box.Center.Add(box.HalfSize)
	if !b.any {
		*b = bounds{least: least, most: most, any: true}
	}
	for axis := range 3 {
		b.least[axis] = min(b.least[axis], least[axis])
		b.most[axis] = max(b.most[axis], most[axis])
	}
}

func (b *bounds) center() mgl32.Vec3 { return b.least.Mul(0.5).Add(b.most.Mul(0.5)) }

// Focus frames the selection, or the whole scene if nothing is selected.
func (v *View) Focus() {
	if v.area.Empty() || v.playing {
		v.wantsFocus = true
		return
	}
	v.wantsFocus = false
	v.followDocument()

	framed := v.framedBounds()
	radius := framed.most.Sub(framed.least).Len() / 2
	if !(radius > 0) {
		radius = emptyRadius
	}
	if !framed.any {
		radius = 2 * emptyRadius
	}
	// A small thing is shown with some of its surroundings, as it is likely to be moved next.
	radius = max(radius, min(2*radius, emptyRadius))
	v.camera.frame(framed.center(), radius, v.lens.size[0]/v.lens.size[1])
	v.aim()
}

func (v *View) framedBounds() (framed bounds) {
	everything := len(v.selection.entities) == 0
	for e, box := range v.picker.Boxes() {
		if everything || v.selection.holds[e] {
			framed.add(box)
		}
	}
	// A sun or a camera may stand far away, so markers count only where nothing is drawn.
	if everything && !framed.any {
		for _, m := range v.markers.all {
			framed.add(asset.Box{Center: v.tree.WorldPosition(m.entity), HalfSize: mgl32.Vec3{emptyRadius, 0, emptyRadius}})
		}
	}
	if !framed.any || len(v.selection.roots) > 1 {
		for _, root := range v.selection.roots {
			framed.add(asset.Box{Center: v.tree.WorldPosition(root.entity)})
		}
	}
	return framed
}
