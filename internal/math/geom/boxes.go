package geom

import "math"

// axisBias is the fraction of the thinner box by which an axis must beat an earlier one to be used for the contact points.
// Without it, rounding would make a resting box switch between axes at every step.
const axisBias = 0.001

// separatingAxis is the best of one family of axes on which two boxes might be apart.
type separatingAxis struct {
	separation float64
	secondBest float64
	index      int
}

func (p *separatingAxis) try(index int, separation float64) {
	if separation > p.separation {
		p.secondBest = p.separation
		p.separation = separation
		p.index = index
	} else if separation > p.secondBest {
		p.secondBest = separation
	}
}

// collideBoxes is the separating axis test. It tries 15 axes: the face normals of each box, and each edge crossed with each edge.
func collideBoxes(a, b *Shape, margin float64, m *Manifold) {
	offset := b.Centre.Sub(a.Centre)
	inA := a.Axes.ApplyTransposed(offset)
	inB := b.Axes.ApplyTransposed(offset)
	// This has b's axes in a's space.
	rotation := Mat{a.Axes.ApplyTransposed(b.Axes[0]), a.Axes.ApplyTransposed(b.Axes[1]), a.Axes.ApplyTransposed(b.Axes[2])}
	absRotation := Mat{rotation[0].Abs(), rotation[1].Abs(), rotation[2].Abs()}
	faceA := bestFace(inA.Abs().Sub(a.Half).Sub(absRotation.Apply(b.Half)))
	faceB := bestFace(inB.Abs().Sub(b.Half).Sub(absRotation.ApplyTransposed(a.Half)))
	edges := bestEdges(inA, &rotation, a.Half, b.Half)

	m.Separation = max(faceA.separation, faceB.separation, edges.separation)
	bias := 0.0
	if m.Separation <= margin {
		bias = axisBias * min(a.InnerRadius(), b.InnerRadius())
	}

	face := faceA
	reference := a
	incident := b
	if faceB.separation > faceA.separation+bias {
		face = faceB
		reference = b
		incident = a
	}
	byEdges := edges.separation > face.separation+bias
	m.Normal = reference.Axes[face.index]
	if byEdges {
		m.Normal, _ = a.Axes[edges.index/3].Cross(b.Axes[edges.index%3]).Unit()
	}
	m.Normal = m.Normal.Scale(sign(m.Normal.Dot(offset)))
	m.Overlap = -max(faceA.secondBest, faceB.secondBest)
	if m.Separation > margin {
		return
	}

	// Edges that cross almost in the plane of a face are better held by that face's points.
	if !byEdges || math.Abs(m.Normal.Dot(reference.Axes[face.index])) > parallelCosine {
		m.addFacePoints(reference, incident, face.index, margin)
	}
	if m.Count == 0 {
		m.addEdgePoint(a, b, edges.index/3, edges.index%3)
	}
}

// bestFace picks the axis with the largest of three values. Y wins a tie.
func bestFace(separations Vec) separatingAxis {
	best := separatingAxis{separation: separations.Y, secondBest: -math.MaxFloat64, index: 1}
	best.try(0, separations.X)
	best.try(2, separations.Z)
	return best
}

// bestEdges tries the nine edge-against-edge axes, in the first box's space.
// The index is 3 times the first box's axis plus the second's.
func bestEdges(offset Vec, turn *Mat, a, b Vec) separatingAxis {
	best := separatingAxis{separation: -math.MaxFloat64}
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
		reach := turn[l].Abs().Scale(half[k]).MulAdd(turn[k].Abs(), half[l])
		along := e.Cross(offset)
		try(j, along.X, a.Y*size.Z+a.Z*size.Y+reach.X, e.Y*e.Y+e.Z*e.Z)
		try(3+j, along.Y, a.X*size.Z+a.Z*size.X+reach.Y, e.X*e.X+e.Z*e.Z)
		try(6+j, along.Z, a.X*size.Y+a.Y*size.X+reach.Z, e.X*e.X+e.Y*e.Y)
	}
	return best
}

// addEdgePoint adds the point where the boxes' supporting edges, along the given axes, are closest.
func (m *Manifold) addEdgePoint(a, b *Shape, axisA, axisB int) {
	onA, onB := closestOnSegments(
		supportEdge(a, axisA, m.Normal), a.Axes[axisA], a.Half.array()[axisA],
		supportEdge(b, axisB, m.Normal.Neg()), b.Axes[axisB], b.Half.array()[axisB])
	m.add(onA.Add(onB).Scale(0.5), m.Separation)
}

// supportEdge returns the middle of the edge along an axis that lies furthest in a direction.
func supportEdge(box *Shape, axis int, direction Vec) Vec {
	middle := box.Centre
	for i, half := range box.Half.array() {
		if i != axis {
			middle = middle.MulAdd(box.Axes[i], half*sign(box.Axes[i].Dot(direction)))
		}
	}
	return middle
}
