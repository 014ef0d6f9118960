package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/spatial"
)

func (c *stateCheck) checkBodies() error {
	awake := 0
	for i := range c.bodies.All() {
		b := c.body(id(i))
		detail := c.bodyDetails.At(id(i))
		if !c.usedBodies[i] {
			if *b != (body{settings: Body{Kinematic: i == 0}}) || *detail != (bodyDetail{}) {
				return fmt.Errorf("the unused body %d is not empty", i)
			}
			continue
		}
		if err := c.checkBody(id(i), b, detail); err != nil {
			return fmt.Errorf("the body of %v: %w", b.entity, err)
		}
		if b.awakeSlot != 0 {
			awake++
		}
	}
	if awake != len(c.awake) {
		return errors.New("the awake list has a stray body")
	}
	return nil
}

func (c *stateCheck) checkBody(bodyID id, b *body, detail *bodyDetail) error {
	if err := b.settings.Check(); err != nil {
		return err
	}
	if err := b.settings.checkSendable(); err != nil {
		return err
	}
	switch {
	case b.id != bodyID:
		return errors.New("it has another body's id")
	case b.awakeSlot != 0 && (uint(b.awakeSlot-1) >= uint(len(c.awake)) || c.awake[b.awakeSlot-1] != bodyID):
		return errors.New("it is missing from the awake list")
	case (b.nextInIsland != 0) != (b.dynamic() && b.awakeSlot == 0):
		return errors.New("it must be in an island just if it is dynamic and asleep")
	case b.parented != (detail.depth > 0) || b.nested && !b.parented:
		return errors.New("its depth does not agree with its flags")
	case !within(b.centre, maxSentDistance) || !within(detail.mass.centre, maxSentDistance):
		return errors.New("its centre of mass is over 1e11 metres away")
	case !isUnit(b.rotation) || !spatial.FiniteVector(detail.scale):
		return errors.New("its rotation or its scale is out of range")
	case !within(b.motion, maxStoredLength) || !within(b.turn, maxStoredLength) || !between(float64(b.maxExtent), 0, maxStoredLength):
		return errors.New("its motion or its extent is out of range")
	case !isInertia(&detail.mass.inertia):
		return errors.New("its inertia is not that of any solid")
	case b.coasting && !b.mayCoast():
		return errors.New("it is coasting, which its settings do not allow")
	}
	return nil
}

// mayCoast reports whether a body is as a step leaves one that is coasting. Nothing limits the speed of such a body.
func (b *body) mayCoast() bool {
	const rounding = 1.01
	settings := &b.settings
	return b.dynamic() &&
		within(geom.VecOf(&settings.Velocity), rounding*maxSpeedLimit) &&
		within(geom.VecOf(&settings.AngularVelocity), rounding*maxBallSpin)
}

// isInertia reports whether a tensor is symmetric and positive definite, with some inertia about each axis as enforceMinInertia leaves it.
func isInertia(m *geom.Mat) bool {
	trace := m.Trace()
	if !between(trace, minHalfSize*minHalfSize/100, maxStoredLength*maxStoredLength) {
		return false
	}
	asymmetry := math.Abs(m[0].Y-m[1].X) + math.Abs(m[0].Z-m[2].X) + math.Abs(m[1].Z-m[2].Y)
	inverse := m.SymmetricInverse()
	// This is Sylvester's criterion.
	positive := m[0].X > 0 && inverse[2].Z > 0 && m[0].Dot(m[1].Cross(m[2])) > 0
	return positive && asymmetry <= 1e-6*trace && inverse.Trace()*trace < 10/minInertiaShare
}

// checkIslands checks that the sleeping bodies form rings, and notes each one's.
func (c *stateCheck) checkIslands() error {
	c.islands = make([]id, len(c.usedBodies))
	for i := range c.bodies.All() {
		first := id(i)
		if c.body(first).nextInIsland == 0 || c.islands[first] != 0 {
			continue
		}
		for member := first; c.islands[member] == 0; {
			c.islands[member] = first
			member = c.body(member).nextInIsland
			if !c.usedBodies.Has(member) || c.islands[member] != 0 && member != first {
				return fmt.Errorf("the sleeping island of %v is not a ring", c.body(first).entity)
			}
		}
	}
	return nil
}

func (c *stateCheck) checkNested() error {
	listed := make([]bool, len(c.usedBodies))
	for _, bodyID := range c.nested {
		if !c.usedBodies.Has(bodyID) || listed[bodyID] {
			return errors.New("the list of nested bodies has a stray one")
		}
		listed[bodyID] = true
	}
	for i := range listed {
		if b := c.body(id(i)); b.nested != listed[i] {
			return fmt.Errorf("the body of %v does not agree with the list of nested bodies", b.entity)
		}
	}
	return nil
}
