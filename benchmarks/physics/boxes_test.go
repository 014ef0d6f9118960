package physics

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
)

// stacks are of 10 unit boxes each, 3 m apart on one floor.
func stacks(n int) scene {
	side := int(math.Ceil(math.Sqrt(float64(n))))
	s := scene{gravity: gravity, things: []thing{floor(400)}}
	for i := range 10 * n {
		position := mgl32.Vec3{float32(i/10%side) * 3, float32(i%10) + 0.5, float32(i/10/side) * 3}
		s.things = append(s.things, thing{mass: 1, size: mgl32.Vec3{1, 1, 1}, position: position, rotation: upright})
	}
	return s
}

// heap drops unit boxes, each turned at random, into a bin that is narrow enough to make them one island.
func heap(n int) scene {
	const spacing = 1.8 // This is just over a box's diagonal, so that none start overlapping.
	random := rand.New(rand.NewPCG(3, 4))
	side := int(math.Ceil(0.9 * math.Cbrt(float64(n))))
	layers := n/(side*side) + 1
	s := scene{gravity: gravity, things: bin(float32(side)*spacing, float32(layers+1)*spacing)}
	middle := float32(side-1) / 2
	for i := range n {
		cell := mgl32.Vec3{float32(i%side) - middle, float32(i/side/side) + 0.5, float32(i/side%side) - middle}
		s.things = append(s.things, thing{
			mass:     1,
			size:     mgl32.Vec3{1, 1, 1},
			position: cell.Mul(spacing),
			rotation: randomRotation(random),
		})
	}
	return s
}

// bin is a floor and four walls around a square of a width. The floor ends under the walls, so that what escapes falls.
func bin(width, height float32) []thing {
	const thickness = 2
	outer := width + 2*thickness
	things := []thing{floor(outer)}
	for _, offset := range []float32{-(width + thickness) / 2, (width + thickness) / 2} {
		things = append(things,
			thing{size: mgl32.Vec3{thickness, height, outer}, position: mgl32.Vec3{offset, height / 2, 0}, rotation: upright},
			thing{size: mgl32.Vec3{width, height, thickness}, position: mgl32.Vec3{0, height / 2, offset}, rotation: upright})
	}
	return things
}

// floor is a square slab whose top is at a height of 0.
func floor(width float32) thing {
	return thing{size: mgl32.Vec3{width, 1, width}, position: mgl32.Vec3{0, -0.5, 0}, rotation: upright}
}
