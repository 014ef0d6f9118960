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

// mainCamera is the camera through which widgets follow their targets. It has the largest viewport of those on the
// screen that are no overlay; of equals, it is the one that is drawn on top.
type mainCamera struct {
	query    *ecs.Query // for all cameras
	upToDate bool       // it has been looked for in this layout
	entity   ecs.Entity // zero if there is none
	camera   render.Camera
	pose     transform.Pose
}

// project returns where the main camera shows a target's position plus an offset, in points, and whether it shows that at all.
func (s *Screen) project(target ecs.Entity, offset mgl32.Vec3) (mgl32.Vec2, bool) {
	main := &s.mainCamera
	if !main.upToDate {
		s.findMainCamera()
	}
	if main.entity == 0 || !s.world.Alive(target) || s.inactive.Of(target) != nil {
		return mgl32.Vec2{}, false
	}
	position := s.drawnPose(target).Position.Add(offset)
	pixel, shown := main.camera.Project(main.pose, s.pixels, position)

	// Snapping to a whole pixel makes all parts of a follower round alike, so that they do not jitter against each other.
	snapped := mgl32.Vec2{round(pixel[0]), round(pixel[1])}
	return snapped.Mul(s.Height() / s.pixels[1]), shown
}

func (s *Screen) findMainCamera() {
	main := &s.mainCamera
	main.upToDate = true
	main.entity = 0
	cameras := ecs.Read[render.Camera](s.world)
	for table := range main.query.Tables() {
		for i, e := range table.Entities() {
			camera := cameras.In(table)[i].WithDefaults()
			if camera.Overlay || camera.Target != nil {
				continue
			}
			if main.entity == 0 || main.yieldsTo(e, &camera) {
				main.entity = e
				main.camera = camera
			}
		}
	}
	if main.entity != 0 {
		main.pose = s.drawnPose(main.entity)
	}
}

// yieldsTo reports whether another camera has a better claim to be the main one.
func (m *mainCamera) yieldsTo(e ecs.Entity, other *render.Camera) bool {
	area := func(c *render.Camera) float32 { return c.Viewport.Width * c.Viewport.Height }
	order := cmp.Or(
		cmp.Compare(area(other), area(&m.camera)),
		cmp.Compare(other.Priority, m.camera.Priority),
		cmp.Compare(m.entity, e),
	)
	return order > 0
}

// drawnPose returns an entity's pose as the renderer has it, which may be interpolated between two fixed steps.
func (s *Screen) drawnPose(e ecs.Entity) transform.Pose {
	clock := ecs.Resource[systems.Clock](s.world)
	space := ecs.Resource[physics.Space](s.world)
	if clock != nil && space != nil {
		return space.DrawnPose(e, clock.StepFraction())
	}
	return s.tree.WorldPose(e)
}
