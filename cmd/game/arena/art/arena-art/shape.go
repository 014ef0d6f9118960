package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

type vec = mgl32.Vec3

// A triangle's corners go counter-clockwise, and its colour is linear.
type triangle struct {
	corners [3]vec
	color   vec
}

// A shape's methods return a changed copy.
type shape []triangle

func join(shapes ...shape) shape { return slices.Concat(shapes...) }

func (s shape) warp(move func(vec) vec) shape {
	s = slices.Clone(s)
	for i := range s {
		for j, corner := range s[i].corners {
			s[i].corners[j] = move(corner)
		}
	}
	return s
}

func (s shape) at(x, y, z float32) shape { return s.warp(vec{x, y, z}.Add) }

func (s shape) rotate(pitch, yaw, roll float32) shape {
	return s.warp(rotation(vec{pitch, yaw, roll}).Rotate)
}

func (s shape) scale(x, y, z float32) shape {
	return s.warp(func(p vec) vec { return vec{p[0] * x, p[1] * y, p[2] * z} })
}

func (s shape) flipFaces() shape {
	s = slices.Clone(s)
	for i := range s {
		slices.Reverse(s[i].corners[:])
	}
	return s
}

func (s shape) mirror() shape   { return s.scale(-1, 1, 1).flipFaces() }
func (s shape) pair() shape     { return join(s, s.mirror()) }
func (s shape) twoSided() shape { return join(s, s.flipFaces()) }

// jitter moves each corner by up to amount along each axis. Corners that meet stay together.
func (s shape) jitter(seed uint64, amount float32) shape {
	random := rand.New(rand.NewPCG(seed, 1))
	moved := map[vec]vec{}
	return s.warp(func(p vec) vec {
		if _, seen := moved[p]; !seen {
			moved[p] = p.Add(vec{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(2 * amount))
		}
		return moved[p]
	})
}

// sunlit blends faces towards a colour as they turn upwards, which shows their form even in shadow.
func (s shape) sunlit(top rgb) shape {
	s = slices.Clone(s)
	for i, t := range s {
		a, b, c := t.corners[0], t.corners[1], t.corners[2]
		normal := b.Sub(a).Cross(c.Sub(a)).Normalize()
		up := max(normal[1], 0)
		s[i].color = lerp(t.color, top.linear(), up*up)
	}
	return s
}

func lerp(a, b vec, share float32) vec { return a.Add(b.Sub(a).Mul(share)) }

// rotation rolls about Z, pitches about X and then yaws about Y, in degrees.
func rotation(angles vec) mgl32.Quat {
	r := angles.Mul(math.Pi / 180)
	pitch := mgl32.QuatRotate(r[0], vec{1, 0, 0})
	yaw := mgl32.QuatRotate(r[1], vec{0, 1, 0})
	roll := mgl32.QuatRotate(r[2], vec{0, 0, 1})
	return yaw.Mul(pitch).Mul(roll)
}

// sin and cos take their angle in whole turns, which suits a phase that runs from 0 to 1.
func sin(turns float32) float32 { return float32(math.Sin(2 * math.Pi * float64(turns))) }
func cos(turns float32) float32 { return sin(turns + 0.25) }
