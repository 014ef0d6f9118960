package ui

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// mainCamera has the largest viewport of those that are no overlay; of equals, it is the one that is drawn on top.
type mainCamera struct {
	all    *ecs.Query
	sought bool // in this layout
	entity ecs.Entity
	lens   render.Camera
	pose   transform.Pose
}

// over returns where the main camera shows a place near an entity, in points.
func (s *Screen) over(target ecs.Entity, offset mgl32.Vec3) (mgl32.Vec2, bool) {
	if !s.camera.sought {
		s.findCamera()
	}
	if s.camera.entity == 0 || !s.world.Alive(target) || s.inactive.Of(target) != nil {
		return mgl32.Vec2{}, false
	}
	pixel, shown := s.camera.lens.Project(s.camera.pose, s.pixels, s.drawnPose(target).Position.Add(offset))
	// On a whole pixel, the parts of a follower are rounded alike wherever it goes.
	return mgl32.Vec2{round(pixel[0]), round(pixel[1])}.Mul(ScreenHeight / s.pixels[1]), shown
}

func (s *Screen) findCamera() {
	best := &s.camera
	cameras := ecs.Read[render.Camera](s.world)
	best.sought = true
	best.entity = 0
	area := func(c *render.Camera) float32 { return c.Viewport.Width * c.Viewport.Height }
	for table := range best.all.Tables() {
		for i, e := range table.Entities() {
			c := cameras.In(table)[i].WithDefaults()
			ahead := cmp.Or(cmp.Compare(area(&c), area(&best.lens)), cmp.Compare(c.Priority, best.lens.Priority), cmp.Compare(best.entity, e))
			if !c.Overlay && (best.entity == 0 || ahead > 0) {
				best.entity = e
				best.lens = c
			}
		}
	}
	if best.entity != 0 {
		best.pose = s.drawnPose(best.entity)
	}
}

func (s *Screen) drawnPose(e ecs.Entity) transform.Pose {
	if clock := ecs.Resource[systems.Clock](s.world); clock != nil {
		return physics.Of(s.world).DrawnPose(e, clock.StepFraction())
	}
	return s.tree.WorldPose(e)
}
