// Package island finds the sets of bodies that constraints connect. Each island can be solved by itself,
// and falls asleep as a whole. They are found afresh in each step, by union-find.
package island

import "github.com/facet/facet/internal/values/grow"

// Graph is bodies, which are numbered from 0, and the edges between them, which are numbered as they are added.
// It reuses its memory.
type Graph struct {
	// Islands are in the order of their first edges. A body with no edge is in none.
	Islands []Island

	nodes  []node
	joined []int32 // the bodies that have edges
	firsts []int32 // each edge's first body

	bodies, edges []int32 // by island
}

// Island is one of a Graph's.
type Island struct{ bodies, edges span }

type span struct{ from, to int32 }

// node is a body. Its numbers are all plus one, so that 0 is none.
type node struct {
	parent int32 // A root is its own.
	island int32
	place  int32 // in its island's bodies
}

// Reset leaves the graph with some bodies and no edges.
func (g *Graph) Reset(bodies int) {
	g.nodes = grow.ToLen(g.nodes[:0], bodies)
	g.joined = g.joined[:0]
	g.firsts = g.firsts[:0]
	g.Islands = g.Islands[:0]
}

// AddEdge joins two bodies. For an edge with something that does not move, give the same body twice.
func (g *Graph) AddEdge(a, b int32) {
	g.firsts = append(g.firsts, a)
	a = g.rootOf(a)
	b = g.rootOf(b)
	g.nodes[max(a, b)].parent = min(a, b) + 1
}

// rootOf also shortens the path to the root on the way.
func (g *Graph) rootOf(body int32) int32 {
	if g.nodes[body].parent == 0 {
		g.nodes[body].parent = body + 1
		g.joined = append(g.joined, body)
	}
	for n := &g.nodes[body]; n.parent != body+1; n = &g.nodes[body] {
		n.parent = g.nodes[n.parent-1].parent
		body = n.parent - 1
	}
	return body
}

// Build finds the Islands, with a counting sort of the bodies and the edges.
func (g *Graph) Build() {
	for _, body := range g.joined {
		root := &g.nodes[g.rootOf(body)]
		if root.island == 0 {
			g.Islands = append(g.Islands, Island{})
			root.island = int32(len(g.Islands))
		}
		g.nodes[body].island = root.island
		g.islandOf(body).bodies.to++
	}
	for _, body := range g.firsts {
		g.islandOf(body).edges.to++
	}

	var bodies, edges int32
	for i := range g.Islands {
		bodies = g.Islands[i].bodies.startAt(bodies)
		edges = g.Islands[i].edges.startAt(edges)
	}
	g.bodies = grow.ToLen(g.bodies[:0], len(g.joined))
	g.edges = grow.ToLen(g.edges[:0], len(g.firsts))
	for _, body := range g.joined {
		own := &g.islandOf(body).bodies
		g.bodies[own.to] = body
		own.to++
		g.nodes[body].place = own.to - own.from
	}
	for edge, body := range g.firsts {
		own := &g.islandOf(body).edges
		g.edges[own.to] = int32(edge)
		own.to++
	}
}

// startAt empties a span that has been used to count, and returns where the next one starts.
func (s *span) startAt(start int32) (next int32) {
	next = start + s.to
	*s = span{start, start}
	return next
}

func (g *Graph) islandOf(body int32) *Island { return &g.Islands[g.nodes[body].island-1] }

// Bodies returns an island's bodies.
func (g *Graph) Bodies(i Island) []int32 { return g.bodies[i.bodies.from:i.bodies.to] }

// Edges returns an island's edges, in order.
func (g *Graph) Edges(i Island) []int32 { return g.edges[i.edges.from:i.edges.to] }

// Place returns a body's index in its island's Bodies, or -1 if it has no island.
func (g *Graph) Place(body int32) int32 { return g.nodes[body].place - 1 }
