package soak

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

var groundSettings = facade.NavSettings{Size: mgl32.Vec3{10, 10, 10}, CellSize: 0.4}

func has(kind int) func(*node) bool { return func(n *node) bool { return n.parts[kind].proxy != nil } }

// carves reports whether an object has a say in how a mesh is divided, and so in where exactly its edges lie.
func carves(n *node) bool { return has(obstaclePart)(n) || has(areaPart)(n) }

// layGround adds a navigation mesh, of colliders or of a file's mesh. It is an object like any other, and may be moved, copied or destroyed.
func (s *sandbox) layGround(*node) {
	if len(s.nodesWhere(has(navMeshPart))) > 0 && !s.oneIn(20) || len(s.nodes) > s.population {
		return
	}
	if s.oneIn(5) {
		s.add(s.vector(1), facade.NewNavMeshFrom(s.pyramid().Parts[0].Mesh, facade.NavSettings{CellSize: 0.2}))
		return
	}
	floor := facade.NewBoxCollider(mgl32.Vec3{9, 0.5, 9})
	floor.SetStatic(true)
	s.add(mgl32.Vec3{0, -2, 0}, floor, facade.NewNavMesh(groundSettings))
}

func (s *sandbox) addNavigationPart(n *node) {
	s.addPartOf(n, agentPart, agentPart, obstaclePart, areaPart, linkPart)
}

func (s *sandbox) steerAgent(*node) {
	n := s.pickWhere(has(agentPart))
	if n == nil {
		return
	}
	agent := n.object.GetNavAgent()
	switch s.IntN(6) {
	case 0:
		agent.Stop()
		s.must(!agent.IsMoving() || agent.IsOnLink(), "Stop ends a walk")
	case 1:
		agent.Warp(s.vector(4))
		s.must(!agent.IsMoving(), "Warp ends a walk")
	default:
		agent.SetDestination(s.vector(4))
	}
}

func (s *sandbox) askGround(*node) {
	n := s.pickWhere(has(navMeshPart))
	if n == nil {
		return
	}
	ground := n.object.GetNavMesh()
	from := n.transform.GetPosition().Add(s.vector(4))
	to := n.transform.GetPosition().Add(s.vector(4))
	if obstacle := s.pickWhere(has(obstaclePart)); obstacle != nil && s.oneIn(3) {
		ground.Bake()
		obstacle.parts[obstaclePart] = s.mark(obstaclePart, obstacle.parts[obstaclePart].proxy)
		carved := ground.FindPath(from, to)
		ground.Bake()
		if baked := ground.FindPath(from, to); !slices.Equal(carved, baked) {
			s.fail("a path is %v once an obstacle has changed, and %v after a bake", carved, baked)
		}
		s.saw("carvings compared with a bake")
	}
	path := ground.FindPath(from, to)
	s.must((path == nil) == (ground.GetError() != nil), "there is a path unless there is no ground")
	if path != nil {
		s.checkPath(ground, path)
	}
}

func (s *sandbox) checkPath(ground *facade.NavMesh, path []mgl32.Vec3) {
	obstacles := s.nodesWhere(has(obstaclePart))
	mayJump := slices.ContainsFunc(s.nodes, has(linkPart))
	for i, corner := range path {
		if !ground.IsWalkable(corner) {
			s.fail("corner %d of the path %v is not walkable", i, path)
		}
		for _, n := range obstacles {
			s.checkOutside(n, corner, ground.GetSettings().CellSize)
			if i > 0 && !mayJump {
				s.checkOutside(n, corner.Add(path[i-1]).Mul(0.5), ground.GetSettings().CellSize)
			}
		}
	}
	s.saw("paths found")
	if len(path) > 2 {
		s.saw("paths with a corner")
	}
}

// checkOutside allows for the edges of a mesh, which are true to about a cell.
func (s *sandbox) checkOutside(obstacle *node, point mgl32.Vec3, cell float32) {
	local := mgl32.TransformCoordinate(point, obstacle.transform.GetWorldMatrix().Inv())
	half := obstacle.object.GetNavObstacle().GetSize().Mul(0.5)
	if mgl32.Abs(local[0]) < half[0]-cell/2 && mgl32.Abs(local[1]) < half[1]/2 && mgl32.Abs(local[2]) < half[2]-cell/2 {
		s.fail("a path leads through %v, which is at %v in the obstacle %q", point, local, obstacle.name)
	}
}

// steadyGround returns the mesh that agents walk on, if there is just one and no agent carries an obstacle or an area about on it.
func (s *sandbox) steadyGround() *facade.NavMesh {
	grounds := s.nodesWhere(has(navMeshPart))
	if len(grounds) != 1 || grounds[0].object.GetNavMesh().GetError() != nil {
		return nil
	}
	for _, n := range s.nodesWhere(carves) {
		if facade.GetComponentInParent[*facade.NavAgent](n.object) != nil {
			return nil
		}
	}
	return grounds[0].object.GetNavMesh()
}

func (s *sandbox) checkSettledAgents() {
	ground := s.steadyGround()
	if ground == nil {
		return
	}
	for _, n := range s.nodesWhere(has(agentPart)) {
		if n.parent != nil && facade.GetComponentInParent[*facade.NavAgent](n.parent.object) != nil {
			continue // Its parent may have carried it off since.
		}
		if at := n.transform.GetPosition(); !n.object.GetNavAgent().IsOnLink() && !ground.IsWalkable(at) {
			nearest, _ := ground.GetNearestPoint(at)
			s.fail("the agent %q is at %v, and the nearest ground at %v", n.name, at, nearest)
		}
		s.saw("agents on the ground")
	}
}

// walkAgent sends a new agent to a point that it can reach. It first stops the other agents, and whatever may change the ground.
func (s *sandbox) walkAgent() {
	s.count("walk an agent")
	s.nestedBudget = 0
	for _, n := range s.nodes {
		changesGround := (carves(n) || has(linkPart)(n)) && (n.parent != nil || s.moves(n.object))
		if n.alive() && (has(agentPart)(n) || changesGround) {
			n.inactive = true
			n.object.SetActive(false)
		}
	}
	s.layGround(nil)
	s.quieten()
	ground := s.steadyGround()
	if ground == nil || len(s.nodesWhere(has(agentPart))) > 0 || len(s.nodes) > s.population+8 {
		return
	}
	from, _ := ground.GetRandomPoint(s.vector(4))
	to, _ := ground.GetRandomPoint(from)
	path := ground.FindPath(from, to)
	n := s.add(from, facade.NewNavAgent())
	agent := n.object.GetNavAgent()
	agent.SetSpeed(20)
	agent.SetDestination(to)
	for i := 0; i < 60 && agent.IsMoving(); i++ {
		s.step(2 * fixedStep)
	}
	if at := n.transform.GetPosition(); agent.IsMoving() || at.Sub(path[len(path)-1]).Len() > 0.1 {
		s.fail("an agent that was sent along %v is at %v", path, at)
	}
	s.saw("agents that walked")
}
