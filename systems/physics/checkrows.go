package physics

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/transform"
)

// rowCheck checks that no step will have to leave out an entity, at once or after it has moved for some days.
// Each component has passed its own Check.
type rowCheck struct {
	source
	state      *state
	velocities ecs.Column[transform.Velocity]
	// lineages has those of the entities that have been met as ancestors.
	lineages map[ecs.Entity]lineage
}

// checkRows takes time in proportion to the number of entities, however deep the hierarchy is.
func checkRows(w *ecs.World, s *state, isLocal func(reflect.Type) bool) error {
	c := rowCheck{source: newSource(w), state: s, velocities: ecs.Read[transform.Velocity](w), lineages: map[ecs.Entity]lineage{}}
	return errors.Join(
		checkEach(w, isLocal, c.checkBody),
		checkEach(w, isLocal, c.checkCollider),
		checkEach(w, isLocal, c.checkTerrain),
		checkEach(w, isLocal, c.checkJoints),
		checkEach(w, isLocal, c.checkCharacter),
	)
}

// checkEach returns the first error for an entity's T, also if it is inactive, as a game wakes what it has in a pool.
// The values of a local type are not sent, and so not checked.
func checkEach[T any](w *ecs.World, isLocal func(reflect.Type) bool, check func(ecs.Entity, *T) error) error {
	if isLocal(reflect.TypeFor[T]()) {
		return nil
	}
	column := ecs.Read[T](w)
	for table := range w.Query(column, ecs.IncludeInactive()).Tables() {
		values := column.In(table)
		for row, e := range table.Entities() {
			if err := check(e, &values[row]); err != nil {
				return fmt.Errorf("%v cannot be simulated: %w", e, err)
			}
		}
	}
	return nil
}

func (c *rowCheck) checkBody(e ecs.Entity, b *Body) error {
	l := c.lineageOf(e)
	if c.state.recordOf(e).badBody && l.staysAsItIs() {
		return nil
	}
	if err := l.checkMovable(); err != nil {
		return err
	}
	return b.checkSendable()
}

// checkSendable returns an error for settings that pass Check, but with which a step could overflow.
func (b *Body) checkSendable() error {
	switch {
	case !within(geom.VecOf(&b.target.position), maxSentDistance):
		return outOfRange("position to move to", b.target.position, "give one within 1e11 metres")
	case b.Kinematic && !within(geom.VecOf(&b.AngularVelocity), maxSpeedLimit):
		return outOfRange("body's angular velocity", b.AngularVelocity, "give a kinematic body at most 1e6")
	}
	return nil
}

func (c *rowCheck) checkCollider(e ecs.Entity, collider *Collider) error {
	if c.terrain(e) != nil {
		return nil
	}
	// The reader's first step compares every collider with its fixture, and would take this one for changed.
	if math.IsNaN(geom.VecOf(&collider.Size).LenSqr() + math.Abs(float64(collider.Radius)) + math.Abs(float64(collider.Height))) {
		return errors.New("a length that its collider's shape does not use is NaN; set it to 0")
	}
	l := c.lineageOf(e)
	known := c.state.recordOf(e).badCollider
	if collider.Shape == ShapeMesh && l.hasDynamicBody && !known && c.isActive(e) {
		return errDynamicMesh
	}
	if known && l.staysAsItIs() {
		return nil
	}
	return l.checkShape(collider.unitBounds())
}

// isActive reports whether a step would look at an entity's shape. An inactive one may belong to a body that is inactive too.
func (c *rowCheck) isActive(e ecs.Entity) bool { return !ecs.Has[ecs.Inactive](c.world, e) }

// unitBounds returns, at a scale of 1, how far the collider's centre is from its entity, and no less than the size that place limits.
func (c *Collider) unitBounds() (offset, size float64) {
	if c.Shape == ShapeBox || c.Shape == ShapeAABB {
		return geom.VecOf(&c.Offset).Len(), geom.VecOf(&c.Size).Len() / 2
	}
	if c.Shape != ShapeConvex && c.Shape != ShapeMesh {
		return geom.VecOf(&c.Offset).Len(), c.roundSize()
	}
	var shape geom.Shape
	c.shapeIn(&geom.Identity, geom.Vec{}, &shape)
	return shape.Centre.Len(), shape.Half.Len()
}

func (c *Collider) roundSize() float64 {
	if c.Shape == ShapeSphere {
		return math.Sqrt(3) * float64(c.Radius)
	}
	return math.Sqrt(3)*float64(c.Radius) + float64(c.Height)/2
}

func (c *rowCheck) checkTerrain(e ecs.Entity, t *Terrain) error {
	if t.HeightMap == nil {
		return nil
	}
	l := c.lineageOf(e)
	known := c.state.recordOf(e).badCollider
	if l.hasBody && !known && c.isActive(e) {
		return errTerrainBody
	}
	if known && l.staysAsItIs() {
		return nil
	}
	// TerrainMatrix gives a terrain some size at any scale.
	l.scale = max(l.scale, minHalfSize)
	spacing := float64(t.HeightMap.Data().Spacing)
	shape := heightFieldOf(t.HeightMap).PlacedField(geom.Vec{X: spacing, Y: 1, Z: spacing}, geom.Vec{})
	return l.checkShape(shape.Centre.Len(), shape.Extent().Len())
}

func (c *rowCheck) checkJoints(e ecs.Entity, joints *Joints) error {
	if !c.state.recordOf(e).badJoints && slices.ContainsFunc(joints.List, func(j Joint) bool { return j.Other == e }) {
		return errJointToItself
	}
	return nil
}

// checkCharacter checks that no Move can carry a character out of range.
func (c *rowCheck) checkCharacter(e ecs.Entity, character *Character) error {
	l := c.lineageOf(e)
	if err := l.checkMovable(); err != nil {
		return err
	}
	// Move panics over a collider that a step would leave out or pass over, and root motion calls it unasked.
	if collider := c.colliders.Of(e); collider != nil {
		if err := l.checkShape(collider.unitBounds()); err != nil {
			return err
		}
	}
	ground := character.Ground.Entity
	if character.Platform == (PlatformPose{}) || !c.world.Alive(ground) || ecs.Has[ecs.Inactive](c.world, ground) {
		return nil
	}
	parent := c.ancestorLineage(c.tree.Parent(e))
	before := parent.distance + parent.scale*geom.VecOf(&character.Platform.Position).Len()
	// A platform whose place is NaN carries nothing.
	if before > maxSentDistance || c.lineageOf(ground).distance > maxSentDistance {
		return errors.New("its platform is over 1e11 metres away")
	}
	return nil
}
