package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/systems/transform"
)

// Pick returns the entity that the last Build has at a point of the picture, or zero. It goes by boxes, and of several takes
// the smallest, so it is for tools; a game casts a ray at colliders. It goes through everything that is drawn.
func (b *Builder) Pick(point mgl32.Vec2) (picked ecs.Entity) {
	for i := len(b.list.Views) - 1; i >= 0 && picked == 0; i-- {
		view := &b.list.Views[i]
		if !image.Pt(int(point[0]), int(point[1])).In(view.Viewport) {
			continue
		}
		origin, direction := view.Camera.Ray(transform.Pose{Position: view.Eye, Rotation: view.Rotation}, mgl32.Vec2{float32(b.list.Width), float32(b.list.Height)}, point)
		all := shelf{owners: []ecs.Entity{}}
		least := float32(math.MaxFloat32)
		all.reset()
		b.stock.eachTable(func(table ecs.Table, _ *tableNote) { b.stock.shelve(table, &all) })
		for at, it := range all.items {
			if size := it.box.HalfSize.Len(); size < least && view.Camera.IgnoredLayers>>it.layer&1 == 0 && crosses(origin, direction, &it.box) {
				picked = all.owners[at]
				least = size
			}
		}
	}
	return picked
}

func crosses(origin, direction mgl32.Vec3, box *asset.Box) bool {
	enters := float32(0)
	leaves := float32(math.MaxFloat32)
	for axis := range 3 {
		offset := box.Center[axis] - origin[axis]
		half := box.HalfSize[axis]
		if direction[axis] != 0 {
			a := (offset - half) / direction[axis]
			b := (offset + half) / direction[axis]
			enters = max(enters, min(a, b))
			leaves = min(leaves, max(a, b))
		} else if culling.Abs(offset) > half {
			return false
		}
	}
	return enters <= leaves
}
