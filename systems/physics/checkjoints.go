package physics

import (
	"errors"
	"fmt"

	"github.com/facet/facet/internal/math/spatial"
)

func (c *stateCheck) checkJoints() error {
	for i := range c.joints.All() {
		j := c.joints.At(id(i))
		if !c.usedJoints[i] {
			if *j != (joint{}) {
				return fmt.Errorf("the unused joint %d is not empty", i)
			}
		} else if err := c.checkJoint(j); err != nil {
			return fmt.Errorf("joint %d of %v: %w", j.ref.Index, j.ref.Entity, err)
		}
	}
	return nil
}

// checkJoint leaves out the frames, which the next step takes from the rows.
func (c *stateCheck) checkJoint(j *joint) error {
	if !j.linked {
		if *j != (joint{ref: j.ref, nextOfOwner: j.nextOfOwner}) {
			return errors.New("it does not hold, and is not empty")
		}
		return nil
	}
	for side, bodyID := range j.bodies {
		if bodyID != 0 && !c.usedBodies.Has(bodyID) || bodyID == 0 && (j.next[side] != 0 || j.previous[side] != 0) {
			return errors.New("it has a side with no body")
		}
	}
	first := j.bodies[0]
	second := j.bodies[1]
	switch {
	case first == second:
		return errors.New("it holds a body to itself")
	case c.body(first).dynamic() && c.body(second).dynamic() && c.islands[first] != c.islands[second]:
		return errors.New("its two bodies do not sleep and wake together")
	case !spatial.FiniteVector(j.force) || !spatial.FiniteVector(j.torque):
		return errors.New("its load is out of range")
	}
	return j.settings.Check()
}

// checkJointLists checks that each joint that holds is in the lists of its bodies.
func (c *stateCheck) checkJointLists() error {
	unlisted := 0
	for i := range c.joints.All() {
		for _, bodyID := range c.joints.At(id(i)).bodies {
			if bodyID != 0 {
				unlisted++
			}
		}
	}
	for i := range c.bodies.All() {
		b := c.body(id(i))
		if !c.hasSoundJointList(b) {
			return fmt.Errorf("the body of %v has a broken list of joints", b.entity)
		}
		unlisted -= int(b.jointCount)
	}
	if unlisted != 0 {
		return errors.New("a joint is missing from its body's list")
	}
	return nil
}

func (c *stateCheck) hasSoundJointList(b *body) bool {
	var count int32
	// The loop ends, because a joint that came twice would need two previous ones.
	var previous id
	for jointID := b.firstJoint; jointID != 0; count++ {
		if !c.usedJoints.Has(jointID) {
			return false
		}
		j := c.joints.At(jointID)
		side := j.side(b.id)
		if j.bodies[side] != b.id || j.previous[side] != previous {
			return false
		}
		previous = jointID
		jointID = j.next[side]
	}
	return count == b.jointCount
}
