package geom

import "math"

// polygon is the incident face in the space of the reference face: X and Y run along that face, and Z is the height above it.
type polygon struct {
	count   int
	corners [8]Vec
}

// addFacePoints clips the incident box's nearest face to one face of the reference box, and adds the corners that are left.
func (m *Manifold) addFacePoints(reference, incident *Shape, axis int, margin float64) {
	half := reference.Half.array()
	offset := incident.Centre.Sub(reference.Centre)
	u := (axis + 1) % 3
	v := (axis + 2) % 3
	normal := reference.Axes[axis].Scale(sign(reference.Axes[axis].Dot(offset)))
	space := Mat{reference.Axes[u], reference.Axes[v], normal}
	centre := space.ApplyTransposed(offset)
	centre.Z -= half[axis]

	var face polygon
	face.setIncidentFace(centre, &space, incident)
	// The slack keeps boxes of one size, set squarely on each other, from being clipped by a hair.
	slack := axisBias * min(reference.InnerRadius(), incident.InnerRadius())
	face.clip(Vec{X: 1}, half[u]+slack)
	face.clip(Vec{X: -1}, half[u]+slack)
	face.clip(Vec{Y: 1}, half[v]+slack)
	face.clip(Vec{Y: -1}, half[v]+slack)
	face.dropAbove(margin)
	if face.count > MaxPoints {
		face.reduce(slack)
	}
	for _, corner := range face.corners[:face.count] {
		halfway := Vec{corner.X, corner.Y, half[axis] + corner.Z/2}
		m.add(reference.Centre.Add(space.Apply(halfway)), corner.Z)
	}
}

// setIncidentFace makes p the face of a box that points most nearly down the Z axis of a space. The centre is the box's, in that space.
func (p *polygon) setIncidentFace(centre Vec, space *Mat, box *Shape) {
	axes := Mat{space.ApplyTransposed(box.Axes[0]), space.ApplyTransposed(box.Axes[1]), space.ApplyTransposed(box.Axes[2])}
	half := box.Half.array()
	down := bestFace(Vec{axes[0].Z, axes[1].Z, axes[2].Z}.Abs()).index
	middle := centre.MulAdd(axes[down], -half[down]*sign(axes[down].Z))
	u := axes[(down+1)%3].Scale(half[(down+1)%3])
	v := axes[(down+2)%3].Scale(half[(down+2)%3])
	p.count = 4
	p.corners[0] = middle.Add(u).Add(v)
	p.corners[1] = middle.Sub(u).Add(v)
	p.corners[2] = middle.Sub(u).Sub(v)
	p.corners[3] = middle.Add(u).Sub(v)
}

// clip keeps the part that is no further than limit in a direction.
func (p *polygon) clip(direction Vec, limit float64) {
	for i := range p.corners[:p.count] {
		if p.corners[i].Dot(direction) > limit {
			p.clipCrossing(direction, limit)
			return
		}
	}
}

// clipCrossing is one pass of Sutherland-Hodgman clipping, for a polygon that reaches past the limit.
func (p *polygon) clipCrossing(direction Vec, limit float64) {
	whole := *p
	p.count = 0
	previous := whole.corners[whole.count-1]
	for _, corner := range whole.corners[:whole.count] {
		before := previous.Dot(direction) - limit
		now := corner.Dot(direction) - limit
		if (before > 0) != (now > 0) {
			p.push(previous.MulAdd(corner.Sub(previous), before/(before-now)))
		}
		if now <= 0 {
			p.push(corner)
		}
		previous = corner
	}
}

// push adds a corner. It can run out of room only if rounding has made the polygon concave.
func (p *polygon) push(corner Vec) {
	if p.count < len(p.corners) {
		p.corners[p.count] = corner
		p.count++
	}
}

func (p *polygon) dropAbove(height float64) {
	kept := 0
	for _, corner := range p.corners[:p.count] {
		if corner.Z <= height {
			p.corners[kept] = corner
			kept++
		}
	}
	p.count = kept
}

// reduce keeps up to four corners that span the most area. It starts from the deepest only if that is clearly
// deeper than the usual first one, so that a resting box keeps the same four from step to step.
func (p *polygon) reduce(slack float64) {
	first := p.best(func(c Vec) float64 { return c.X + 0.9*c.Y })
	if deepest := p.best(func(c Vec) float64 { return -c.Z }); deepest.Z < first.Z-4*slack {
		first = deepest
	}
	second := p.best(func(c Vec) float64 { return math.Abs(c.X-first.X) + math.Abs(c.Y-first.Y) })
	side := func(c Vec) float64 { return second.Sub(first).Cross(c.Sub(first)).Z }
	left := p.best(side)
	right := p.best(func(c Vec) float64 { return -side(c) })

	p.count = 2
	p.corners[0] = first
	p.corners[1] = second
	if side(left) > 0 {
		p.push(left)
	}
	if side(right) < 0 {
		p.push(right)
	}
}

func (p *polygon) best(score func(Vec) float64) Vec {
	best := p.corners[0]
	top := score(p.corners[0])
	for _, corner := range p.corners[1:p.count] {
		if s := score(corner); s > top {
			best = corner
			top = s
		}
	}
	return best
}
