package nav

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/transform"
)

// A frame's planning budget is counted in work, not time, so that it is the same on every machine.
// It grows with the crowd, so that a busy frame stays in proportion to a usual one.
const (
	baseBudget     = 600
	budgetPerAgent = 13
)

// Step moves the agents on by dt seconds. An Engine calls it once a frame, after the Update phase.
// With no active Grid they wait. It panics, before it moves any, if an Agent is out of range.
func (n *Navigator) Step(dt float32) {
	if dt <= 0 || n.placedAgents.Count() == 0 {
		return
	}
	grid := n.activeGrid()
	if grid == nil {
		return
	}
	g := grid.ground
	c := &n.crowd
	n.gather(grid)
	n.plan(grid)
	for i := range c.walkers {
		c.walkers[i].aim(g, dt)
	}
	c.meet(g.headroom)
	var turn turning
	for i := range c.walkers {
		w := &c.walkers[i]
		heading := w.walk(g, dt)
		to := g.lift(w.agent.at)
		w.agent.velocity = mgl32.Vec3{(to[0] - w.start.x) / dt, (to[1] - w.height) / dt, (to[2] - w.start.z) / dt}
		if w.child {
			to = n.tree.LocalPoint(w.entity, to)
		}
		*w.position = transform.Position(to)
		if w.rotation == nil || w.agent.TurnSpeed == 0 || heading == (point{}) {
			continue
		}
		if angle := w.agent.TurnSpeed * dt; w.child {
			*w.rotation = transform.Rotation(n.tree.LocalRotation(w.entity, turn.towards(n.tree.WorldRotation(w.entity), heading, angle)))
		} else {
			*w.rotation = transform.Rotation(turn.towards(mgl32.Quat(*w.rotation), heading, angle))
		}
	}
}

func (n *Navigator) gather(grid *Grid) {
	c := &n.crowd
	c.walkers = c.walkers[:0]
	for table := range n.placedAgents.Tables() {
		agents := n.agents.In(table)
		positions := n.positions.In(table)
		rotations := n.rotations.In(table)
		for i, e := range table.Entities() {
			a := &agents[i]
			at := flat(mgl32.Vec3(positions[i]))
			child := n.tree.Parent(e) != 0
			if !a.valid() {
				panic(fmt.Errorf("nav: the Agent of %v: %w", e, a.Check()))
			}
			if child {
				at = flat(n.tree.WorldPose(e).Position)
			}
			if (at != a.at || a.checksum != grid.checksum) && !a.land(grid, e, at) {
				continue
			}
			c.walkers = append(c.walkers, walker{})
			w := &c.walkers[len(c.walkers)-1]
			w.entity = e
			w.agent = a
			w.position = &positions[i]
			w.child = child
			w.start, w.at, w.height, w.radius = a.at, a.at, grid.ground.heightAt(a.at), a.Radius
			if rotations != nil {
				w.rotation = &rotations[i]
			}
		}
	}
}

// land puts on the ground an agent that is new, that something else has moved, or whose ground has been baked again.
func (a *Agent) land(grid *Grid, e ecs.Entity, at point) bool {
	g := grid.ground
	at, found := g.nearest(at, anyRegion, new(int))
	if !found {
		a.Stop()
		return false
	}
	if a.checksum != grid.checksum || !at.within(g.cell, a.at) || g.regionAt(at) != g.regionAt(a.at) {
		a.unresolved = true
		a.unplanned = true
		a.arrived = false
		a.next = 0
		a.count = 0
		a.lookIn = uint8(e.Index() % lookEvery)
	}
	a.at = at
	a.checksum = grid.checksum
	return true
}

// plan serves the waiting agents in turn, for as long as the budget lasts. A search that has begun is finished.
func (n *Navigator) plan(grid *Grid) {
	g := grid.ground
	s := &n.searcher
	walkers := n.crowd.walkers
	budget := baseBudget + budgetPerAgent*len(walkers)
	first := grid.turn
	s.work = 0
	for i := range walkers {
		i += first
		if i >= len(walkers) {
			i %= len(walkers)
		}
		a := walkers[i].agent
		if !a.Planning() {
			continue
		}
		region := g.regionAt(a.at)
		if a.unresolved && g.regionAt(flat(a.asked)) == region {
			a.setGoal(flat(a.asked))
		}
		if s.work >= budget {
			continue
		}
		if a.unresolved {
			goal, _ := g.nearest(flat(a.asked), region, &s.work)
			a.setGoal(goal)
		}
		if a.unplanned {
			route := s.route(g, a.at, a.goal)
			a.next = 0
			a.count = uint8(copy(a.corners[:], route[1:len(route)-1]))
			a.planned = a.goal
			a.unplanned = false
		}
		if s.work >= budget {
			grid.turn = i + 1
		}
	}
}
