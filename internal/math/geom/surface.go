package geom

import "math"

// Surface is a source of triangles in a space of its own: a mesh or a height field. It never changes, so any number of shapes share it.
//
// A shape of the kind Triangles places one. Its Centre is where the middle of the surface's bounds goes, its Half is that of
// those bounds, and its Axes are any matrix that has an inverse.
type Surface struct {
	centre, half Vec
	// It has either a tree or heights.
	tree          meshTree
	heights       []float32 // row by row
	columns, rows int

	// Source is left to whoever makes the surface, for what it was made from.
	Source any
}

// OutsideSnapshots lets snapshots share a surface.
func (*Surface) OutsideSnapshots() {}

// Placed returns the surface as a matrix and a position put it in the world.
func (s *Surface) Placed(linear *Mat, position Vec) Shape {
	return Shape{Kind: Triangles, Centre: position.Add(linear.Apply(s.centre)), Half: s.half, Axes: *linear, Surface: s}
}

// Facet is one of a surface's triangles, in the world.
type Facet struct {
	Corners Mat
	// Index is its number in the mesh. A height field has two for each cell, row by row.
	Index int32
}

// Shape returns the triangle as a shape.
func (f *Facet) Shape() Shape {
	return Shape{Kind: Triangle, Centre: f.Corners[0], Axes: Mat{1: f.Corners[1].Sub(f.Corners[0]), 2: f.Corners[2].Sub(f.Corners[0])}}
}

// normal returns the normal of the side from which the corners run counter-clockwise. It is twice as long as the area.
func (f *Facet) normal() Vec {
	return f.Corners[1].Sub(f.Corners[0]).Cross(f.Corners[2].Sub(f.Corners[0]))
}

// Covers reports whether a point lies straight over or under the triangle.
func (f *Facet) Covers(point Vec) bool {
	normal := f.normal()
	a := f.Corners[0].Sub(point)
	b := f.Corners[1].Sub(point)
	c := f.Corners[2].Sub(point)
	// The slack keeps rounding from opening a crack along an edge that two triangles share.
	slack := -1e-9 * normal.LenSqr()
	return a.Cross(b).Dot(normal) >= slack && b.Cross(c).Dot(normal) >= slack && c.Cross(a).Dot(normal) >= slack
}

// IsBeyond reports whether a point is surely further than a distance from the triangle, given a normal of that.
func (f *Facet) IsBeyond(point, normal Vec, distance float64) bool {
	height := point.Sub(f.Corners[0]).Dot(normal)
	room := distance*distance - height*height
	if room < 0 {
		return true
	}
	front := f.normal()
	for i := range f.Corners {
		outward := f.Corners[(i+1)%3].Sub(f.Corners[i]).Cross(front)
		if beyond := point.Sub(f.Corners[i]).Dot(outward); beyond > 0 && beyond*beyond > room*outward.LenSqr() {
			return true
		}
	}
	return false
}

// Height returns how far the triangle's highest corner is along a direction from a point.
func (f *Facet) Height(from, direction Vec) float64 {
	return max(f.Corners[0].Sub(from).Dot(direction), f.Corners[1].Sub(from).Dot(direction), f.Corners[2].Sub(from).Dot(direction))
}

// SideTowards returns the normal of a triangle's side that a point is on. A mesh's triangles have two sides,
// so that one which an artist has flipped works too. A height field's have only a top, and give false for a point beneath.
func (s *Shape) SideTowards(f *Facet, point Vec) (normal Vec, exists bool) {
	normal, area := f.normal().Unit()
	height := point.Sub(f.Corners[0]).Dot(normal)
	if s.IsHeightField() {
		return normal, height >= -10*CastTolerance
	}
	return normal.Scale(sign(height)), area > 0
}

// IsHeightField reports whether a shape of the kind Triangles has a height field.
func (s *Shape) IsHeightField() bool { return s.Surface.heights != nil }

// FacetsNear visits the triangles that may reach into a box which is square to the world, until visit returns false.
func (s *Shape) FacetsNear(centre, extent Vec, visit func(Facet) bool) {
	extent = extent.Add(Splat(CastTolerance))
	if s.IsHeightField() {
		field := s.heightField()
		field.facetsNear(centre, extent, visit)
		return
	}
	inverse := s.Axes.Inverse()
	s.Surface.tree.overlapping(inverse.Apply(centre.Sub(s.Centre)), inverse.extentOf(extent), func(t *meshTriangle) bool {
		return visit(s.facetOf(t))
	})
}

// FacetsAlong visits the triangles that such a box may reach as it moves, before a limit that visit may bring forward.
// It may visit one more than once.
func (s *Shape) FacetsAlong(centre, extent, velocity Vec, limit float64, visit func(Facet) (limit float64)) {
	extent = extent.Add(Splat(CastTolerance))
	if s.IsHeightField() {
		field := s.heightField()
		field.facetsAlong(centre, extent, velocity, limit, visit)
		return
	}
	inverse := s.Axes.Inverse()
	path := meshPath{origin: inverse.Apply(centre.Sub(s.Centre)), extent: inverse.extentOf(extent), velocity: inverse.Apply(velocity)}
	s.Surface.tree.along(&path, s.Half, limit, func(t *meshTriangle) float64 { return visit(s.facetOf(t)) })
}

func (s *Shape) facetOf(t *meshTriangle) Facet {
	f := Facet{Index: t.index}
	for i := range f.Corners {
		f.Corners[i] = s.Centre.Add(s.Axes.Apply(VecOf(&t.corners[i]).Sub(s.Surface.centre)))
	}
	return f
}

// Inverse returns the matrix that undoes m, or zero if there is none.
func (m *Mat) Inverse() Mat {
	rows := m.SymmetricInverse() // For any other matrix it gives the inverse's transpose.
	return Mat{{rows[0].X, rows[1].X, rows[2].X}, {rows[0].Y, rows[1].Y, rows[2].Y}, {rows[0].Z, rows[1].Z, rows[2].Z}}
}

// extentOf returns the extent of a box after the matrix has been applied to it.
func (m *Mat) extentOf(half Vec) Vec {
	return m[0].Abs().Scale(half.X).MulAdd(m[1].Abs(), half.Y).MulAdd(m[2].Abs(), half.Z)
}

// slabInterval returns the times between which a moving point is in a box about the origin. It is empty if from is above to.
func slabInterval(origin, velocity, half Vec) (from, to float64) {
	start := origin.array()
	reach := half.array()
	to = math.MaxFloat64
	for axis, speed := range velocity.array() {
		if speed != 0 {
			from = max(from, (-start[axis]-sign(speed)*reach[axis])/speed)
			to = min(to, (-start[axis]+sign(speed)*reach[axis])/speed)
		} else if math.Abs(start[axis]) > reach[axis] {
			return 1, 0
		}
	}
	return from, to
}
