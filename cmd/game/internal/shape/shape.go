// Package shape builds flat-shaded solids out of coloured triangles.
package shape

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/internal/srgb"
)

type vec = mgl32.Vec3

// A Triangle's corners go counter-clockwise, and its colour is linear.
type Triangle struct {
	Corners [3]vec
	Color   vec
	// Glows says that it gives off its colour, whatever the light.
	Glows bool
}

// A Shape's methods return a changed copy.
type Shape []Triangle

func Join(shapes ...Shape) Shape { return slices.Concat(shapes...) }

func (s Shape) Warp(move func(vec) vec) Shape {
	s = slices.Clone(s)
	for i := range s {
		for j, corner := range s[i].Corners {
			s[i].Corners[j] = move(corner)
		}
	}
	return s
}

func (s Shape) At(x, y, z float32) Shape { return s.Warp(vec{x, y, z}.Add) }

func (s Shape) Rotate(pitch, yaw, roll float32) Shape {
	return s.Warp(Rotation(vec{pitch, yaw, roll}).Rotate)
}

func (s Shape) Scale(x, y, z float32) Shape {
	return s.Warp(func(p vec) vec { return vec{p[0] * x, p[1] * y, p[2] * z} })
}

func (s Shape) FlipFaces() Shape {
	s = slices.Clone(s)
	for i := range s {
		slices.Reverse(s[i].Corners[:])
	}
	return s
}

func (s Shape) Mirror() Shape   { return s.Scale(-1, 1, 1).FlipFaces() }
func (s Shape) Pair() Shape     { return Join(s, s.Mirror()) }
func (s Shape) TwoSided() Shape { return Join(s, s.FlipFaces()) }

// Jitter moves each corner by up to amount along each axis. Corners that meet stay together.
func (s Shape) Jitter(seed uint64, amount float32) Shape {
	random := rand.New(rand.NewPCG(seed, 1))
	moved := map[vec]vec{}
	return s.Warp(func(p vec) vec {
		if _, seen := moved[p]; !seen {
			moved[p] = p.Add(vec{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(2 * amount))
		}
		return moved[p]
	})
}

// Sunlit blends faces towards a colour as they turn upwards, which shows their form even in shadow.
func (s Shape) Sunlit(top srgb.Color) Shape {
	s = slices.Clone(s)
	for i, t := range s {
		a, b, c := t.Corners[0], t.Corners[1], t.Corners[2]
		normal := b.Sub(a).Cross(c.Sub(a)).Normalize()
		up := max(normal[1], 0)
		s[i].Color = Lerp(t.Color, top.Linear(), up*up)
	}
	return s
}

// WithoutSlivers drops the triangles that a Warp has left with no area.
func (s Shape) WithoutSlivers() Shape {
	return slices.DeleteFunc(slices.Clone(s), func(t Triangle) bool {
		a, b, c := t.Corners[0], t.Corners[1], t.Corners[2]
		return b.Sub(a).Cross(c.Sub(a)).Len() < 1e-8
	})
}

// Glowing has the shape give off its colours.
func (s Shape) Glowing() Shape {
	s = slices.Clone(s)
	for i := range s {
		s[i].Glows = true
	}
	return s
}

func Lerp(a, b vec, share float32) vec { return a.Add(b.Sub(a).Mul(share)) }

// Rotation rolls about Z, pitches about X and then yaws about Y, in degrees.
func Rotation(angles vec) mgl32.Quat {
	r := angles.Mul(math.Pi / 180)
	pitch := mgl32.QuatRotate(r[0], vec{1, 0, 0})
	yaw := mgl32.QuatRotate(r[1], vec{0, 1, 0})
	roll := mgl32.QuatRotate(r[2], vec{0, 0, 1})
	return yaw.Mul(pitch).Mul(roll)
}

// Sin and Cos take their angle in whole turns, which suits a phase that runs from 0 to 1.
func Sin(turns float32) float32 { return float32(math.Sin(2 * math.Pi * float64(turns))) }
func Cos(turns float32) float32 { return Sin(turns + 0.25) }
