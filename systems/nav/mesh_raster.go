package nav

import (
	"cmp"
	"math"
	"slices"

	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/values/grow"
)

// graze, in cells, is how far a triangle must reach into a column to count there.
// So one that ends on a column's border does not spill over it by rounding.
const graze = 1e-4

// heightfield is the scenery in and about one tile, cut into columns. Its X and Z are in cells, from the window's corner.
type heightfield struct {
	*layout
	corner    geom.Vec // of the window, in the world
	from, to  [2]int   // the window's columns and rows that are within the bake's box
	triangles []triangle
	fragments []fragment // The index 0 stands for none.
	columns   []int32    // the latest fragment of each
	// These are the heights of a triangle in each column of the row at hand.
	lows, highs []float64
	faces       []geom.Mat
}

// triangle is what the bake keeps of a triangle once it has been cut up.
type triangle struct {
	corners  [3]point
	slope    point // how far it rises over one cell along each axis, if it is walkable
	walkable bool
}

// nearestIn returns about the nearest point to p of the triangle's part in a square, seen from above.
func (t *triangle) nearestIn(square rectangle, p point) point {
	nearest := p.onConvex(t.corners[:])
	if inSquare := square.clamp(nearest); inSquare != nearest {
		return inSquare.onConvex(t.corners[:])
	}
	return nearest
}

// fragment is the part of a triangle that is in one column. That of a solid reaches down to the solid's underside.
type fragment struct {
	bottom float32
	// top is the height at the column's centre if the triangle is walkable, and otherwise the highest.
	top      float32
	triangle int32
	previous int32
}

// rasterize fills the heightfield for a tile.
func (f *heightfield) rasterize(tile int, shapes []*geom.Shape) {
	x, z := f.windowCorner(tile)
	size := float64(f.CellSize)
	f.corner = geom.Vec{X: float64(f.origin.x) + float64(x)*size, Z: float64(f.origin.z) + float64(z)*size}
	f.from = [2]int{max(-x, 0), max(-z, 0)}
	f.to = [2]int{min(f.cells[0]-x, f.window), min(f.cells[1]-z, f.window)}
	f.triangles = f.triangles[:0]
	f.fragments = append(f.fragments[:0], fragment{})
	f.columns = grow.ToLen(f.columns, f.window*f.window)
	f.lows = grow.ToLen(f.lows, f.window)
	f.highs = grow.ToLen(f.highs, f.window)
	clear(f.columns)

	half := float64(f.window) * size / 2
	extent := geom.Vec{X: half, Y: float64(f.top-f.bottom)/2 + float64(f.AgentHeight), Z: half}
	centre := f.corner.Add(geom.Vec{X: half, Y: float64(f.top+f.bottom) / 2, Z: half})
	for _, shape := range shapes {
		if shape.Kind != geom.Triangles {
			f.addSolid(shape)
			continue
		}
		first := len(f.fragments)
		shape.FacetsNear(centre, extent, func(facet geom.Facet) bool {
			f.addTriangle(&facet.Corners, math.MaxInt32, true)
			return true
		})
		if shape.IsHeightField() {
			for i := first; i < len(f.fragments); i++ {
				f.fragments[i].bottom = -math.MaxFloat32 // All that is beneath a terrain is buried.
			}
		}
	}
}

// addSolid adds a convex shape. Its underside goes first, so that the faces above can reach down to it.
func (f *heightfield) addSolid(shape *geom.Shape) {
	f.faces = f.faces[:0]
	shape.Tessellate(func(corners geom.Mat) { f.faces = append(f.faces, corners) })
	first := int32(len(f.fragments))
	for _, upper := range [...]bool{false, true} {
		for i := range f.faces {
			c := &f.faces[i]
			normal := c[1].Sub(c[0]).Cross(c[2].Sub(c[0]))
			facesUp := normal.Y*normal.Dot(c[0].Sub(shape.Centre)) >= 0
			if facesUp == upper {
				f.addTriangle(c, first, upper)
			}
		}
	}
}

