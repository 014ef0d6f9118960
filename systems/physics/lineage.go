package physics

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/spatial"
)

// lineage sums up an entity and its ancestors. Its numbers are bounds that hold however those turn, so they stay true as physics moves them.
type lineage struct {
	distance float64 // from the world's origin
	speed    float64 // that Velocity components give it
	scale    float64 // along any direction

	// A part of the chain may overflow where the whole does not. So growth leaves out the scales below 1, and so does grownDistance.
	growth, grownDistance float64
	// shrinkage leaves out the scales above 1, and those of 0. What moves in the world has its local position divided by the parent's.
	shrinkage, parentShrinkage float64
	// warp grows from 1 with each rotation that is not of unit length, for which the way into the parent's space is not the way back.
	warp, parentWarp float64

	notFinite bool
	// carried says that a Velocity, or a body above it, may move it. Its own body may move its children.
	carried, carriesChildren bool
	// These are about the active bodies at or above it. The second is whether its collider may belong to a dynamic one.
	hasBody, hasDynamicBody bool
}

var worldLineage = lineage{scale: 1, growth: 1, shrinkage: 1, warp: 1}

func (c *rowCheck) lineageOf(e ecs.Entity) (l lineage) {
	l = worldLineage
	if parent := c.tree.Parent(e); parent != 0 {
		l = c.ancestorLineage(parent)
	}
	c.descend(&l, e)
	return l
}

// ancestorLineage is lineageOf with a memory, for an entity that has children or for zero.
func (c *rowCheck) ancestorLineage(e ecs.Entity) lineage {
	l := worldLineage
	var path []ecs.Entity
	for ; e != 0; e = c.tree.Parent(e) {
		if known, found := c.lineages[e]; found {
			l = known
			break
		}
		path = append(path, e)
	}
	for _, member := range slices.Backward(path) {
		c.descend(&l, member)
		c.lineages[member] = l
	}
	return l
}

// descend turns the lineage of an entity's parent into its own.
func (c *rowCheck) descend(l *lineage, e ecs.Entity) {
	pose := c.tree.LocalPose(e)
	position := geom.VecOf(&pose.Position)
	offset := position.Len()
	l.distance += l.scale * offset
	l.grownDistance += l.growth * offset
	l.notFinite = l.notFinite || !position.Finite() || !spatial.FiniteRotation(pose.Rotation) || !spatial.FiniteVector(pose.Scale)
	l.carried = l.carriesChildren
	if velocity := c.velocities.Of(e); velocity != nil {
		speed := geom.VecOf((*mgl32.Vec3)(velocity)).Len()
		l.speed += l.scale * speed
		l.grownDistance += l.growth * speed * (maxSentDistance / maxSentSpeed)
		l.carried = l.carried || speed > 0
	}
	l.carriesChildren = l.carried

	// The matrix of a quaternion that is too long also stretches.
	lengthSqr := float64(pose.Rotation.W)*float64(pose.Rotation.W) + geom.VecOf(&pose.Rotation.V).LenSqr()
	stretch := max(2*lengthSqr-1, 1) * largest(pose.Scale)
	l.scale *= stretch
	l.growth *= max(stretch, 1)
	l.parentWarp = l.warp
	l.warp *= 1 + 2*math.Abs(lengthSqr-1)
	l.parentShrinkage = l.shrinkage
	l.shrinkage *= leastShare(pose.Scale)

	if body := active(&c.source, c.bodies, e); body != nil {
		record := c.state.recordOf(e)
		l.hasBody = true
		// The colliders of a body that is left out belong to the next one up.
		l.hasDynamicBody = !body.Kinematic || record.badBody && l.hasDynamicBody
		lostRoot := c.tree.Parent(e) == 0 && !inRange(position)
		l.carriesChildren = l.carried || !lostRoot
		// Its colliders are placed by the scale that the simulation has for it, until the game moves it.
		known := largest(c.state.bodyDetails.At(record.body).scale)
		l.scale = max(l.scale, known)
		l.growth = max(l.growth, known)
	}
}

func largest(scale mgl32.Vec3) float64 {
	s := geom.VecOf(&scale).Abs()
	return max(s.X, s.Y, s.Z)
}

// leastShare returns the least of 1 and those of a scale's sizes that are not 0.
func leastShare(scale mgl32.Vec3) float64 {
	least := 1.0
	for _, s := range scale {
		if size := math.Abs(float64(s)); size > 0 && size < least {
			least = size
		}
	}
	return least
}

// staysAsItIs reports whether an entity that has been left out cannot come into range by itself, and then leave it again.
func (l *lineage) staysAsItIs() bool { return l.notFinite || !l.carried }

// checkShape checks an entity with a shape that has an offset and a size at a scale of 1.
func (l *lineage) checkShape(offset, size float64) error {
	switch {
	case l.notFinite || !(l.distance+l.scale*offset <= maxSentDistance):
		return errors.New("its world pose is NaN, or may take it past 1e11 metres; " + giveFinite)
	case !(l.growth <= maxSentScale && l.grownDistance <= maxSentScale*maxSentScale*maxSentDistance):
		return errors.New("its own and its ancestors' scales multiply to over 1e12")
	case !(l.scale*size <= MaxDistance):
		return errors.New("its collider may reach over 1e12 metres from its centre")
	case !(l.speed <= maxSentSpeed):
		return errors.New("a Velocity at or above it moves it at over 1e6 metres a second")
	}
	return nil
}

// checkMovable checks an entity that physics moves in the world.
func (l *lineage) checkMovable() error {
	if l.parentShrinkage < 1/maxSentScale {
		return errors.New("its ancestors' scales multiply to under 1e-12")
	}
	if l.parentWarp > 1.5 {
		return errors.New("an ancestor's rotation is far from unit length; normalize it")
	}
	return l.checkShape(0, 0)
}
