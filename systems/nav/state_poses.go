package nav

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/transform"
)

// Within these limits a world matrix stays finite for years, however its entities turn or are walked.
const (
	maxGrowth = 1e12
	maxOffset = 1e15 // for a Position and a second of Velocity together
)

// scaling bounds what an entity and its ancestors do to a length, in any part of their chain.
type scaling struct {
	growth    float64 // NaN if a pose or a Velocity is out of range
	shrinkage float64 // An agent's Position is divided by that of its parent.
}

// poseCheck finds the poses that a bake or a carve would panic at. It goes up each chain of ancestors only once.
type poseCheck struct {
	tree       *transform.Tree
	velocities ecs.Column[transform.Velocity]
	known      map[ecs.Entity]scaling
}

func checkPoses(w *ecs.World) error {
	c := poseCheck{tree: transform.TreeOf(w), velocities: ecs.Read[transform.Velocity](w), known: map[ecs.Entity]scaling{}}
	terms := []ecs.Term{ecs.With[Grid](w), ecs.With[Mesh](w), ecs.With[Obstacle](w), ecs.With[Area](w), ecs.With[Link](w)}
	for _, term := range terms {
		if err := c.checkAll(w.Query(term, ecs.IncludeInactive())); err != nil {
			return err
		}
	}
	return nil
}

var errPose = errors.New("its pose or its Velocity, or an ancestor's, is NaN or over 1e15, " +
	"or their scales multiply to over 1e12 or under 1e-12")

func (c *poseCheck) checkAll(query *ecs.Query) error {
	defer query.Close()
	for e := range query.Entities() {
		if s := c.scalingOf(e); !(s.growth <= maxGrowth && s.shrinkage >= 1/maxGrowth) {
			return fmt.Errorf("%v cannot be used for navigation: %w", e, errPose)
		}
	}
	return nil
}

func (c *poseCheck) scalingOf(e ecs.Entity) scaling {
	s := scaling{growth: 1, shrinkage: 1}
	var path []ecs.Entity
	for ; e != 0; e = c.tree.Parent(e) {
		if known, found := c.known[e]; found {
			s = known
			break
		}
		path = append(path, e)
	}
	for _, member := range slices.Backward(path) {
		c.descend(&s, member)
		c.known[member] = s
	}
	return s
}

// descend turns the scaling of an entity's parent into its own.
func (c *poseCheck) descend(s *scaling, e ecs.Entity) {
	pose := c.tree.LocalPose(e)
	offset := geom.VecOf(&pose.Position).Len()
	if velocity := c.velocities.Of(e); velocity != nil {
		offset += geom.VecOf((*mgl32.Vec3)(velocity)).Len()
	}
	if !(offset <= maxOffset) {
		s.growth = math.NaN()
	}

	most := 1.0
	least := 1.0
	for _, scale := range pose.Scale {
		if size := math.Abs(float64(scale)); size != 0 {
			most = max(most, size)
			least = min(least, size)
		}
	}
	// The matrix of a quaternion that is too long also stretches.
	stretch := max(2*float64(pose.Rotation.Dot(pose.Rotation))-1, 1)
	s.growth *= most * stretch
	s.shrinkage *= least
}
