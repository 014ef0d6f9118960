package flock

import (
	"slices"

	"github.com/facet/facet/systems/transform"
)

type boid struct{ x, z, vx, vz float32 }

// grid holds the boids sorted by cell, row after row, so three neighbouring cells are one slice.
type grid struct {
	reach float32
	side  int
	// Cell i holds boids[bounds[i]:bounds[i+1]].
	bounds []int32
	boids  []boid
}

// OutsideSnapshots keeps the grid out of snapshots and hashes: it is built again each frame.
func (*grid) OutsideSnapshots() {}

// newGrid has a border of empty cells, so that every boid's cell has eight neighbours.
func newGrid(reach float32) grid {
	side := int(2*reach/sight) + 3
	return grid{reach: reach, side: side, bounds: make([]int32, side*side+2)}
}

// cell puts a boid that has strayed from the field in the nearest cell.
func (g *grid) cell(x, z float32) int {
	column := int((x + g.reach) / sight)
	row := int((z + g.reach) / sight)
	return (1+min(max(row, 0), g.side-3))*g.side + 1 + min(max(column, 0), g.side-3)
}

// The next four methods are the steps of a counting sort. Cell i is counted in bounds[i+2], so the prefix sum leaves
// its start in bounds[i+1]. Filling moves that on to its end, which is where cell i+1 starts.

func (g *grid) clear() { clear(g.bounds) }

func (g *grid) count(positions []transform.Position) {
	for i := range positions {
		g.bounds[g.cell(positions[i][0], positions[i][2])+2]++
	}
}

func (g *grid) prefixSum() {
	var total int32
	for i, count := range g.bounds {
		total += count
		g.bounds[i] = total
	}
	g.boids = slices.Grow(g.boids[:0], int(total))[:total]
}

func (g *grid) fill(positions []transform.Position, velocities []transform.Velocity) {
	for i := range positions {
		p := &positions[i]
		v := &velocities[i]
		next := &g.bounds[g.cell(p[0], p[2])+1]
		g.boids[*next] = boid{p[0], p[2], v[0], v[2]}
		*next++
	}
}

// around returns the boids of the nine cells around a point.
func (g *grid) around(x, z float32) (rows [3][]boid) {
	first := g.cell(x, z) - g.side - 1
	for i := range rows {
		left := first + i*g.side
		rows[i] = g.boids[g.bounds[left]:g.bounds[left+3]]
	}
	return rows
}
