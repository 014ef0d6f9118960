package physics

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/physics/internal/pool"
)

// stateCheck checks a state that may have been forged: that its ids and lists are sound, and that its numbers are in range.
// The state need not agree with the tables, since the game may have changed those in any way since the last step.
type stateCheck struct {
	*state
	usedBodies, usedFixtures, usedPairs, usedSurfaceWarmStarts, usedJoints pool.Usage
	// islands has, for each sleeping body, the lowest of its island.
	islands []id
}

// checkState takes time in proportion to the size of the state. Each stage relies on those before it.
func checkState(s *state) error {
	c := stateCheck{state: s}
	for _, stage := range []func() error{
		c.checkRules,
		c.checkPools,
		c.checkRecords,
		c.checkBodies,
		c.checkIslands,
		c.checkNested,
		c.checkFixtures,
		c.checkPaths,
		c.checkJoints,
		c.checkJointLists,
		c.checkPairs,
		c.checkContacts,
	} {
		if err := stage(); err != nil {
			return err
		}
	}
	return nil
}

func (c *stateCheck) checkRules() error {
	switch {
	case !within(geom.VecOf(&c.gravity), maxSentAcceleration):
		return outOfRange("gravity", c.gravity, "give one of at most 1e9")
	case c.restart > restartUnderWay:
		return fmt.Errorf("the restart is at the unknown stage %d", c.restart)
	}
	return nil
}

func (c *stateCheck) checkPools() (err error) {
	c.usedBodies, err = c.bodyIDs.Usage(len(c.bodies.All()), len(c.bodyDetails.All()))
	if err != nil {
		return fmt.Errorf("bodies: %w", err)
	}
	c.usedFixtures, err = c.fixtureIDs.Usage(len(c.fixtures.All()), len(c.fixtureDetails.All()))
	if err != nil {
		return fmt.Errorf("fixtures: %w", err)
	}
	c.usedJoints, err = c.jointIDs.Usage(len(c.joints.All()))
	if err != nil {
		return fmt.Errorf("joints: %w", err)
	}
	c.usedSurfaceWarmStarts, err = c.surfaceWarmStartIDs.Usage(len(c.surfaceWarmStarts.All()))
	if err != nil {
		return fmt.Errorf("warm starts of surfaces: %w", err)
	}
	if min(len(c.bodies.All()), len(c.bodyDetails.All()), len(c.fixtures.All()), len(c.fixtureDetails.All()), len(c.joints.All())) == 0 {
		return errors.New("a pool lacks its first record")
	}
	c.usedPairs, err = c.broadPhase.Check(c.usedFixtures, len(c.pairs.All()), len(c.warmStarts.All()))
	return err
}

// checkRecords checks that each body, fixture and joint belongs to one record. The record's entity may have died.
func (c *stateCheck) checkRecords() error {
	var bodies, fixtures, joints int
	for index, r := range c.records.All() {
		if r == (entityRecord{}) {
			continue
		}
		if r.entity == 0 || r.entity.Index() != index {
			return fmt.Errorf("record %d is of %v", index, r.entity)
		}
		if r.body != 0 {
			bodies++
			if !c.usedBodies.Has(r.body) || c.body(r.body).entity != r.entity || r.badBody {
				return fmt.Errorf("%v has a stray body", r.entity)
			}
		}
		if r.fixture != 0 {
			fixtures++
			if !c.usedFixtures.Has(r.fixture) || c.fixture(r.fixture).entity != r.entity || r.badCollider {
				return fmt.Errorf("%v has a stray fixture", r.entity)
			}
		}
		ref := JointRef{Entity: r.entity}
		for jointID := r.firstJoint; jointID != 0; jointID = c.joints.At(jointID).nextOfOwner {
			if !c.usedJoints.Has(jointID) || c.joints.At(jointID).ref != ref {
				return fmt.Errorf("%v has a stray joint", r.entity)
			}
			ref.Index++
			joints++
		}
	}
	if bodies != c.bodyIDs.Count() || fixtures != c.fixtureIDs.Count() || joints != c.jointIDs.Count() {
		return errors.New("a body, a fixture or a joint belongs to no entity")
	}
	return nil
}

func (c *stateCheck) checkPaths() error {
	isFixture := func(fixtureID id) bool { return uint(fixtureID) < uint(len(c.usedFixtures)) }
	for _, path := range c.paths {
		if !isFixture(path.fixture) || !within(path.from, maxStoredLength) || !within(path.to, maxStoredLength) {
			return errors.New("a character's path is out of range")
		}
	}
	for _, fixtureID := range c.previousPaths {
		if !isFixture(fixtureID) {
			return errors.New("a character's previous path is of no fixture")
		}
	}
	return nil
}

func (c *stateCheck) checkContacts() error {
	for _, list := range [][]Contact{c.touching.Items(), c.entered, c.exited, c.regrouped, c.pendingExits} {
		for i := range list {
			contact := &list[i]
			if contact.A == 0 || contact.A >= contact.B {
				return fmt.Errorf("the contact of %v and %v is not of two entities in order", contact.A, contact.B)
			}
			if !spatial.FiniteVector(contact.Point) || !spatial.FiniteVector(contact.Normal) || !(contact.Impulse >= 0) {
				return fmt.Errorf("the contact of %v and %v is out of range", contact.A, contact.B)
			}
		}
	}
	if slices.ContainsFunc(c.broken, func(ref JointRef) bool { return ref.Index < 0 }) {
		return errors.New("a broken joint has a negative index")
	}
	// No step would run, and so none would empty the lists.
	if len(c.records.All()) == 0 && len(c.entered)+len(c.regrouped)+len(c.broken) > 0 {
		return errors.New("there are events, though nothing has been simulated")
	}
	return nil
}

// within is false for NaN.
func within(v geom.Vec, limit float64) bool { return v.LenSqr() <= limit*limit }

func between(x, low, high float64) bool { return x >= low && x <= high }

// unitTolerance is how far from 1 the square of a unit length may be, and how far from 0 the cosine of a right angle.
const unitTolerance = 1e-3

func isUnit(q geom.Quat) bool { return math.Abs(q.W*q.W+q.X*q.X+q.Y*q.Y+q.Z*q.Z-1) < unitTolerance }
