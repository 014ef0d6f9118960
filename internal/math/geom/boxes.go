package geom

import "math"

// preference is the share of the thinner box by which an axis must beat an earlier one to give the points.
// Without it rounding would make a resting box change its mind at every step.
const preference = 0.001

// partingAxis is the best of one family of axes on which two boxes might be apart.
type partingAxis struct {
	separation float64
	runnerUp   float64
	index      int
}

func (p *partingAxis) try(index int, separation float64) {
	if separation > p.separation {
		p.separation, p.runnerUp, p.index = separation, p.separation, index
	} else if separation > p.runnerUp {
		p.runnerUp = separation
	}
}

// collideBoxes tries the 15 axes on which boxes can be apart: the faces of each, and each edge across each edge.
func collideBoxes(a, b *Shape, margin float64, m *Manifold) {
	offset := b.Centre.Sub(a.Centre)
	inA := a.Axes.Undo(offset)
	inB := b.Axes.Undo(offset)
	turn := Mat{a.Axes.Undo(b.Axes[0]), a.Axes.Undo(b.Axes[1]), a.Axes.Undo(b.Axes[2])} // b's axes in a's space
	spread := Mat{turn[0].Abs(), turn[1].Abs(), turn[2].Abs()}
	faceA := bestFace(inA.Abs().Sub(a.Half).Sub(spread.Apply(b.Half)))
	faceB := bestFace(inB.Abs().Sub(b.Half).Sub(spread.Undo(a.Half)))
	edges := bestEdges(inA, &turn, a.Half, b.Half)

	m.Separation = max(faceA.separation, faceB.separation, edges.separation)
	bias := 0.0
	if m.Separation <= margin {
		bias = preference * min(a.InnerRadius(), b.InnerRadius())
	}
	face := faceA
	owner := a
	other := b
	if faceB.separation > faceA.separation+bias {
		face = faceB
		owner = b
		other = a
	}
	byEdges := edges.separation > face.separation+bias
	m.Normal = owner.Axes[face.index]
	if byEdges {
		m.Normal, _ = a.Axes[edges.index/3].Cross(b.Axes[edges.index%3]).Unit()
	}
	m.Normal = m.Normal.Scale(sign(m.Normal.Dot(offset)))
	m.Overlap = -max(faceA.runnerUp, faceB.runnerUp)
	if m.Separation > margin {
		return
	}
	// Edges that cross almost in the plane of a face are better held by that face's points.
	if !byEdges || math.Abs(m.Normal.Dot(owner.Axes[face.index])) > aligned {
		m.addFacePoints(owner, other, face.index, margin)
	}
	if m.Count == 0 {
		m.addEdgePoint(a, b, edges.index/3, edges.index%3)
	}
}

func bestFace(separations Vec) partingAxis {
	best := partingAxis{separations.Y, -math.MaxFloat64, 1} // up wins a tie
	best.try(0, separations.X)
	best.try(2, separations.Z)
	return best
}

// bestEdges works in the first box's space. The index is 3 times the first box's axis plus the second's.
func bestEdges(offset Vec, turn *Mat, a, b Vec) partingAxis {
	best := partingAxis{separation: -math.MaxFloat64}
	try := func(index int, along, reach, square float64) {
		// Edges that are all but parallel have no direction across them, and a face says the same.
		if square > 1e-8 {
			best.try(index, (math.Abs(along)-reach)/math.Sqrt(square))
		}
	}
	half := b.array()
	for j := range turn {
		k, l := (j+1)%3, (j+2)%3
		e := turn[j]
		size := turn[j].Abs()
		reach := turn[l].Abs().Scale(half[k]).Along(turn[k].Abs(), half[l])
		along := e.Cross(offset)
		try(j, along.X, a.Y*size.Z+a.Z*size.Y+reach.X, e.Y*e.Y+e.Z*e.Z)
		try(3+j, along.Y, a.X*size.Z+a.Z*size.X+reach.Y, e.X*e.X+e.Z*e.Z)
		try(6+j, along.Z, a.X*size.Y+a.Y*size.X+reach.Z, e.X*e.X+e.Y*e.Y)
	}
	return best
}

// addEdgePoint adds the point where the boxes' foremost edges, along the given axes, are nearest.
func (m *Manifold) addEdgePoint(a, b *Shape, axisA, axisB int) {
	onA, onB := nearestOnSegments(
		foremostEdge(a, axisA, m.Normal), a.Axes[axisA], a.Half.array()[axisA],
		foremostEdge(b, axisB, m.Normal.Neg()), b.Axes[axisB], b.Half.array()[axisB])
	m.add(onA.Add(onB).Scale(0.5), m.Separation)
}

// foremostEdge returns the middle of the edge along an axis that lies furthest in a direction.
func foremostEdge(box *Shape, axis int, direction Vec) Vec {
	middle := box.Centre
	for i, half := range box.Half.array() {
		if i != axis {
			middle = middle.Along(box.Axes[i], half*sign(box.Axes[i].Dot(direction)))
		}
	}
	return middle
}
