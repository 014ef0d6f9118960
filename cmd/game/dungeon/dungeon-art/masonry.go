package main

import (
	"math/rand/v2"

	"github.com/facet/facet/cmd/game/internal/shape"
)

// The cut of the stones, in metres.
const (
	relief = 0.05 // how far a wall's joints lie behind its face
	bevel  = 0.055
)

// A mason lays stones on the XY plane, facing +Z. They cover their area without a gap, and none stands out past the plane.
type mason struct {
	random *rand.Rand
	tints  []rgb
	// flat has the joints painted and not cut, for what is walked on.
	flat bool
}

func newMason(seed uint64, tints []rgb) mason {
	return mason{random: rand.New(rand.NewPCG(seed, 1)), tints: tints}
}

func newPaver(seed uint64, tints []rgb) mason {
	m := newMason(seed, tints)
	m.flat = true
	return m
}

func (m mason) between(low, high float32) float32 { return low + (high-low)*m.random.Float32() }

func (m mason) tint() rgb { return m.tints[m.random.IntN(len(m.tints))] }

// A quad's corners go counter-clockwise from the bottom left.
type quad [4]vec

func rectangle(left, right, bottom, top float32) quad {
	return quad{{left, bottom}, {right, bottom}, {right, top}, {left, top}}
}

// inset moves a corner inwards along both of its edges.
func (q quad) inset(corner int, by float32) vec {
	toNext := q[(corner+1)%4].Sub(q[corner]).Normalize()
	toPrevious := q[(corner+3)%4].Sub(q[corner]).Normalize()
	return q[corner].Add(toNext.Add(toPrevious).Mul(by))
}

// stone is one of any tint, roughly cut.
func (m mason) stone(outline quad) shape.Shape { return m.cut(outline, m.tint(), 1) }

// cut makes a face and its four edges. A roughness of 0 gives the same stone each time.
func (m mason) cut(outline quad, tint rgb, roughness float32) shape.Shape {
	edges := [4]rgb{tint.Times(0.6), tint.Times(0.76), tint.Times(1.05), tint.Times(0.76)}
	var face quad
	for i := range face {
		if m.flat {
			face[i] = outline.inset(i, 0.025+roughness*m.between(-0.012, 0.02))
			edges[i] = mortar.Times(1.2)
		} else {
			face[i] = outline.inset(i, bevel+roughness*m.between(-0.02, 0.03))
			face[i][2] = -roughness * m.between(0, relief/2)
		}
	}
	if !m.flat {
		for i := range outline {
			outline[i][2] = -relief
		}
	}
	s := shape.Fan(tint, face[:]...)
	for i, color := range edges {
		next := (i + 1) % 4
		s = append(s, shape.Fan(color, outline[i], outline[next], face[next], face[i])...)
	}
	return s
}

// course is a row of stones. A staggered one begins and ends with half a stone, which the next piece completes.
func (m mason) course(left, right, bottom, top float32, stones int, staggered bool) shape.Shape {
	length := (right - left) / float32(stones)
	first := float32(1)
	if staggered {
		first = 0.5
	}
	joints := []float32{left}
	for place := first; place < float32(stones); place++ {
		joints = append(joints, left+length*(place+m.between(-0.18, 0.18)))
	}
	joints = append(joints, right)

	half := func(from, to float32) shape.Shape {
		return m.cut(rectangle(from, to, bottom, top), m.tints[0], 0).
			Warp(func(p vec) vec { return vec{min(max(p[0], left), right), p[1], p[2]} }).WithoutSlivers()
	}
	var s shape.Shape
	for i, from := range joints[:len(joints)-1] {
		to := joints[i+1]
		switch {
		case staggered && from == left:
			s = append(s, half(from-length, to)...)
		case staggered && to == right:
			s = append(s, half(from, to+length)...)
		default:
			s = append(s, m.stone(rectangle(from, to, bottom, top))...)
		}
	}
	return s
}

// bond fills a rectangle that stands on the origin with courses, every other one staggered.
func (m mason) bond(width, height float32, courses, stones int) shape.Shape {
	level := func(i int) float32 { return height * float32(i) / float32(courses) }
	var s shape.Shape
	for i := range courses {
		s = append(s, m.course(-width/2, width/2, level(i), level(i+1), stones, i%2 == 1)...)
	}
	return s
}

// These turn what faces +Z to face another way. Unlike Rotate they do not round, so pieces meet exactly.
func faceUp(p vec) vec    { return vec{p[0], p[2], -p[1]} }
func faceRight(p vec) vec { return vec{p[2], p[1], -p[0]} }
func faceAway(p vec) vec  { return vec{-p[0], p[1], -p[2]} }

// backToBack adds a copy that is turned half way round.
func backToBack(s shape.Shape) shape.Shape { return shape.Join(s, s.Warp(faceAway)) }

// cuboid goes from one corner to the opposite one.
func cuboid(c rgb, low, high vec) shape.Shape {
	return shape.Prism(c, high[2]-low[2], low.Vec2().Vec3(0), vec{high[0], low[1]}, high.Vec2().Vec3(0), vec{low[0], high[1]}).
		At(0, 0, (low[2]+high[2])/2)
}
