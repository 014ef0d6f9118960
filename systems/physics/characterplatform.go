package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/transform"
)

// PlatformPose is how a character's ground stood after its last Move. It is in the space of the character's parent,
// so that what moves both of them does not count twice.
type PlatformPose struct {
	Position mgl32.Vec3
	// Rotation is zero if there is nothing to ride.
	Rotation mgl32.Quat
	// Rider is where the character was. One that is far from there has been teleported, and is not carried.
	Rider mgl32.Vec3
}

func (s *source) platformPose(rider, ground ecs.Entity) PlatformPose {
	pose := s.tree.WorldPose(ground)
	return PlatformPose{
		Position: s.tree.LocalPoint(rider, pose.Position),
		Rotation: s.tree.LocalRotation(rider, pose.Rotation),
		Rider:    s.tree.LocalPose(rider).Position,
	}
}

// platformMotion returns how far a character's ground has taken its feet since its last Move, and by what angle about +Y.
func (s *source) platformMotion(e ecs.Entity, c *Character, shape *geom.Shape) (offset geom.Vec, yaw float64) {
	ground := c.Ground.Entity
	before := &c.Platform
	if before.Rotation == (mgl32.Quat{}) || !s.world.Alive(ground) || ecs.Has[ecs.Inactive](s.world, ground) {
		return geom.Vec{}, 0
	}
	now := s.platformPose(e, ground)
	if now.Position == before.Position && now.Rotation == before.Rotation {
		return geom.Vec{}, 0
	}
	parent := s.tree.Parent(e)
	linear, origin := s.frameOf(parent, 0, mgl32.Vec3{})
	inWorld := func(point *mgl32.Vec3) geom.Vec { return origin.Add(linear.Apply(geom.VecOf(point))) }
	feet := inWorld(&now.Rider)
	if feet.Sub(inWorld(&before.Rider)).Len() > shape.InnerRadius() {
		return geom.Vec{}, 0
	}

	feet.Y = shape.Centre.Y - shape.Extent().Y
	parentRotation := geom.QuatOf(new(s.tree.WorldRotation(parent)))
	turn := parentRotation.Mul(geom.QuatOf(&now.Rotation)).Mul(parentRotation.Mul(geom.QuatOf(&before.Rotation)).Inverse())
	arm := feet.Sub(inWorld(&before.Position))
	offset = inWorld(&now.Position).Add(turn.Rotate(arm)).Sub(feet)
	if !inRange(offset) {
		return geom.Vec{}, 0 // The step reports a pose that is out of range.
	}
	if now.Rotation != before.Rotation {
		yaw = 2 * math.Atan2(turn.Y, turn.W)
	}
	return offset, yaw
}

// turnAboutUp turns an entity about the world's +Y.
func (s *source) turnAboutUp(e ecs.Entity, angle float64) {
	var rotation mgl32.Quat
	sin, cos := math.Sincos(angle / 2)
	geom.Quat{W: cos, Y: sin}.Mul(geom.QuatOf(new(s.tree.WorldRotation(e)))).Store(&rotation)
	ecs.Set(s.world, e, transform.Rotation(s.tree.LocalRotation(e, rotation)))
}
