package main

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// fan is a flat face, seen from the side on which its corners go counter-clockwise.
func fan(c rgb, corners ...vec) shape {
	var s shape
	corners = slices.Compact(slices.Clone(corners))
	for i := 2; i < len(corners); i++ {
		if corners[i] != corners[0] {
			s = append(s, triangle{[3]vec{corners[0], corners[i-1], corners[i]}, c.linear()})
		}
	}
	return s
}

// A ring is a level cut through a solid. With no size it is a point.
type ring struct{ y, halfWidth, halfDepth float32 }

func (r ring) corners(sides int) []vec {
	corners := make([]vec, sides)
	n := float32(sides)
	for i := range corners {
		turns := (float32(i) + 0.5) / n
		corners[i] = vec{-sin(turns) * r.halfWidth / cos(0.5/n), r.y, -cos(turns) * r.halfDepth / cos(0.5/n)}
	}
	return corners
}

// tube joins rings from the bottom up, with a flat side to the front and open ends.
func tube(c rgb, sides int, rings ...ring) shape {
	var s shape
	for i := 1; i < len(rings); i++ {
		low := rings[i-1].corners(sides)
		high := rings[i].corners(sides)
		for j := range sides {
			next := (j + 1) % sides
			s = append(s, fan(c, low[j], low[next], high[next], high[j])...)
		}
	}
	return s
}

// solid is a tube with closed ends.
func solid(c rgb, sides int, rings ...ring) shape {
	bottom := fan(c, rings[0].corners(sides)...).flipFaces()
	top := fan(c, rings[len(rings)-1].corners(sides)...)
	return join(tube(c, sides, rings...), bottom, top)
}

// box is centred on the origin.
func box(c rgb, width, height, depth float32) shape {
	return solid(c, 4, ring{-height / 2, width / 2, depth / 2}, ring{height / 2, width / 2, depth / 2})
}

// plate is a rectangle that faces -Z.
func plate(c rgb, width, height float32) shape {
	x := width / 2
	y := height / 2
	return fan(c, vec{x, -y, 0}, vec{-x, -y, 0}, vec{-x, y, 0}, vec{x, y, 0})
}

func spike(c rgb, sides int, radius, height float32) shape {
	return tube(c, sides, ring{0, radius, radius}, ring{y: height})
}

// shard is a crystal that grows from the origin.
func shard(body, tip rgb, radius, height float32) shape {
	shoulder := ring{height * 0.65, radius, radius}
	return join(tube(body, 4, ring{0, radius * 0.6, radius * 0.6}, shoulder), tube(tip, 4, shoulder, ring{y: height}))
}

// lump is an icosahedron of radius 1, roughened.
func lump(c rgb, seed uint64) shape {
	const (
		y      = 0.45
		radius = 0.9
	)
	corner := func(i int) vec {
		turns := float32(i%10) / 10
		return vec{radius * sin(turns), y * float32(1-i%2*2), radius * cos(turns)}
	}
	var s shape
	for i := 0; i < 10; i += 2 {
		a := corner(i)
		b := corner(i + 1)
		next := corner(i + 2)
		afterNext := corner(i + 3)
		s = join(s, fan(c, a, b, next, vec{0, 0.92, 0}), fan(c, b, vec{0, -0.92, 0}, afterNext, next))
	}
	return s.jitter(seed, 0.1)
}

// forward lays a shape down, so that its top points to -Z.
func (s shape) forward() shape { return s.rotate(-90, 0, 0) }

// strut is an open tube between two points.
func strut(c rgb, sides int, from, to vec, fromRadius, toRadius float32) shape {
	along := to.Sub(from)
	s := tube(c, sides, ring{0, fromRadius, fromRadius}, ring{along.Len(), toRadius, toRadius})
	return s.warp(mgl32.QuatBetweenVectors(vec{0, 1, 0}, along).Rotate).warp(from.Add)
}