// addTriangle cuts a triangle into fragments. The fragments from firstOfSolid on are of the same solid.
func (f *heightfield) addTriangle(world *geom.Mat, firstOfSolid int32, mayBeFloor bool) {
	var corners geom.Mat
	var t triangle
	perMetre := 1 / float64(f.CellSize)
	for i, c := range world {
		corners[i] = geom.Vec{X: (c.X - f.corner.X) * perMetre, Y: c.Y, Z: (c.Z - f.corner.Z) * perMetre}
		t.corners[i] = point{float32(corners[i].X), float32(corners[i].Z)}
	}
	slices.SortFunc(corners[:], func(a, b geom.Vec) int { return cmp.Compare(a.Z, b.Z) })
	firstRow, endRow := f.covered(corners[0].Z, corners[2].Z, 1)
	normal := world[1].Sub(world[0]).Cross(world[2].Sub(world[0]))
	if firstRow >= endRow || normal.LenSqr() == 0 {
		return
	}
	var slope geom.Vec
	t.walkable = mayBeFloor && math.Abs(normal.Y) >= f.levelCosine*normal.Len()
	if t.walkable {
		slope = normal.Scale(-float64(f.CellSize) / normal.Y)
		t.slope = point{float32(slope.X), float32(slope.Z)}
	}
	index := int32(len(f.triangles))
	f.triangles = append(f.triangles, t)

	var memory [6]geom.Vec
	for row := firstRow; row < endRow; row++ {
		from, to := f.measureRow(clipToRow(memory[:0], &corners, float64(row)))
		rowHeight := corners[0].Y + (float64(row)+0.5-corners[0].Z)*slope.Z + (0.5-corners[0].X)*slope.X
		for x := from; x < to; x++ {
			column := &f.columns[row*f.window+x]
			piece := fragment{bottom: float32(f.lows[x]), top: float32(f.highs[x]), triangle: index, previous: *column}
			if t.walkable {
				piece.top = float32(geom.Clamp(rowHeight+float64(x)*slope.X, f.lows[x], f.highs[x]))
			}
			if *column >= firstOfSolid && f.fragments[*column].bottom < piece.bottom {
				piece.bottom = f.fragments[*column].bottom
			}
			*column = int32(len(f.fragments))
			f.fragments = append(f.fragments, piece)
		}
	}
}

// covered returns the columns or the rows that an interval reaches into. One with no length still has one.
func (f *heightfield) covered(low, high float64, axis int) (from, to int) {
	limit := float64(f.window + 1)
	from = int(geom.Clamp(low+graze, -1, limit)+1) - 1
	to = max(int(geom.Clamp(high-graze, -1, limit)+1), from+1)
	return max(from, f.from[axis]), min(to, f.to[axis])
}

// clipToRow appends the corners of the part of a triangle that is in a row.
func clipToRow(into []geom.Vec, corners *geom.Mat, row float64) []geom.Vec {
	low := row - graze
	high := row + 1 + graze
	a := corners[2]
	for _, b := range corners {
		entry := geom.Clamp(a.Z, low, high)
		exit := geom.Clamp(b.Z, low, high)
		switch {
		case entry == a.Z && exit == b.Z:
			into = append(into, b)
		case entry != exit:
			perZ := b.Sub(a).Scale(1 / (b.Z - a.Z))
			if entry != a.Z {
				into = append(into, a.MulAdd(perZ, entry-a.Z))
			}
			into = append(into, a.MulAdd(perZ, exit-a.Z))
		}
		a = b
	}
	return into
}

// measureRow sets the lows and the highs of the columns that a convex polygon covers, and returns those columns.
// In each column the extremes lie on the polygon's edges.
func (f *heightfield) measureRow(polygon []geom.Vec) (from, to int) {
	if len(polygon) == 0 {
		return 0, 0
	}
	low := polygon[0]
	high := polygon[0]
	for _, p := range polygon[1:] {
		low = low.Least(p)
		high = high.Greatest(p)
	}
	from, to = f.covered(low.X, high.X, 0)
	exact := to-from == 1 && high.X-low.X <= 1 || low.Y == high.Y
	if !exact {
		low.Y, high.Y = high.Y, low.Y
	}
	for x := from; x < to; x++ {
		f.lows[x] = low.Y
		f.highs[x] = high.Y
	}
	if !exact {
		a := polygon[len(polygon)-1]
		for _, b := range polygon {
			f.measureEdge(a, b)
			a = b
		}
	}
	return from, to
}

// measureEdge widens the lows and the highs to take in an edge.
func (f *heightfield) measureEdge(a, b geom.Vec) {
	if b.X < a.X {
		a, b = b, a
	}
	from, to := f.covered(a.X, b.X, 0)
	if from >= to {
		return
	}
	rise := 0.0
	if b.X > a.X {
		rise = (b.Y - a.Y) / (b.X - a.X)
	}
	entry := a.Y + rise*(geom.Clamp(float64(from), a.X, b.X)-a.X)
	for x := from; x < to; x++ {
		exit := b.Y
		if end := float64(x + 1); end < b.X {
			exit = a.Y + rise*(geom.Clamp(end, a.X, b.X)-a.X)
		}
		low, high := entry, exit
		if high < low {
			low, high = high, low
		}
		if low < f.lows[x] {
			f.lows[x] = low
		}
		if high > f.highs[x] {
			f.highs[x] = high
		}
		entry = exit
	}
}
