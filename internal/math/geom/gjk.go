package geom

// maxGJKIterations is more than two cylinders' rims need. Polyhedra need about six.
const maxGJKIterations = 64

// axisSearch looks for the direction along which the gap between two cores is greatest.
//
// It works on their Minkowski difference, with the first shape's centre as the origin. Every direction that it tries
// gives a true gap, and it keeps the best, so even a search that rounding cuts short never overstates the distance.
type axisSearch struct {
	a, b   *Shape
	offset Vec // of the second shape's centre
	// enough is the gap beyond which any direction will do.
	enough float64
	// tolerance is how near to the greatest gap the search must come.
	tolerance float64

	normal Vec
	gap    float64
	// witness is where the first core is nearest to the second, or deepest in it. It is not set for a gap beyond enough.
	witness Vec
}

// lowest returns the point of the Minkowski difference that is least far along a unit direction.
func (q *axisSearch) lowest(direction Vec) minkowskiPoint {
	onA := q.a.coreSupport(direction)
	onB := q.b.coreSupport(direction.Neg()).Add(q.offset)
	return minkowskiPoint{at: onB.Sub(onA), onA: onA}
}

// try is lowest, and keeps the direction if it is the best so far.
func (q *axisSearch) try(direction Vec) minkowskiPoint {
	p := q.lowest(direction)
	if gap := p.at.Dot(direction); gap > q.gap {
		q.normal = direction
		q.gap = gap
	}
	return p
}

// gjk is the Gilbert-Johnson-Keerthi algorithm, from a first unit direction. It hands cores that overlap on to EPA.
func (q *axisSearch) gjk(direction Vec) {
	var s simplex
	next := q.try(direction)
	for range maxGJKIterations {
		if q.gap > q.enough {
			return
		}
		s.push(next)
		var distance float64
		direction, distance = s.reduce()
		if !(distance > q.tolerance) {
			q.penetrate(&s)
			return
		}
		next = q.try(direction)
		if distance-q.gap <= q.tolerance {
			break
		}
	}
	q.witness = s.witness()
}

// penetrate grows a simplex that touches the origin into a tetrahedron for EPA, unless the cores turn out only to touch.
func (q *axisSearch) penetrate(s *simplex) {
	if s.count < 4 {
		q.witness = s.witness()
	}
	for s.count < 4 {
		s.push(q.try(s.across()))
		if q.gap >= -2*q.tolerance {
			return
		}
	}
	curved := q.a.Kind == Cylinder || q.b.Kind == Cylinder
	if curved || !q.epaShallow(s) {
		q.epaDeep(s)
	}
}
