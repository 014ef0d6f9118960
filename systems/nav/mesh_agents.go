package nav

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// meshWalk is what an agent needs on a mesh, beyond its path as seen from above. On a grid it is zero.
type meshWalk struct {
	onMesh        bool
	onLink        bool
	linkStarts    uint16 // has a bit for each corner at which a link starts
	polygon       int32  // the one that it stands in, or none if that is to be looked up
	goalHeight    float32
	plannedHeight float32    // of the goal, as it was when the corners were found
	linkEnd       mgl32.Vec3 // where the link that it is on leads
	cornerHeights [maxCorners]float32
}

// OnLink reports whether the agent is crossing a Link. It finishes that before it obeys SetDestination or Stop.
func (a *Agent) OnLink() bool { return a.onLink }

// linkIsNext reports whether a link starts at the next corner.
func (a *Agent) linkIsNext() bool {
	return a.nextCorner < a.cornerCount && a.linkStarts>>a.nextCorner&1 != 0
}

func (a *Agent) waypointHeight(ahead uint8) float32 {
	if i := a.nextCorner + ahead; i < a.cornerCount {
		return a.cornerHeights[i]
	}
	return a.goalHeight
}

// refreshMeshes brings the active meshes up to date, and lists them. It returns the first, or nil if there is none.
func (n *Navigator) refreshMeshes() *Mesh {
	clear(n.walked)
	n.walked = n.walked[:0]
	n.meshEntities = append(n.meshEntities[:0], n.staying(n.activeMeshes)...)
	for _, e := range n.meshEntities {
		n.walked = append(n.walked, n.refreshed(e))
	}
	if len(n.walked) == 0 {
		return nil
	}
	return n.meshes.Of(n.meshEntities[0])
}

// meshFor returns the listed mesh with the least AgentRadius that an agent fits, or else the one with the greatest.
func (n *Navigator) meshFor(a *Agent) *polyMesh {
	best := n.walked[0]
	for _, m := range n.walked[1:] {
		if best.AgentRadius < a.Radius && m.AgentRadius > best.AgentRadius || a.Radius <= m.AgentRadius && m.AgentRadius < best.AgentRadius {
			best = m
		}
	}
	return best
}

// standOn puts on a mesh an agent that is new, that something else has moved, or whose mesh has changed.
// If nothing is walkable, it stops the agent and returns false.
func (a *Agent) standOn(m *polyMesh, e ecs.Entity, at mgl32.Vec3) bool {
	sameMesh := a.checksum == m.checksum
	nudged := a.onMesh && flat(at).within(m.CellSize, a.position) && abs(at[1]-a.height) <= m.StepHeight
	if nudged && a.onLink {
		return true
	}
	p, found := m.standing(at, new(int))
	if !found {
		a.Stop()
		a.onLink = false
		return false
	}

	if !nudged || !sameMesh {
		a.needsGoal = true
		a.needsPath = true
	}
	// While a door swings, the mesh changes in every frame. So an agent keeps its path until it has a new one, unless a link of it has gone.
	if !nudged || !sameMesh && !a.linksAreIn(m) {
		a.dropPath(e)
	}
	if !nudged {
		a.arrived = false
		a.onLink = false
	}
	a.onMesh = true
	a.checksum = m.checksum
	a.polygon = p.polygon
	a.height = m.heightAt(p)
	a.position = flat(at)
	if !m.toCells(a.position).within(2*edgeInset, p.at) {
		a.position = m.toWorld(p.at)
	}
	return true
}

// linksAreIn reports whether a mesh has each link that is still ahead on the agent's path.
func (a *Agent) linksAreIn(m *polyMesh) bool {
	isAt := func(p place, corner uint8) bool {
		return m.toWorld(p.at).within(m.CellSize, a.corners[corner]) && abs(m.heightAt(p)-a.cornerHeights[corner]) <= m.StepHeight
	}
	for i := a.nextCorner; i+1 < a.cornerCount; i++ {
		if a.linkStarts>>i&1 == 0 {
			continue
		}
		found := false
		for _, l := range m.links {
			found = found || isAt(l.from, i) && isAt(l.to, i+1)
		}
		if !found {
			return false
		}
	}
	return true
}

