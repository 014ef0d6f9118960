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
	// PushForce is the most, in newtons, with which it pushes a dynamic body that it walks into. With 0 it pushes none.
	PushForce float32
	// RidesPlatforms has each Move first carry it as far as its ground has moved since the last.
	// TurnsWithPlatforms has it turned about +Y as far as its ground has.
	RidesPlatforms, TurnsWithPlatforms bool

	// Ground is what the last Move left it standing on. Its Entity is zero in the air.
	Ground Hit
	// Obstacle is the last wall, steep slope or ceiling that the last Move ran into. Its Entity is zero if there was none.
	Obstacle Hit
	// Platform is kept by Move for a character that rides or turns.
	Platform PlatformPose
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
	case !isAmount(c.PushForce):
		return outOfRange("character's push force", c.PushForce, giveAmount)
	}
	return nil
}

// Move takes an entity with a Character and a Collider as far along an offset in the world as it can go, and returns
// how far that was. It slides along walls, and climbs steps and slopes. It has no gravity: add that to the offset.
//
// Triggers, the entity's descendants and layers that it does not interact with are not in its way.
// An inactive entity stays where it is. How far a platform has carried it is not part of the result.
func (s *Space) Move(e ecs.Entity, offset mgl32.Vec3) mgl32.Vec3 {
	inner := internalsOf(s)
	cm, err := inner.newCharacterMover(e, offset)
	if err == nil && inner.characters.Of(e).PushForce > 0 {
		err = errors.New("it has a PushForce, which needs to know how long the move takes; call Walk")
	}
	if err != nil {
		panic(fmt.Errorf("physics: Move of %v: %w", e, err))
	}
	return inner.moveCharacter(e, &cm, offset)
}

// Walk is Move for an offset that takes dt seconds, for which a character with a PushForce pushes what is in its way.
// It appends each surface that the character has met to a slice of the caller's, in order, the ground included.
func (s *Space) Walk(e ecs.Entity, offset mgl32.Vec3, dt float32, into []Hit) (moved mgl32.Vec3, hits []Hit) {
	inner := internalsOf(s)
	cm, err := inner.newCharacterMover(e, offset)
	if err == nil && !isAmount(dt) {
		err = outOfRange("time", dt, giveAmount)
	}
	if err != nil {
		panic(fmt.Errorf("physics: Walk of %v: %w", e, err))
	}
	cm.hits = hitList{wanted: true, all: into, first: len(into)}
	force := inner.characters.Of(e).PushForce
	moved = inner.moveCharacter(e, &cm, offset)
	if force > 0 && dt > 0 {
		push := characterPush{
			velocity:   geom.VecOf(&offset).Scale(1 / float64(dt)),
			maxImpulse: float64(force) * float64(dt),
			groundBody: inner.source.bodyEntity(cm.ground.entity),
			ownBody:    inner.source.bodyEntity(e),
		}
		inner.pushBodies(&push, cm.hits.all[len(into):])
	}
	return moved, cm.hits.all
}

func (s *spaceInternals) moveCharacter(e ecs.Entity, cm *characterMover, offset mgl32.Vec3) mgl32.Vec3 {
	source := &s.source
	if ecs.Has[ecs.Inactive](source.world, e) {
		return mgl32.Vec3{}
	}
	before := *s.characters.Of(e)
	carry, yaw := source.platformMotion(e, &before, &cm.shape)
	if before.TurnsWithPlatforms && yaw != 0 {
		source.turnAboutUp(e, yaw)
		cm.shape, _ = source.place(e, source.colliders.Of(e), 0, mgl32.Vec3{})
	}

	tree := source.tree
	isSelfOrDescendant := func(other ecs.Entity) bool {
		for other != 0 && other != e {
			other = tree.Parent(other)
		}
		return other == e
	}
	filter := Filter{IgnoredLayers: s.simulation.ignoredLayers[source.layer(e)], Skip: isSelfOrDescendant}
	s.index.update()
	start := cm.shape.Centre
	if before.RidesPlatforms {
		cm.yieldTo(&filter, before.Ground.Entity, carry)
	}
	carried := cm.shape.Centre
	cm.move(&filter, geom.VecOf(&offset))

	character := s.characters.Of(e)
	character.Ground = cm.ground.hit()
	character.Obstacle = cm.obstacle.hit()
	character.Platform = PlatformPose{}
	travel := tree.LocalOffset(e, cm.shape.Centre.Sub(start).Vec3())
	position := tree.LocalPose(e).Position.Add(travel)
	if character.Grounded() && (character.RidesPlatforms || character.TurnsWithPlatforms) {
		character.Platform = source.platformPose(e, cm.ground.entity)
		character.Platform.Rider = position
	}
	if travel != (mgl32.Vec3{}) {
		cm.state.extendPath(e, start, cm.shape.Centre)
		ecs.Set(source.world, e, transform.Position(position))
	}
	return cm.shape.Centre.Sub(carried).Vec3()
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
