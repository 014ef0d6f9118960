package nav

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The sides of a cell on which it is linked to cells that come before it. The other two follow from these.
const (
	lesserX = 2
	lesserZ = 3
)

// maxFloors is the most that a mesh which is sent may have above each other. Joining two tiles costs by its square.
const maxFloors = 128

// storedTile is the cells of a tile's window, row by row.
type storedTile struct{ Runs []storedRun }

// storedRun is a cell, and those after it that each continue the one before. Most of a level floor has one run in a row.
type storedRun struct {
	X, Z, Length uint8
	Height       float32
	Obstacle     mgl32.Vec2
	// LinkX and LinkZ are the cells that the first can step to against those axes, or -1.
	LinkX, LinkZ int32
}

// continued returns the cell that would continue a run, given its last and the index of that. It has only the links that are stored.
func (c *cell) continued(index int) cell {
	next := *c
	next.x++
	next.links = [4]int32{none, none, int32(index), none}
	if c.links[lesserZ] != none {
		next.links[lesserZ] = c.links[lesserZ] + 1
	}
	return next
}

func storeTile(cells []cell) (stored storedTile) {
	for i, c := range cells {
		c.links[lesserX^2] = none
		c.links[lesserZ^2] = none
		// Zeros of both signs are equal, but lead to other bits in an agent's height.
		if i > 0 && c == cells[i-1].continued(i-1) && math.Float32bits(c.height) == math.Float32bits(cells[i-1].height) {
			stored.Runs[len(stored.Runs)-1].Length++
			continue
		}
		stored.Runs = append(stored.Runs, storedRun{
			X:        c.x,
			Z:        c.z,
			Length:   1,
			Height:   c.height,
			Obstacle: c.obstacle.vec2(),
			LinkX:    c.links[lesserX],
			LinkZ:    c.links[lesserZ],
		})
	}
	return stored
}

// countCells returns an error unless the cells are in order and within the bake's box, which the builder relies on.
func (s *storedTile) countCells(l *layout, tile int) (count int, err error) {
	cornerX, cornerZ := l.windowCorner(tile)
	column := 0 // of the last cell so far
	floors := 0 // in that column
	for _, r := range s.Runs {
		x := int(r.X)
		z := int(r.Z)
		endX := x + int(r.Length)
		inWindow := x < endX && endX <= l.window && z < l.window
		inBox := cornerX+x >= 0 && cornerZ+z >= 0 && cornerX+endX <= l.cells[0] && cornerZ+z < l.cells[1]
		if z*l.window+x != column {
			floors = 0
		}
		floors++
		switch {
		case !inWindow || !inBox || z*l.window+x < column:
			return 0, fmt.Errorf("the %d cells from %d, %d are out of place", r.Length, x, z)
		case isTooFar(r.Height) || pointOf(r.Obstacle).isTooFar():
			return 0, errors.New("a cell's height or obstacle is NaN, or too far from the origin")
		case floors > maxFloors:
			return 0, fmt.Errorf("it has over %d floors above each other; give it a lower Size", maxFloors)
		}
		if r.Length > 1 {
			floors = 1
		}
		column = z*l.window + endX - 1
		count += int(r.Length)
	}
	return count, nil
}

// cells returns the tile's cells, if each link joins two neighbours both ways.
func (s *storedTile) cells(l *layout, tile int) ([]cell, error) {
	count, err := s.countCells(l, tile)
	if err != nil {
		return nil, err
	}
	cells := make([]cell, 0, count)
	for _, r := range s.Runs {
		c := cell{links: [4]int32{none, none, r.LinkX, r.LinkZ}, height: r.Height, obstacle: pointOf(r.Obstacle), x: r.X, z: r.Z}
		for range r.Length {
			cells = append(cells, c)
			if !joinLast(cells, lesserX) || !joinLast(cells, lesserZ) {
				return nil, fmt.Errorf("the cell at %d, %d is linked to one that is no free neighbour", c.x, c.z)
			}
			c = c.continued(len(cells) - 1)
		}
	}
	return cells, nil
}

// joinLast gives the last cell's link on one side its way back, and reports whether it could.
func joinLast(cells []cell, direction int) bool {
	last := len(cells) - 1
	link := cells[last].links[direction]
	if link == none {
		return true
	}
	if link < 0 || int(link) >= last {
		return false
	}
	other := &cells[link]
	if other.centre() != cells[last].centre().add(sideSteps[direction]) || other.links[direction^2] != none {
		return false
	}
	other.links[direction^2] = int32(last)
	return true
}
