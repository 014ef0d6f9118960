package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/systems/transform"
)

// Pick returns the entity that the last Build has at a point of the picture, or zero. It tests the bounding box of everything
// that is drawn, and of several takes the smallest. A Picker tests triangles, and a game casts a ray at colliders.
func (b *Builder) Pick(point mgl32.Vec2) (picked ecs.Entity) {
	pixel := image.Pt(int(point[0]), int(point[1]))
	for i := len(b.list.Views) - 1; i >= 0; i-- {
		view := &b.list.Views[i]
		if !pixel.In(view.Viewport) {
			continue
		}
		picked = b.pickInView(view, point)
		if picked != 0 {
			break
		}
	}
	return picked
}

func (b *Builder) pickInView(view *View, point mgl32.Vec2) (picked ecs.Entity) {
	pose := transform.Pose{Position: view.Eye, Rotation: view.Rotation}
	pictureSize := mgl32.Vec2{float32(b.list.Width), float32(b.list.Height)}
	origin, direction := view.Camera.Ray(pose, pictureSize, point)
	viewer := view.viewer()

	var smallest float32 = math.MaxFloat32
	for c := range b.extractor.caches {
		cache := &b.extractor.caches[c]
		for i, item := range cache.items {
			if cache.lookOf[i] == noLook || view.Camera.IgnoredLayers>>item.layer&1 != 0 {
				continue
			}
			if item.traits&isLevel != 0 && !cache.level(int32(i)).isShownTo(&viewer) {
				continue
			}
			size := cache.boxes[i].HalfSize.Len()
			if _, hit := rayEntersBox(origin, direction, &cache.boxes[i]); hit && size < smallest && b.world.Alive(cache.entities[i]) {
				picked = cache.entities[i]
				smallest = size
			}
		}
	}
	return picked
}

// rayEntersBox is the slab test. The entry is 0 for a ray that starts inside.
func rayEntersBox(origin, direction mgl32.Vec3, box *culling.Box) (entry float32, hit bool) {
	var exit float32 = math.MaxFloat32
	for axis := range 3 {
		offset := box.Center[axis] - origin[axis]
		half := box.HalfSize[axis]
		if direction[axis] == 0 {
			if culling.Abs(offset) > half {
				return 0, false
			}
			continue
		}
		toLow := (offset - half) / direction[axis]
		toHigh := (offset + half) / direction[axis]
		entry = max(entry, min(toLow, toHigh))
		exit = min(exit, max(toLow, toHigh))
	}
	return entry, entry <= exit
}
