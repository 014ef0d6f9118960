package geom

import "math"

// bedrock is how far a height field is solid beneath its lowest sample, in metres.
const bedrock = 1

// NewHeightField returns ground: a grid of heights from lowest to highest, with two triangles in each cell. It keeps the heights.
func NewHeightField(heights []float32, columns int, lowest, highest float32) *Surface {
	rows := len(heights) / columns
	return &Surface{
		centre:  Vec{Y: (float64(lowest) + float64(highest)) / 2},
		half:    Vec{float64(columns - 1), float64(highest) - float64(lowest), float64(rows - 1)}.Scale(0.5),
		heights: heights,
		columns: columns,
		rows:    rows,
	}
}

// PlacedField is Placed for a height field, which cannot turn. The step is from one sample to the next, and for a height of 1.
func (s *Surface) PlacedField(step, position Vec) Shape {
	shape := s.Placed(new(Diagonal(step)), position)
	shape.Centre.Y -= bedrock / 2.0
	shape.Half.Y += bedrock / 2.0 / step.Y
	return shape
}

// heightField is a placed height field, in the terms that its searches need. It is solid from its surface down to its floor.
type heightField struct {
	*Surface
	origin         Vec // where the first sample would be at a height of 0
	step           Vec
	middle, extent Vec // of its bounds
}

func (s *Shape) heightField() heightField {
	step := Vec{s.Axes[0].X, s.Axes[1].Y, s.Axes[2].Z}
	extent := s.Half.Mul(step)
	height := s.Centre.Y + bedrock/2.0 - s.Surface.centre.Y*step.Y
	origin := Vec{s.Centre.X - extent.X, height, s.Centre.Z - extent.Z}
	return heightField{Surface: s.Surface, origin: origin, step: step, middle: s.Centre, extent: extent}
}

func (f *heightField) point(column, row int) Vec {
	height := float64(f.heights[row*f.columns+column])
	return f.origin.Add(f.step.Mul(Vec{float64(column), height, float64(row)}))
}

// facet returns one half of a cell: that towards +X, or that towards +Z.
func (f *heightField) facet(column, row int, towardsX bool) Facet {
	index := int32(2 * (row*(f.columns-1) + column))
	least := f.point(column, row)
	greatest := f.point(column+1, row+1)
	if towardsX {
		return Facet{Corners: Mat{least, greatest, f.point(column+1, row)}, Index: index + 1}
	}
	return Facet{Corners: Mat{least, f.point(column, row+1), greatest}, Index: index}
}

// borderTolerance is how far past the border still counts as on it, in cells, so that rounding does not lose the last sample.
const borderTolerance = 1e-4

// facetAt returns the triangle over or under a place, and false outside the field.
func (f *heightField) facetAt(x, z float64) (Facet, bool) {
	u := (x - f.origin.X) / f.step.X
	v := (z - f.origin.Z) / f.step.Z
	inside := u >= -borderTolerance && u <= float64(f.columns-1)+borderTolerance &&
		v >= -borderTolerance && v <= float64(f.rows-1)+borderTolerance
	if !inside {
		return Facet{}, false
	}
	column := min(int(u), f.columns-2)
	row := min(int(v), f.rows-2)
	return f.facet(column, row, u-float64(column) > v-float64(row)), true
}

// HeightAt returns a height field's height and normal at a place, and false outside it.
func (s *Shape) HeightAt(x, z float64) (height float64, normal Vec, inside bool) {
	field := s.heightField()
	t, inside := field.facetAt(x, z)
	if !inside {
		return 0, Vec{}, false
	}
	normal, _ = t.normal().Unit()
	corner := t.Corners[0]
	drop := ((x-corner.X)*normal.X + (z-corner.Z)*normal.Z) / normal.Y
	return corner.Y - drop, normal, true
}

// Buries reports whether s is a height field with a shape's centre in its ground.
// If so it fills m with the way out through the surface above. The normal points from the shape to the ground.
func (s *Shape) Buries(shape *Shape, m *Manifold) bool {
	if !s.IsHeightField() {
		return false
	}
	height, normal, inside := s.HeightAt(shape.Centre.X, shape.Centre.Z)
	floor := s.Centre.Y - s.Half.Y*s.Axes[1].Y
	if !inside || shape.Centre.Y >= height-CastTolerance || shape.Centre.Y < floor {
		return false
	}
	*m = Manifold{
		Separation: (shape.Centre.Y-height)*normal.Y - shape.Reach(normal.Neg()),
		Normal:     normal.Neg(),
		Overlap:    math.MaxFloat64,
	}
	m.add(shape.Centre, m.Separation)
	return true
}

// facetsNear visits the triangles of each cell that reaches into a box.
func (f *heightField) facetsNear(centre, extent Vec, visit func(Facet) bool) {
	low := centre.Sub(extent).Sub(f.origin)
	high := centre.Add(extent).Sub(f.origin)
	if !low.Finite() || !high.Finite() {
		return
	}

	firstColumn, lastColumn := cellRange(low.X/f.step.X, high.X/f.step.X, f.columns)
	firstRow, lastRow := cellRange(low.Z/f.step.Z, high.Z/f.step.Z, f.rows)
	least := low.Y / f.step.Y
	most := high.Y / f.step.Y
	for row := firstRow; row <= lastRow; row++ {
		near := f.heights[row*f.columns:]
		far := f.heights[(row+1)*f.columns:]
		for column := firstColumn; column <= lastColumn; column++ {
			a := float64(near[column])
			b := float64(near[column+1])
			c := float64(far[column])
			d := float64(far[column+1])
			allBelow := a < least && b < least && c < least && d < least
			if allBelow || a > most && b > most && c > most && d > most {
				continue
			}
			if !visit(f.facet(column, row, false)) || !visit(f.facet(column, row, true)) {
				return
			}
		}
	}
}

// cellRange returns the cells along one axis that an interval reaches into. It may be empty, with last below first.
func cellRange(from, to float64, samples int) (first, last int) {
	return int(Clamp(from, 0, float64(samples))), int(math.Floor(Clamp(to, -1, float64(samples-2))))
}

// facetsAlong takes the way in short pieces, so that a long one looks only at the cells along it.
func (f *heightField) facetsAlong(centre, extent, velocity Vec, limit float64, visit func(Facet) float64) {
	from, to := slabInterval(centre.Sub(f.middle), velocity, f.extent.Add(extent).Add(Splat(1e-3)))
	pieceX := max(f.step.X, 2*extent.X) / math.Abs(velocity.X)
	pieceZ := max(f.step.Z, 2*extent.Z) / math.Abs(velocity.Z)
	piece := min(pieceX, pieceZ)
	for from <= min(to, limit) {
		end := min(from+piece, to, limit)
		half := velocity.Scale((end - from) / 2)
		f.facetsNear(centre.MulAdd(velocity, from).Add(half), extent.Add(half.Abs()), func(t Facet) bool {
			limit = visit(t)
			return true
		})
		if end >= min(to, limit) || end <= from {
			return
		}
		from = end
	}
}
