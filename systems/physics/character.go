package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/transform"
)

// Character lets Space.Move walk an entity's Collider, usually a capsule. Up is +Y. Make one with NewCharacter.
type Character struct {
	// StepHeight is the highest ledge that it walks up, and the deepest that it walks down without leaving the ground.
	StepHeight float32
	// MaxSlope is the steepest ground that it can stand on, in radians from level.
	MaxSlope float32
	// Ground is what the last Move left it standing on. Its Entity is zero in the air.
	Ground Hit
	// Obstacle is the last wall, steep slope or ceiling that the last Move ran into. Its Entity is zero if there was none.
	Obstacle Hit
}

// NewCharacter returns a character that climbs steps of 0.3 metres and slopes of 45 degrees.
func NewCharacter() Character { return Character{StepHeight: 0.3, MaxSlope: math.Pi / 4} }

// Grounded reports whether the last Move left the character standing on something.
func (c *Character) Grounded() bool { return c.Ground.Entity != 0 }

// Check returns an error that names the first field that is out of range.
func (c *Character) Check() error {
	switch {
	case c.StepHeight != 0 && !isLength(c.StepHeight):
		return outOfRange("character's step height", c.StepHeight, giveAmount)
	case !(c.MaxSlope >= 0 && c.MaxSlope < math.Pi/2):
		return outOfRange("character's max slope", c.MaxSlope, "give radians, from 0 to under pi/2; mgl32.DegToRad converts")
	}
	return nil
}

// Move takes an entity with a Character and a Collider as far along an offset in the world as it can go, and returns
// how far that was. It slides along walls, and climbs steps and slopes. It has no gravity: add that to the offset.
//
// Triggers, the entity's descendants and layers that it does not interact with are not in its way.
// An inactive entity stays where it is.
func (s *Space) Move(e ecs.Entity, offset mgl32.Vec3) mgl32.Vec3 {
	inner := internalsOf(s)
	cm, err := inner.newCharacterMover(e, offset)
	if err != nil {
		panic(fmt.Errorf("physics: Move of %v: %w", e, err))
	}
	if ecs.Has[ecs.Inactive](inner.source.world, e) {
		return mgl32.Vec3{}
	}

	tree := inner.source.tree
	isSelfOrDescendant := func(other ecs.Entity) bool {
		for other != 0 && other != e {
			other = tree.Parent(other)
		}
		return other == e
	}
	filter := Filter{IgnoredLayers: inner.simulation.ignoredLayers[inner.source.layer(e)], Skip: isSelfOrDescendant}
	inner.index.update()
	start := cm.shape.Centre
	cm.move(&filter, geom.VecOf(&offset))

	character := inner.characters.Of(e)
	character.Ground = cm.ground.hit()
	character.Obstacle = cm.obstacle.hit()
	moved := cm.shape.Centre.Sub(start).Vec3()
	if moved != (mgl32.Vec3{}) {
		cm.state.extendPath(e, start, cm.shape.Centre)
		position := tree.LocalPose(e).Position.Add(tree.LocalOffset(e, moved))
		ecs.Set(inner.source.world, e, transform.Position(position))
	}
	return moved
}

func (s *spaceInternals) newCharacterMover(e ecs.Entity, offset mgl32.Vec3) (cm characterMover, err error) {
	character := s.characters.Of(e)
	collider := s.source.colliders.Of(e)
	switch {
	case character == nil || collider == nil:
		return cm, errors.New("it needs a Character and a Collider; give it physics.NewCharacter() and a capsule")
	case collider.Shape == ShapeMesh:
		return cm, errors.New("a triangle mesh cannot be swept; give it a capsule, or a convex collider")
	case !inRange(geom.VecOf(&offset)):
		return cm, outOfRange("offset", offset, giveFinite)
	}
	if err := character.Check(); err != nil {
		return cm, err
	}

	// The limit is eased a little, so that a ramp of exactly MaxSlope can be climbed.
	minGroundNormalY := max(math.Cos(float64(character.MaxSlope))-1e-4, 1e-3)
	cm = characterMover{
		index:            &s.index,
		state:            s.ready().state,
		characters:       s.characters,
		stepHeight:       float64(character.StepHeight),
		minGroundNormalY: minGroundNormalY,
	}
	cm.shape, err = s.source.place(e, collider, 0, mgl32.Vec3{})
	return cm, err
}
