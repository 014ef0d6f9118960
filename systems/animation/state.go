package animation

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// checkState is the package's part in WriteState and ReadState. It checks the indices, and the numbers that a setter would refuse.
// Times, shares and poses may be any number: sampling clamps a time, and no entity is given a pose that is out of range.
func checkState(world any) error {
	w := world.(*ecs.World)
	return errors.Join(
		checkEach(w, "Animator", func(e ecs.Entity, a *Animator) error {
			if a.hasRootMotion() && cannotWalk(w, e) {
				return errCannotWalk
			}
			return a.checkLayers()
		}),
		checkEach(w, "Machine", func(e ecs.Entity, m *Machine) error {
			if cannotWalk(w, e) && m.hasRootMotion() {
				return errCannotWalk
			}
			return m.checkPlace()
		}),
		checkEach(w, "Follower", func(_ ecs.Entity, f *Follower) error { return f.checkNode() }),
	)
}

// checkEach returns the first error for a world's components of a type, inactive ones included.
func checkEach[T any](w *ecs.World, name string, check func(ecs.Entity, *T) error) error {
	column := ecs.Read[T](w)
	query := w.Query(column, ecs.IncludeInactive())
	defer query.Close()
	for table := range query.Tables() {
		values := column.In(table)
		for i, e := range table.Entities() {
			if err := check(e, &values[i]); err != nil {
				return fmt.Errorf("the %s of %v: %w", name, e, err)
			}
		}
	}
	return nil
}

// checkLayers also goes through the layers that are not in use, since Play keeps some of what they have.
func (a *Animator) checkLayers() error {
	if err := checkLayer(int(a.topLayer), 0); err != nil {
		return err
	}
	for i := range a.layers {
		if err := a.layers[i].check(a.model); err != nil {
			return fmt.Errorf("layer %d: %w", i, err)
		}
	}
	r := &a.recovery
	if !isSeconds(r.fade) || r.from != nil && (r.from.frozen == nil || r.from.model != a.model) {
		return errors.New("a ragdoll's recovery needs a frozen pose of its model, and a fade of 0 or more")
	}
	return nil
}

func (c *channel) check(model *asset.Model) error {
	events := 0
	if c.track != nil {
		events = len(c.track.events)
	}
	switch {
	case c.nextEvent < 0 || int(c.nextEvent) > events:
		return fmt.Errorf("%d of %d events cannot have fired", c.nextEvent, events)
	case c.fadingCount > maxFading:
		return fmt.Errorf("%d motions are fading out, and the most is %d", c.fadingCount, maxFading)
	case !isBlendPoint(c.point) || !isFraction(c.influence) || !isFraction(c.weight) || !isSeconds(c.fade):
		return errors.New("its blend point, its fade or a weight is out of range")
	}
	for i := range c.fading[:c.fadingCount] {
		if err := c.fading[i].check(model); err != nil {
			return err
		}
	}
	return c.current.check(model)
}

func (p *playback) check(model *asset.Model) error {
	switch {
	case p.clip != 0 && (model == nil || p.clip < 0 || int(p.clip) > len(model.Clips)):
		return fmt.Errorf("the model has no clip %d", p.clip-1)
	case p.source != nil && (p.source.model != model || p.source.clip != p.clip):
		return errors.New("a motion was made for another model or clip")
	}
	return nil
}

// checkPlace checks where the machine is among its states. Without any it must be idle.
func (m *Machine) checkPlace() error {
	if m.states == nil {
		if *m != (Machine{}) {
			return m.Check()
		}
		return nil
	}
	if m.entered != 0 && !m.states.Has(m.entered) {
		return m.CheckState(m.entered)
	}
	return errors.Join(m.CheckState(m.state), checkLayer(int(m.layer), 0))
}

// checkNode allows a node that the parent's model lacks, since the model may have been replaced.
func (f *Follower) checkNode() error {
	if f.node < 0 || f.node == 0 && f.placed != (transform.Pose{}) {
		return fmt.Errorf("it has been placed on node %d", int(f.node)-1)
	}
	return nil
}

var errCannotWalk = errors.New("root motion cannot move a Character whose Collider is a triangle mesh; give it a capsule")

func cannotWalk(w *ecs.World, e ecs.Entity) bool {
	return ecs.Has[physics.Character](w, e) && ecs.Has[physics.Collider](w, e) &&
		ecs.Read[physics.Collider](w).Of(e).Shape == physics.ShapeMesh
}

func (a *Animator) hasRootMotion() bool {
	c := &a.layers[0]
	return a.travel != (mgl32.Vec3{}) || c.current.hasRoot() || slices.ContainsFunc(c.fading[:], playback.hasRoot)
}

func (m *Machine) hasRootMotion() bool {
	return m.states != nil && slices.ContainsFunc(m.states.motions, func(c compiledMotion) bool { return c.playback.hasRoot() })
}

func (p playback) hasRoot() bool { return p.root() >= 0 }
