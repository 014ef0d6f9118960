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
// With no active Mesh or Grid they wait. It panics, before it moves any, if an Agent is out of range.
func (n *Navigator) Step(dt float32) {
	if dt <= 0 || n.placedAgents.Count() == 0 {
		return
	}
	if mesh := n.refreshMeshes(); mesh != nil {
		n.collectWalkers(nil)
		n.walk(nil, &mesh.planCursor, n.walked[0].AgentHeight, dt)
	} else if grid := n.activeGrid(); grid != nil {
		n.collectWalkers(grid)
		n.walk(grid.ground, &grid.planCursor, grid.ground.agentHeight, dt)
	}
}

// walk takes the crowd through a step. The ground is nil if the walkers are on meshes.
func (n *Navigator) walk(g *ground, planCursor *int, agentHeight, dt float32) {
	n.plan(g, planCursor)
	walkers := n.crowd.walkers
	for i := range walkers {
		walkers[i].steer(g, dt)
	}
	n.crowd.separate(agentHeight)
	n.moveWalkers(g, dt)
}

// collectWalkers fills the crowd with the agents that have ground to stand on: that of a grid or, for nil, of the listed meshes.
func (n *Navigator) collectWalkers(grid *Grid) {
	c := &n.crowd
	c.walkers = c.walkers[:0]
	for table := range n.placedAgents.Tables() {
		agents := n.agents.In(table)
		positions := n.positions.In(table)
		rotations := n.rotations.In(table)
		for i, e := range table.Entities() {
			a := &agents[i]
			if !a.valid() {
				panic(fmt.Errorf("nav: the Agent of %v: %w", e, a.Check()))
			}

			position := (*mgl32.Vec3)(&positions[i])
			hasParent := n.tree.Parent(e) != 0
			if hasParent {
				position = new(n.tree.WorldPose(e).Position)
			}
			moved := point{position[0], position[2]} != a.position
			var mesh *polyMesh
			placed := true
			if grid == nil {
				mesh = n.meshFor(a)
				if moved || position[1] != a.height || a.checksum != mesh.checksum || !mesh.has(a.polygon) {
					placed = a.standOn(mesh, e, *position)
				}
			} else if moved || a.checksum != grid.checksum {
				placed = a.snapToGround(grid, e, flat(*position))
			} else if a.height != a.height {
				a.height = grid.ground.heightAt(a.position)
			}
			if !placed {
				continue
			}

			// The walker is filled in place, which saves copying a literal into the slice.
			c.walkers = append(c.walkers, walker{})
			w := &c.walkers[len(c.walkers)-1]
			w.entity = e
			w.agent = a
			w.hasParent = hasParent
			w.start = a.position
			w.position = a.position
			w.mesh = mesh
			w.height = a.height
			w.radius = a.Radius
			w.localPosition = &positions[i]
			if rotations != nil {
				w.localRotation = &rotations[i]
			}
		}
	}
}

// snapToGround puts on the ground an agent that is new, that something else has moved, or whose ground has been baked again.
// If nothing is walkable, it stops the agent and returns false.
func (a *Agent) snapToGround(grid *Grid, e ecs.Entity, position point) bool {
	g := grid.ground
	a.meshWalk = meshWalk{}
	position, found := g.nearest(position, anyRegion, new(int))
	if !found {
		a.Stop()
		return false
	}

	// An agent that has only been nudged keeps its path.
	nudged := a.checksum == grid.checksum && position.within(g.cellSize, a.position) &&
		g.regionAt(position) == g.regionAt(a.position)
	if !nudged {
		a.needsGoal = true
		a.needsPath = true
		a.arrived = false
		a.dropPath(e)
	}
	a.position = position
	a.height = g.heightAt(position)
	a.checksum = grid.checksum
	return true
}

// plan serves the waiting agents in turn, for as long as the budget lasts. A search that has begun is finished.
func (n *Navigator) plan(g *ground, cursor *int) {
	walkers := n.crowd.walkers
	budget := baseBudget + budgetPerAgent*len(walkers)
	work := &n.searcher.work
	if g == nil {
		work = &n.meshSearcher.work
	}
	*work = 0
	first := *cursor
	for offset := range walkers {
		i := first + offset
		if i >= len(walkers) {
			i %= len(walkers)
		}
		w := &walkers[i]
		if !w.agent.Planning() {
			continue
		}
		hasBudget := *work < budget
		if g == nil {
			w.planOnMesh(&n.meshSearcher, hasBudget)
		} else {
			w.agent.planOnGrid(g, &n.searcher, hasBudget)
		}
		if hasBudget && *work >= budget {
			*cursor = i + 1
		}
	}
}

// planOnGrid finds the agent's goal and path, as far as it needs them.
func (a *Agent) planOnGrid(g *ground, s *searcher, hasBudget bool) {
	// A destination in the agent's own region is its own goal, which costs no budget.
	region := g.regionAt(a.position)
	if a.needsGoal && g.regionAt(flat(a.requested)) == region {
		a.setGoal(flat(a.requested))
	}
	if !hasBudget {
		return
	}
	if a.needsGoal {
		goal, _ := g.nearest(flat(a.requested), region, &s.work)
		a.setGoal(goal)
	}
	if a.needsPath {
		path := s.findPath(g, a.position, a.goal)
		a.startPath(copy(a.corners[:], path[1:len(path)-1]))
	}
}

// moveWalkers moves and turns each walker, and writes the result to its components.
func (n *Navigator) moveWalkers(g *ground, dt float32) {
	var turner turner
	walkers := n.crowd.walkers
	for i := range walkers {
		w := &walkers[i]
		a := w.agent
		var heading point
		switch {
		case g != nil:
			heading = w.move(g, dt)
			a.height = g.heightAt(w.position)
		case a.onLink:
			heading = w.crossLink(dt)
		default:
			heading = w.move(nil, dt)
			a.height = w.mesh.heightAt(w.place())
		}

		// These are written by element, as a whole vector would be copied through the stack.
		a.velocity[0] = (a.position.x - w.start.x) / dt
		a.velocity[1] = (a.height - w.height) / dt
		a.velocity[2] = (a.position.z - w.start.z) / dt
		w.localPosition[0] = a.position.x
		w.localPosition[1] = a.height
		w.localPosition[2] = a.position.z
		if w.hasParent {
			*w.localPosition = transform.Position(n.tree.LocalPoint(w.entity, mgl32.Vec3(*w.localPosition)))
		}

		if w.localRotation == nil || w.agent.TurnSpeed == 0 || heading == (point{}) {
			continue
		}
		angle := w.agent.TurnSpeed * dt
		if w.hasParent {
			inWorld := turner.turnTowards(n.tree.WorldRotation(w.entity), heading, angle)
			*w.localRotation = transform.Rotation(n.tree.LocalRotation(w.entity, inWorld))
		} else {
			*w.localRotation = transform.Rotation(turner.turnTowards(mgl32.Quat(*w.localRotation), heading, angle))
		}
	}
}