func (w *walker) place() place { return place{w.mesh.toCells(w.position), w.agent.polygon} }

// planOnMesh finds the agent's goal and path, as far as it needs them. Without budget it only takes a goal that is plain to see.
func (w *walker) planOnMesh(s *meshSearcher, hasBudget bool) {
	m := w.mesh
	a := w.agent
	if a.onLink || !hasBudget && !a.needsGoal {
		return
	}
	goal, found := m.under(m.toCells(flat(a.requested)), a.requested[1], m.AgentHeight/2)
	goalAt := flat(a.requested)
	if !found || m.polygons[goal.polygon].island != m.polygons[a.polygon].island {
		if !hasBudget {
			return
		}
		goal, _ = s.goalFor(m, w.place(), a.requested)
		goalAt = m.toWorld(goal.at)
	}
	a.setGoal(goalAt)
	a.goalHeight = m.heightAt(goal)
	if abs(a.goalHeight-a.plannedHeight) > m.AgentHeight/2 {
		a.needsPath = true
	}
	if !a.needsPath || !hasBudget {
		return
	}

	path := s.findPath(m, m.inside(w.place()), m.inside(goal))
	corners := path[1:min(len(path)-1, 1+maxCorners)]
	a.linkStarts = 0
	for i, corner := range corners {
		a.corners[i] = flat(corner.at)
		a.cornerHeights[i] = corner.at[1]
		if corner.startsLink && i+1 < len(corners) {
			a.linkStarts |= 1 << i
		}
	}
	a.plannedHeight = a.goalHeight
	a.startPath(len(corners))
}

// seesOnMesh reports whether the way to a waypoint is straight, and ends on its floor. A short cut must not cross an area.
func (w *walker) seesOnMesh(ahead uint8) bool {
	limit := float32(maxCost)
	if ahead > 0 {
		limit = 1
	}
	m := w.mesh
	end, arrived := m.raycast(w.place(), m.toCells(w.agent.waypoint(ahead)), limit, new(int))
	return arrived && abs(m.heightAt(end)-w.agent.waypointHeight(ahead)) <= m.AgentHeight/2
}

// slideOnMesh moves the walker towards a point, and reports whether the way was free.
func (w *walker) slideOnMesh(to point) bool {
	target := w.mesh.toCells(to)
	if !w.mesh.contains(w.agent.polygon, target) {
		end, free := w.mesh.slide(w.place(), target)
		w.agent.polygon = end.polygon
		if !free {
			w.position = w.mesh.toWorld(end.at)
			return false
		}
	}
	w.position = to
	return true
}

// enterLink starts the agent on the link that is next. Its path goes on from the link's end.
func (a *Agent) enterLink() {
	end := a.waypoint(1)
	a.linkEnd = mgl32.Vec3{end.x, a.waypointHeight(1), end.z}
	a.onLink = true
	a.passCorner()
	a.passCorner()
}

// crossLink moves the agent straight towards the end of its link, and returns the direction for it to face.
func (w *walker) crossLink(dt float32) (heading point) {
	a := w.agent
	at := mgl32.Vec3{w.position.x, a.height, w.position.z}
	way := a.linkEnd.Sub(at)
	if stride := a.Speed * dt; way.Len() > stride {
		at = at.Add(way.Mul(stride / way.Len()))
	} else {
		at = a.linkEnd
		a.onLink = false
		a.polygon = none
	}
	a.position = flat(at)
	a.height = at[1]
	if flat(way).length() < tolerance {
		return point{}
	}
	return flat(way).directionFrom(point{})
}
