package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/physics"
)

var physicsColors = [...]mgl32.Vec3{
	physics.DebugScenery: {0.2, 0.9, 0.3},
	physics.DebugAwake:   {1, 0.6, 0.1},
	physics.DebugAsleep:  {0.3, 0.5, 1},
	physics.DebugTrigger: {0.2, 0.9, 0.9},
	physics.DebugContact: {1, 0.1, 0.1},
	physics.DebugJoint:   {1, 0.3, 1},
}

// DrawPhysics draws the colliders, contacts and joints as debug lines, for this frame. Call it in LateUpdate.
// Of a mesh or a terrain it draws up to 4,096 triangles, from around a focus such as the player's position.
func (s *Scene) DrawPhysics(focus mgl32.Vec3) {
	s.mustBeSerial("DrawPhysics")
	debug := s.Debug()
	s.physics.DebugLines(focus, func(from, to mgl32.Vec3, kind physics.DebugKind) {
		debug.Line(from, to, render.Pen{Color: physicsColors[kind]})
	})
}
