package solver

import (
	"math"
	"slices"

	"github.com/facet/facet/internal/values/grow"
)

// assembly is the slots of a set of joints that dynamic bodies connect, such as a ragdoll or a chain.
// No two assemblies share a body, so each is a job of its own.
type assembly struct {
	from, to int32
	// stiff says that it is under so much load that it is solved as a tree.
	stiff bool
}

// jointEdge is a joint as the assemblies see it.
type jointEdge struct {
	bodies [2]int32
	next   [2]int32 // in each body's list, plus one
	placed bool
	// parent is the side that is nearer the root of its assembly's spanning tree, or its one dynamic side.
	// It is -1 for a joint that closes a loop.
	parent int8
}

// assembler puts joints in order: by assembly, and in each from the leaves to the root.
type assembler struct {
	edges      []jointEdge
	firstEdge  []int32 // by body, plus one
	reached    []bool  // by body
	queue      []int32
	slots      []int32
	assemblies []assembly
}

func (a *assembler) reset() {
	a.edges = a.edges[:0]
	a.firstEdge = a.firstEdge[:0]
}

// add takes in a joint, of whose bodies at least one is dynamic.
func (a *assembler) add(bodies [2]int32, dynamic [2]bool) {
	edge := jointEdge{bodies: bodies, parent: -1}
	a.firstEdge = grow.ToLen(a.firstEdge, int(max(bodies[0], bodies[1]))+1)
	for side, body := range bodies {
		if dynamic[side] {
			edge.next[side] = a.firstEdge[body]
			a.firstEdge[body] = int32(len(a.edges) + 1)
		}
	}
	a.edges = append(a.edges, edge)
}

// arrange returns the joint in each slot.
func (a *assembler) arrange() []int32 {
	a.slots = a.slots[:0]
	a.assemblies = a.assemblies[:0]
	a.reached = grow.ToLen(a.reached[:0], len(a.firstEdge))
	for root, first := range a.firstEdge {
		if first != 0 && !a.reached[root] {
			from := len(a.slots)
			a.search(int32(root))
			slices.Reverse(a.slots[from:])
			a.assemblies = append(a.assemblies, assembly{from: int32(from), to: int32(len(a.slots))})
		}
	}
	return a.slots
}

// search lists an assembly's joints breadth first. So all of a body's joints come after the one that leads to it.
func (a *assembler) search(root int32) {
	a.reached[root] = true
	a.queue = append(a.queue[:0], root)
	for i := 0; i < len(a.queue); i++ {
		body := a.queue[i]
		for slot := a.firstEdge[body]; slot != 0; {
			edge := &a.edges[slot-1]
			side := int8(slices.Index(edge.bodies[:], body))
			if !edge.placed {
				edge.placed = true
				a.slots = append(a.slots, slot-1)
				a.follow(edge, side)
			}
			slot = edge.next[side]
		}
	}
}

func (a *assembler) follow(edge *jointEdge, from int8) {
	switch far := edge.bodies[1-from]; {
	case a.firstEdge[far] == 0: // It is not dynamic.
		edge.parent = from
	case !a.reached[far]:
		edge.parent = from
		a.reached[far] = true
		a.queue = append(a.queue, far)
	}
}

// solveAssembly is a substep's first pass over an assembly's joints.
func (v *Solver) solveAssembly(a *assembly) {
	linkages := v.linkages[a.from:a.to]
	wasStiff := a.stiff
	treeTime := linkages[0].treeTime - v.substep
	if v.needsTree(linkages) {
		treeTime = minTreeTime
	}
	a.stiff = treeTime > 0
	pass := softPass(v.substep, jointSoftness)
	if a.stiff {
		pass = softPass(v.substep, treeSoftness)
		if !wasStiff {
			v.factorTree(a)
		}
	}
	for i := range linkages {
		l := &linkages[i]
		l.treeTime = max(treeTime, 0)
		v.applyRows(l, &l.block.impulses)
	}
	v.solveLinkages(a, &pass)
}

// relaxAssembly first brings the rows up to date, since the bodies have moved. They then serve the next substep too.
func (v *Solver) relaxAssembly(a *assembly) {
	linkages := v.linkages[a.from:a.to]
	refactored := false
	for i := range linkages {
		refactored = v.updateRows(&linkages[i]) || refactored
	}
	if a.stiff && refactored {
		v.factorTree(a)
	}
	v.solveLinkages(a, &jointPass{inverseSubstep: 1 / v.substep, relaxing: true})
	for i := range linkages {
		linkages[i].addLoad()
	}
}

func (v *Solver) solveLinkages(a *assembly, pass *jointPass) {
	forLoops := *pass
	if !pass.relaxing {
		forLoops = softPass(v.substep, jointSoftness)
	}
	var changes [maxRows]float64
	for i := a.from; i < a.to; i++ {
		l := &v.linkages[i]
		own := pass
		if l.parent < 0 {
			own = &forLoops // The tree does not hold it.
		}
		l.block.solve(&v.motions[l.a], &v.motions[l.b], own, &changes)
		v.applyRows(l, &changes)
	}
	if a.stiff {
		v.solveTree(a, pass)
	}
}

// needsTree reports whether soft joints would give way by much, for their size, under the load that these have.
// What is welded or slides is always taken to need it, since the least give at its root would sag its far end.
func (v *Solver) needsTree(linkages []linkage) bool {
	if len(linkages) == 1 {
		return false
	}
	var speed, spin, size float64
	for i := range linkages {
		l := &linkages[i]
		if l.Kind == Fixed || l.Kind == Slider {
			return true
		}
		for row := range l.block.equalities {
			r := &l.block.rows[row]
			if give := math.Abs(l.block.impulses[row]) * r.response; row < anchorRows {
				speed += give
			} else {
				spin += give
			}
		}
		size += l.size
	}
	limit := jointCorrection / (jointSoftness * v.substep)
	if linkages[0].treeTime > 0 {
		limit /= 2 // Otherwise a load that is near the limit would switch back and forth.
	}
	return speed > limit*maxSoftStretch*size || spin > limit*maxSoftBend
}
