package physics

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
)

// spheres drift from a cubic grid, each in a random direction at up to 3 m/s.
func spheres(n int) (s scene) {
	random := rand.New(rand.NewPCG(1, 2))
	side := int(math.Ceil(math.Cbrt(float64(n))))
	for i := range n {
		cell := mgl32.Vec3{float32(i % side), float32(i / side % side), float32(i / side / side)}
		s.things = append(s.things, thing{
			form:     formSphere,
			mass:     1,
			size:     mgl32.Vec3{1, 1, 1},
			position: cell.Mul(2.5),
			rotation: upright,
			velocity: randomDirection(random).Mul(3 * random.Float32()),
		})
	}
	return s
}

// clouds are copies of a scene of 1,000 spheres, far apart. Unlike one larger cloud, they are as crowded at any count.
func clouds(n int) (s scene) {
	for i := range n {
		for _, t := range spheres(1000).things {
			t.position[0] += float32(i) * 128
			s.things = append(s.things, t)
		}
	}
	return s
}
