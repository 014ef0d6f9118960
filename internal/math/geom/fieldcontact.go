package geom

import "math"

// Buried reports whether a shape's centre is in the ground, and if so fills m with the way out through the surface above it.
// Like the others here, m has the shape first and the field second.
func (f *Field) Buried(shape *Shape, m *Manifold) bool {
	height, normal, inside := f.Surface(shape.Centre.X, shape.Centre.Z)
	if !inside || shape.Centre.Y >= height-Arrived || shape.Centre.Y < f.Floor {
		return false
	}
	*m = Manifold{Separation: (shape.Centre.Y-height)*normal.Y - shape.Reach(normal), Normal: normal.Neg(), Overlap: math.MaxFloat64}
	m.add(shape.Centre, m.Separation)
	return true
}

// Touches reports whether a shape is within a gap of the ground, and fills m from the first place that it finds to be so.
func (f *Field) Touches(shape *Shape, gap float64, m *Manifold) bool {
	if f.Buried(shape, m) {
		return true
	}
	m.Count = 0
	apart := func(t Facet) bool {
		Collide(shape, &t.Shape, gap, m)
		return m.Count == 0
	}
	// A shape that covers thousands of cells mostly touches the one under its middle.
	if t, inside := f.facetAt(shape.Centre.X, shape.Centre.Z); !inside || apart(t) {
		f.Facets(shape, Vec{}, gap, apart)
	}
	return m.Count > 0
}

// Deepest is Touches for the place where the shape is nearest to the ground, or furthest in.
func (f *Field) Deepest(shape *Shape, gap float64, m *Manifold) bool {
	if f.Buried(shape, m) {
		return true
	}
	m.Count = 0
	f.Facets(shape, Vec{}, gap, func(t Facet) bool {
		var next Manifold
		Collide(shape, &t.Shape, gap, &next)
		if f.Smooth(shape, &t, gap, &next) && (m.Count == 0 || next.Separation < m.Separation) {
			*m = next
		}
		return true
	})
	return m.Count > 0
}

// Smooth makes a shape's manifold with a lone facet into one with the ground, and reports whether it has points left.
//
// A lone triangle has edges and corners that its neighbours cover, and they would trip whatever slides over them.
// Where the normal comes from one of those, only what lies over the triangle's face counts.
func (f *Field) Smooth(shape *Shape, t *Facet, margin float64, m *Manifold) bool {
	if m.Count == 0 || !t.Faces(shape.Centre) {
		return false
	}
	// A box's flat face leans a little on what it rests on, where a round shape's normal is exact.
	lean := 1e-6
	front := t.Front()
	if shape.Kind == Box {
		lean = 0.05
	}
	if outward := m.Normal.Neg(); outward.Y > -lean && outward.Dot(front) > -lean {
		exposed, atBorder := f.exposes(t, outward, lean)
		if exposed && !(atBorder && f.Flush > 0 && shape.Reach(front)-shape.Centre.Sub(t.Centre).Dot(front) < f.Flush) {
			return true
		}
	}
	m.Count = 0
	m.Normal = front.Neg()
	if shape.Kind == Box {
		m.addBoxOverTriangle(shape, &t.Shape, front, margin)
	} else if first, last, over := overTriangle(shape, &t.Shape, front); over {
		m.addRoundEnds(shape, first, last, t.Centre, margin)
	}
	if m.Count > 0 {
		m.Separation = m.Deepest().Separation
	}
	return m.Count > 0
}

var neighbours = [...]sample{{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}}

func (s sample) adjoins(other sample) bool {
	across := other.column - s.column
	along := other.row - s.row
	return across*across <= 1 && along*along <= 1 && across*along >= 0
}

// exposes reports whether the facet's foremost corner, edge or face in a direction also stands out from the ground around it,
// and whether it is a corner or an edge of the field's border.
func (f *Field) exposes(t *Facet, direction Vec, lean float64) (exposed, atBorder bool) {
	first := bestFace(t.Axes.Undo(direction)).index
	top := t.corner(first)
	second := first
	for i := range t.samples {
		if way := top.Sub(t.corner(i)); i != first && way.Dot(direction) <= lean*way.Len() {
			if second != first {
				return true, false
			}
			second = i
		}
	}
	for _, offset := range neighbours {
		next := sample{t.samples[first].column + offset.column, t.samples[first].row + offset.row}
		if !next.adjoins(t.samples[second]) {
			continue
		}
		if uint(next.column) >= uint(f.Columns) || uint(next.row) >= uint(f.Rows) {
			atBorder = true
			continue
		}
		if way := f.point(next).Sub(top); way.Dot(direction) > lean*way.Len() {
			return false, atBorder
		}
	}
	return true, atBorder
}
