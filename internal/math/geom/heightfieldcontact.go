package geom

import "math"

// Buried reports whether a shape's centre is in the ground, and if so fills m with the way out through the surface above it.
// As everywhere in this file, the manifold's normal points from the shape to the field.
func (f *HeightField) Buried(shape *Shape, m *Manifold) bool {
	height, normal, inside := f.Surface(shape.Centre.X, shape.Centre.Z)
	if !inside || shape.Centre.Y >= height-CastTolerance || shape.Centre.Y < f.Floor {
		return false
	}
	*m = Manifold{
		Separation: (shape.Centre.Y-height)*normal.Y - shape.Reach(normal),
		Normal:     normal.Neg(),
		Overlap:    math.MaxFloat64,
	}
	m.add(shape.Centre, m.Separation)
	return true
}

// Touches reports whether a shape is within a gap of the ground, and fills m from the first place that it finds to be so.
func (f *HeightField) Touches(shape *Shape, gap float64, m *Manifold) bool {
	if f.Buried(shape, m) {
		return true
	}
	m.Count = 0
	apart := func(t FieldTriangle) bool {
		Collide(shape, &t.Shape, gap, m)
		return m.Count == 0
	}
	// A shape that covers thousands of cells mostly touches the one under its middle.
	under, inside := f.triangleAt(shape.Centre.X, shape.Centre.Z)
	if !inside || apart(under) {
		f.Triangles(shape, Vec{}, gap, apart)
	}
	return m.Count > 0
}

// Deepest is Touches for the place where the shape is nearest to the ground, or furthest in.
func (f *HeightField) Deepest(shape *Shape, gap float64, m *Manifold) bool {
	if f.Buried(shape, m) {
		return true
	}
	m.Count = 0
	f.Triangles(shape, Vec{}, gap, func(t FieldTriangle) bool {
		var next Manifold
		Collide(shape, &t.Shape, gap, &next)
		if f.FixInternalEdges(shape, &t, gap, &next) && (m.Count == 0 || next.Separation < m.Separation) {
			*m = next
		}
		return true
	})
	return m.Count > 0
}

// FixInternalEdges makes a shape's manifold with a lone triangle into one with the ground,
// and reports whether it has points left.
//
// A lone triangle has edges and corners that its neighbours cover, and they would trip whatever slides over them.
// Where the normal comes from one of those, only what lies over the triangle's face counts.
func (f *HeightField) FixInternalEdges(shape *Shape, t *FieldTriangle, margin float64, m *Manifold) bool {
	if m.Count == 0 || !t.Faces(shape.Centre) {
		return false
	}

	// A box's flat face leans a little on what it rests on, whereas a round shape's normal is exact.
	lean := 1e-6
	if shape.Kind == Box {
		lean = 0.05
	}
	front := t.FaceNormal()
	outward := m.Normal.Neg()
	if outward.Y > -lean && outward.Dot(front) > -lean {
		exposed, atBorder := f.isExposed(t, outward, lean)
		flush := atBorder && f.Flush > 0 && shape.Reach(front)-shape.Centre.Sub(t.Centre).Dot(front) < f.Flush
		if exposed && !flush {
			return true
		}
	}

	// The normal came from an internal edge or corner, so the manifold is made again from the face.
	m.Count = 0
	m.Normal = front.Neg()
	if shape.Kind == Box {
		m.addBoxOverTriangle(shape, &t.Shape, front, margin)
	} else if first, last, over := clipCoreToTriangle(shape, &t.Shape, front); over {
		m.addRoundEnds(shape, first, last, t.Centre, margin)
	}
	if m.Count > 0 {
		m.Separation = m.Deepest().Separation
	}
	return m.Count > 0
}

// neighbours leads from a sample to the six that share an edge with it.
var neighbours = [...]sample{{1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}, {0, -1}}

// adjoins reports whether two samples are the same or share an edge.
func (s sample) adjoins(other sample) bool {
	across := other.column - s.column
	along := other.row - s.row
	return across*across <= 1 && along*along <= 1 && across*along >= 0
}

// isExposed reports whether the triangle's foremost corner, edge or face in a direction also stands out from the ground around it,
// and whether it is a corner or an edge of the field's border.
func (f *HeightField) isExposed(t *FieldTriangle, direction Vec, lean float64) (exposed, atBorder bool) {
	first := bestFace(t.Axes.ApplyTransposed(direction)).index
	top := t.corner(first)
	second := first
	for i := range t.samples {
		way := top.Sub(t.corner(i))
		if i != first && way.Dot(direction) <= lean*way.Len() {
			if second != first {
				return true, false // All three corners are level with each other, so it is the face that is foremost.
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
