package physics

import (
	"errors"
	"fmt"
	"slices"
)

// checkPairs also checks that each warm start of a surface and each touching contact belongs to one pair.
func (c *stateCheck) checkPairs() error {
	if c.touching.Len() != c.touchingPairs.Len() {
		return errors.New("there is not a pair for each contact")
	}
	unclaimed := slices.Clone(c.usedSurfaceWarmStarts)
	touching := 0
	for i := range c.pairs.All() {
		p := c.pair(id(i))
		if !c.warmStarts.At(id(i)).IsSound() {
			return fmt.Errorf("the warm start of pair %d is out of range", i)
		}
		if !c.usedPairs[i] {
			if *p != (pair{}) {
				return fmt.Errorf("the unused pair %d is not empty", i)
			}
			continue
		}
		if p.surfaceWarmStarts != 0 {
			if !unclaimed.Has(p.surfaceWarmStarts) {
				return fmt.Errorf("pair %d has warm starts that are not its own", i)
			}
			unclaimed[p.surfaceWarmStarts] = false
		}
		if p.touchingSlot != 0 {
			touching++
		}
		if err := c.checkPair(id(i), p); err != nil {
			return fmt.Errorf("pair %d: %w", i, err)
		}
	}
	if touching != c.touching.Len() || slices.Contains(unclaimed, true) {
		return errors.New("a contact or a warm start belongs to no pair")
	}
	for i := range c.surfaceWarmStarts.All() {
		if !c.surfaceWarmStarts.At(id(i)).isSound() {
			return fmt.Errorf("the warm starts %d of a surface are out of range", i)
		}
	}
	return nil
}

func (c *stateCheck) checkPair(pairID id, p *pair) error {
	if known := c.broadPhase.FixturesOf(pairID); p.fixtures != known && p.fixtures != [2]id{known[1], known[0]} {
		return errors.New("it has other fixtures than in the broad phase")
	}
	a := c.fixture(p.fixtures[0])
	b := c.fixture(p.fixtures[1])
	if a.entity >= b.entity {
		return errors.New("its fixtures are out of order")
	}
	if p.touchingSlot != 0 {
		if uint(p.touchingSlot-1) >= uint(c.touching.Len()) || *c.touchingPairs.At(int(p.touchingSlot - 1)) != pairID {
			return errors.New("it has another pair's contact")
		}
		if contact := c.contactOf(p); contact.A != a.entity || contact.B != b.entity || contact.Trigger != p.trigger {
			return errors.New("it does not agree with its contact")
		}
	}
	if c.broadPhase.AwaitsRefilter(p.fixtures[0]) || c.broadPhase.AwaitsRefilter(p.fixtures[1]) {
		return nil // PairRefiltered sets all the rest.
	}
	switch {
	case a.body == b.body && a.body != 0:
		return errors.New("its fixtures have one body")
	case p.trigger != (a.trigger || b.trigger) || p.solid != (!p.trigger && (a.dynamic || b.dynamic)):
		return errors.New("it does not agree with its fixtures on whether it is solid")
	case p.surfaceWarmStarts != 0 && c.surfaceSide(p) < 0:
		return errors.New("it has the warm starts of a surface, and no surface")
	case !(p.reusableUntil <= 0) && p.hasImpulses && !c.hasManifolds(pairID, p):
		return errors.New("it is to reuse manifolds that it lacks")
	}
	return nil
}

func (c *stateCheck) hasManifolds(pairID id, p *pair) bool {
	if p.surfaceWarmStarts == 0 {
		return c.warmStarts.At(pairID).HasManifold()
	}
	surface := c.surfaceWarmStarts.At(p.surfaceWarmStarts)
	if !surface.isSound() {
		return false
	}
	for i := range surface.count {
		if !surface.manifolds[i].HasManifold() {
			return false
		}
	}
	return true
}

func (w *surfaceWarmStarts) isSound() bool {
	for i := range w.manifolds {
		if !w.manifolds[i].IsSound() {
			return false
		}
	}
	return w.count >= 0 && w.count <= maxSurfaceManifolds
}
