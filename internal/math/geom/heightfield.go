package geom

import "math"

// HeightField is ground: a grid of heights, with two triangles in each cell. It is solid from its surface down to its Floor.
type HeightField struct {
	Heights       []float32 // row by row
	Columns, Rows int
	Origin        Vec // where the first sample would be at a height of 0
	Step          Vec // from one sample to the next, and for a height of 1
	Floor, Top    float64
	// Flush, if above 0, is how far below the surface a shape must reach to meet the edge of the border.
	// Other ground may adjoin it there, and what slides in from that must not trip.
	Flush float64
}

// sample is a place in a HeightField's grid.
type sample struct{ column, row int }

// FieldTriangle is one of a HeightField's triangles.
type FieldTriangle struct {
	Shape
	samples [3]sample
}

// Bounds returns the box around the field, as a shape of the kind Ground.
func (f *HeightField) Bounds() Shape {
	half := Vec{f.Step.X * float64(f.Columns-1), f.Top - f.Floor, f.Step.Z * float64(f.Rows-1)}.Scale(0.5)
	return Shape{Kind: Ground, Centre: Vec{f.Origin.X, f.Floor, f.Origin.Z}.Add(half), Half: half, Axes: Identity}
}

func (f *HeightField) point(s sample) Vec {
	height := float64(f.Heights[s.row*f.Columns+s.column])
	return f.Origin.Add(f.Step.Mul(Vec{float64(s.column), height, float64(s.row)}))
}

// triangle returns one half of a cell: that towards +X, or that towards +Z.
func (f *HeightField) triangle(column, row int, towardsX bool) (t FieldTriangle) {
	t.samples = [3]sample{{column, row}, {column, row + 1}, {column + 1, row + 1}}
	if towardsX {
		t.samples[1] = sample{column + 1, row + 1}
		t.samples[2] = sample{column + 1, row}
	}
	t.Kind = Triangle
	t.Centre = f.point(t.samples[0])
	t.Axes[1] = f.point(t.samples[1]).Sub(t.Centre)
	t.Axes[2] = f.point(t.samples[2]).Sub(t.Centre)
	return t
}

// borderTolerance is how far past the border still counts as on it, in cells, so that rounding does not lose the last sample.
const borderTolerance = 1e-4

// triangleAt returns the triangle over or under a place, and false outside the field.
func (f *HeightField) triangleAt(x, z float64) (FieldTriangle, bool) {
	u := (x - f.Origin.X) / f.Step.X
	v := (z - f.Origin.Z) / f.Step.Z
	inside := u >= -borderTolerance && u <= float64(f.Columns-1)+borderTolerance &&
		v >= -borderTolerance && v <= float64(f.Rows-1)+borderTolerance
	if !inside {
		return FieldTriangle{}, false
	}
	column := min(int(u), f.Columns-2)
	row := min(int(v), f.Rows-2)
	return f.triangle(column, row, u-float64(column) > v-float64(row)), true
}

// Surface returns the height and the normal at a place, and false outside the field.
func (f *HeightField) Surface(x, z float64) (height float64, normal Vec, inside bool) {
	t, inside := f.triangleAt(x, z)
	if !inside {
		return 0, Vec{}, false
	}
	normal = t.FaceNormal()
	drop := ((x-t.Centre.X)*normal.X + (z-t.Centre.Z)*normal.Z) / normal.Y
	return t.Centre.Y - drop, normal, true
}

// Triangles visits the triangles near a moving shape, until visit returns false.
// Those are the triangles of each cell that reaches into the shape's swept box, widened by a gap.
func (f *HeightField) Triangles(shape *Shape, motion Vec, gap float64, visit func(FieldTriangle) bool) {
	middle := shape.Centre.MulAdd(motion, 0.5)
	extent := shape.Extent().MulAdd(motion.Abs(), 0.5).Add(Splat(gap + CastTolerance))
	low := middle.Sub(extent).Sub(f.Origin)
	high := middle.Add(extent).Sub(f.Origin)
	if !low.Finite() || !high.Finite() {
		return
	}

	firstColumn, lastColumn := cellRange(low.X/f.Step.X, high.X/f.Step.X, f.Columns)
	firstRow, lastRow := cellRange(low.Z/f.Step.Z, high.Z/f.Step.Z, f.Rows)
	least := low.Y / f.Step.Y
	most := high.Y / f.Step.Y
	for row := firstRow; row <= lastRow; row++ {
		near := f.Heights[row*f.Columns:]
		far := f.Heights[(row+1)*f.Columns:]
		for column := firstColumn; column <= lastColumn; column++ {
			a := float64(near[column])
			b := float64(near[column+1])
			c := float64(far[column])
			d := float64(far[column+1])
			allBelow := a < least && b < least && c < least && d < least
			if allBelow || a > most && b > most && c > most && d > most {
				continue
			}
			if !visit(f.triangle(column, row, false)) || !visit(f.triangle(column, row, true)) {
				return
			}
		}
	}
}

// cellRange returns the cells along one axis that an interval reaches into. It may be empty, with last below first.
func cellRange(from, to float64, samples int) (first, last int) {
	return int(Clamp(from, 0, float64(samples))), int(math.Floor(Clamp(to, -1, float64(samples-2))))
}

// Faces reports whether a point is not behind the triangle.
func (t *FieldTriangle) Faces(point Vec) bool {
	return point.Sub(t.Centre).Dot(t.FaceNormal()) >= -10*CastTolerance
}
