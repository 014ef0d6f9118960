package shape

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/internal/srgb"
)

// Fan is a flat face, seen from the side on which its corners go counter-clockwise.
func Fan(c srgb.Color, corners ...vec) Shape {
	var s Shape
	corners = slices.Compact(slices.Clone(corners))
	for i := 2; i < len(corners); i++ {
		if corners[i] != corners[0] {
			s = append(s, Triangle{Corners: [3]vec{corners[0], corners[i-1], corners[i]}, Color: c.Linear()})
		}
	}
	return s
}

// A Ring is a level cut through a solid: its height, half its width and half its depth. With only a height it is a point.
type Ring [3]float32

// Corners go counter-clockwise, as seen from above.
func (r Ring) Corners(sides int) []vec {
	y, halfWidth, halfDepth := r[0], r[1], r[2]
	corners := make([]vec, sides)
	n := float32(sides)
	for i := range corners {
		turns := (float32(i) + 0.5) / n
		corners[i] = vec{-Sin(turns) * halfWidth / Cos(0.5/n), y, -Cos(turns) * halfDepth / Cos(0.5/n)}
	}
	return corners
}

// Tube joins rings from the bottom up, with a flat side to the front and open ends.
func Tube(c srgb.Color, sides int, rings ...Ring) Shape {
	var s Shape
	for i := 1; i < len(rings); i++ {
		low := rings[i-1].Corners(sides)
		high := rings[i].Corners(sides)
		for j := range sides {
			next := (j + 1) % sides
			s = append(s, Fan(c, low[j], low[next], high[next], high[j])...)
		}
	}
	return s
}

// Solid is a tube with closed ends.
func Solid(c srgb.Color, sides int, rings ...Ring) Shape {
	bottom := Fan(c, rings[0].Corners(sides)...).FlipFaces()
	top := Fan(c, rings[len(rings)-1].Corners(sides)...)
	return Join(Tube(c, sides, rings...), bottom, top)
}

// Box is centred on the origin.
func Box(c srgb.Color, width, height, depth float32) Shape {
	return Solid(c, 4, Ring{-height / 2, width / 2, depth / 2}, Ring{height / 2, width / 2, depth / 2})
}

// Plate is a rectangle that faces -Z.
func Plate(c srgb.Color, width, height float32) Shape {
	x := width / 2
	y := height / 2
	return Fan(c, vec{x, -y, 0}, vec{-x, -y, 0}, vec{-x, y, 0}, vec{x, y, 0})
}

func Spike(c srgb.Color, sides int, radius, height float32) Shape {
	return Tube(c, sides, Ring{0, radius, radius}, Ring{height})
}

// Shard is a crystal that grows from the origin.
func Shard(body, tip srgb.Color, radius, height float32) Shape {
	shoulder := Ring{height * 0.65, radius, radius}
	return Join(Tube(body, 4, Ring{0, radius * 0.6, radius * 0.6}, shoulder), Tube(tip, 4, shoulder, Ring{height}))
}

// Lump is an icosahedron of radius 1, roughened.
func Lump(c srgb.Color, seed uint64) Shape {
	const (
		y      = 0.45
		radius = 0.9
	)
	corner := func(i int) vec {
		turns := float32(i%10) / 10
		return vec{radius * Sin(turns), y * float32(1-i%2*2), radius * Cos(turns)}
	}
	var s Shape
	for i := 0; i < 10; i += 2 {
		a := corner(i)
		b := corner(i + 1)
		next := corner(i + 2)
		afterNext := corner(i + 3)
		s = Join(s, Fan(c, a, b, next, vec{0, 0.92, 0}), Fan(c, b, vec{0, -0.92, 0}, afterNext, next))
	}
	return s.Jitter(seed, 0.1)
}

// Forward lays a shape down, so that its top points to -Z.
func (s Shape) Forward() Shape { return s.Rotate(-90, 0, 0) }

// Strut is an open tube between two points.
func Strut(c srgb.Color, sides int, from, to vec, fromRadius, toRadius float32) Shape {
	along := to.Sub(from)
	s := Tube(c, sides, Ring{0, fromRadius, fromRadius}, Ring{along.Len(), toRadius, toRadius})
	return s.Warp(mgl32.QuatBetweenVectors(vec{0, 1, 0}, along).Rotate).Warp(from.Add)
}

// Prism gives depth to an outline on the XY plane. That goes counter-clockwise, and all of it is in sight of its first corner.
func Prism(c srgb.Color, depth float32, outline ...vec) Shape {
	half := vec{0, 0, depth / 2}
	face := Fan(c, outline...)
	s := Join(face.Warp(half.Add), face.FlipFaces().At(0, 0, -depth/2))
	for i, from := range outline {
		to := outline[(i+1)%len(outline)]
		s = append(s, Fan(c, from.Sub(half), to.Sub(half), to.Add(half), from.Add(half))...)
	}
	return s
}

// Blade is sharp along a counter-clockwise outline on the XY plane, and thickest at its hub.
func Blade(c srgb.Color, thickness float32, hub vec, outline ...vec) Shape {
	hub[2] = thickness / 2
	face := Fan(c, slices.Concat([]vec{hub}, outline, outline[:1])...)
	return Join(face, face.Scale(1, 1, -1).FlipFaces())
}

// Hoop is a ring of wire about the Y axis.
func Hoop(c srgb.Color, sides int, radius, wire float32) Shape {
	at := func(y, r float32) Ring { return Ring{y, r, r} }
	return Tube(c, sides, at(-wire, radius), at(0, radius+wire), at(wire, radius), at(0, radius-wire), at(-wire, radius))
}
