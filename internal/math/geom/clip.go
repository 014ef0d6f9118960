package geom

import "math"

// polygon is a face of one box, in the space of the other's: X and Y run along that face, and Z is the height above it.
type polygon struct {
	count   int
	corners [8]Vec
}

// addFacePoints cuts the other box's nearest face down to the part that lies over one of the owner's.
func (m *Manifold) addFacePoints(owner, other *Shape, axis int, margin float64) {
	half := owner.Half.array()
	offset := other.Centre.Sub(owner.Centre)
	u, v := (axis+1)%3, (axis+2)%3
	space := Mat{owner.Axes[u], owner.Axes[v], owner.Axes[axis].Scale(sign(owner.Axes[axis].Dot(offset)))}
	centre := space.Undo(offset)
	centre.Z -= half[axis]

	var face polygon
	face.setLowestFace(centre, &space, other)
	// The slack spares boxes of one size, set squarely on each other, from being cut by a hair.
	slack := preference * min(owner.InnerRadius(), other.InnerRadius())
	face.cut(Vec{X: 1}, half[u]+slack)
	face.cut(Vec{X: -1}, half[u]+slack)
	face.cut(Vec{Y: 1}, half[v]+slack)
	face.cut(Vec{Y: -1}, half[v]+slack)
	face.dropAbove(margin)
	if face.count > MaxPoints {
		face.reduce(slack)
	}
	for _, corner := range face.corners[:face.count] {
		m.add(owner.Centre.Add(space.Apply(Vec{corner.X, corner.Y, half[axis] + corner.Z/2})), corner.Z)
	}
}

func (p *polygon) setLowestFace(centre Vec, space *Mat, box *Shape) {
	axes := Mat{space.Undo(box.Axes[0]), space.Undo(box.Axes[1]), space.Undo(box.Axes[2])}
	half := box.Half.array()
	down := bestFace(Vec{axes[0].Z, axes[1].Z, axes[2].Z}.Abs()).index
	middle := centre.Along(axes[down], -half[down]*sign(axes[down].Z))
	u, v := axes[(down+1)%3].Scale(half[(down+1)%3]), axes[(down+2)%3].Scale(half[(down+2)%3])
	p.count = 4
	p.corners[0], p.corners[1], p.corners[2], p.corners[3] = middle.Add(u).Add(v), middle.Sub(u).Add(v), middle.Sub(u).Sub(v), middle.Add(u).Sub(v)
}

// cut keeps the part that is no further than limit in a direction.
func (p *polygon) cut(direction Vec, limit float64) {
	for i := range p.corners[:p.count] {
		if p.corners[i].Dot(direction) > limit {
			p.cutThrough(direction, limit)
			return
		}
	}
}

func (p *polygon) cutThrough(direction Vec, limit float64) {
	whole := *p
	p.count = 0
	previous := whole.corners[whole.count-1]
	for _, corner := range whole.corners[:whole.count] {
		before := previous.Dot(direction) - limit
		now := corner.Dot(direction) - limit
		if before > 0 != (now > 0) {
			p.push(previous.Along(corner.Sub(previous), before/(before-now)))
		}
		if now <= 0 {
			p.push(corner)
		}
		previous = corner
	}
}

// push can run out of room only if rounding has made the polygon concave.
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

// reduce keeps the corners that span the most. The first is the deepest only if that is so by more than
// slack, so that a resting box keeps the same four from step to step.
func (p *polygon) reduce(slack float64) {
	first := p.best(func(c Vec) float64 { return c.X + 0.9*c.Y })
	if deepest := p.best(func(c Vec) float64 { return -c.Z }); deepest.Z < first.Z-4*slack {
		first = deepest
	}
	second := p.best(func(c Vec) float64 { return math.Abs(c.X-first.X) + math.Abs(c.Y-first.Y) })
	side := func(c Vec) float64 { return second.Sub(first).Cross(c.Sub(first)).Z }
	left := p.best(side)
	right := p.best(func(c Vec) float64 { return -side(c) })
	p.count, p.corners[0], p.corners[1] = 2, first, second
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
