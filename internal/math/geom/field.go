package geom

import "math"

// Field is ground: a grid of heights, with two triangles in each cell. It is solid from its surface down to its Floor.
type Field struct {
	Heights       []float32 // row by row
	Columns, Rows int
	Origin        Vec // where the first sample would be at a height of 0
	Step          Vec // from one sample to the next, and for a height of 1
	Floor, Top    float64
	// Flush, if above 0, is how far below the surface a shape must reach to meet the edge of the border.
	// Other ground may adjoin it there, and what slides in from that must not trip.
	Flush float64
}

// sample is a place in a Field's grid.
type sample struct{ column, row int }

// Facet is one of a Field's triangles.
type Facet struct {
	Shape
	samples [3]sample
}

// Bounds returns the box around the field, as a shape of the kind Ground.
func (f *Field) Bounds() Shape {
	half := Vec{f.Step.X * float64(f.Columns-1), f.Top - f.Floor, f.Step.Z * float64(f.Rows-1)}.Scale(0.5)
	return Shape{Kind: Ground, Centre: Vec{f.Origin.X, f.Floor, f.Origin.Z}.Add(half), Half: half, Axes: Identity}
}

func (f *Field) point(s sample) Vec {
	return f.Origin.Add(f.Step.Mul(Vec{float64(s.column), float64(f.Heights[s.row*f.Columns+s.column]), float64(s.row)}))
}

// facet returns one half of a cell: that towards +X, or that towards +Z.
func (f *Field) facet(column, row int, towardsX bool) (t Facet) {
	t.samples = [3]sample{{column, row}, {column, row + 1}, {column + 1, row + 1}}
	if towardsX {
		t.samples[1], t.samples[2] = t.samples[2], sample{column + 1, row}
	}
	t.Kind, t.Centre = Triangle, f.point(t.samples[0])
	t.Axes[1], t.Axes[2] = f.point(t.samples[1]).Sub(t.Centre), f.point(t.samples[2]).Sub(t.Centre)
	return t
}

// rim is how far past the border still counts as on it, in cells, so that rounding does not lose the last sample.
const rim = 1e-4

func (f *Field) facetAt(x, z float64) (Facet, bool) {
	u, v := (x-f.Origin.X)/f.Step.X, (z-f.Origin.Z)/f.Step.Z
	if !(u >= -rim && v >= -rim && u <= float64(f.Columns-1)+rim && v <= float64(f.Rows-1)+rim) {
		return Facet{}, false
	}
	column := min(int(u), f.Columns-2)
	row := min(int(v), f.Rows-2)
	return f.facet(column, row, u-float64(column) > v-float64(row)), true
}

// Surface returns the height and the normal at a place, and false outside the field.
func (f *Field) Surface(x, z float64) (height float64, normal Vec, inside bool) {
	t, inside := f.facetAt(x, z)
	if !inside {
		return 0, Vec{}, false
	}
	normal = t.Front()
	return t.Centre.Y - ((x-t.Centre.X)*normal.X+(z-t.Centre.Z)*normal.Z)/normal.Y, normal, true
}

// Facets visits the triangles of the cells that reach into the box which holds a shape all along a motion, and a gap
// around it, until visit returns false.
func (f *Field) Facets(shape *Shape, motion Vec, gap float64, visit func(Facet) bool) {
	middle := shape.Centre.Along(motion, 0.5)
	extent := shape.Extent().Along(motion.Abs(), 0.5).Add(Splat(gap + Arrived))
	low := middle.Sub(extent).Sub(f.Origin)
	high := middle.Add(extent).Sub(f.Origin)
	if !low.Finite() || !high.Finite() {
		return
	}
	firstColumn, lastColumn := cells(low.X/f.Step.X, high.X/f.Step.X, f.Columns)
	firstRow, lastRow := cells(low.Z/f.Step.Z, high.Z/f.Step.Z, f.Rows)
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
			if a < least && b < least && c < least && d < least || a > most && b > most && c > most && d > most {
				continue
			}
			if !visit(f.facet(column, row, false)) || !visit(f.facet(column, row, true)) {
				return
			}
		}
	}
}

func cells(from, to float64, samples int) (first, last int) {
	return int(Clamp(from, 0, float64(samples))), int(math.Floor(Clamp(to, -1, float64(samples-2))))
}

// Faces reports whether a point is not behind the facet.
func (t *Facet) Faces(point Vec) bool { return point.Sub(t.Centre).Dot(t.Front()) >= -10*Arrived }
