package workloads

import (
	"math/rand/v2"
)

// These three layouts run one loop, with no engine and no calls, over the same values. So they differ only in where those lie.

func bareLoops() builders {
	return builders{"loop-heap": heapLoop, "loop-structs": structLoop, "loop-columns": columnLoop}
}

// bareObject is all that the other layouts keep of an object that moves.
type bareObject struct {
	matrix   matrix
	position position
	velocity velocity
	rotation rotation
	scale    scale
}

func bareObjectOf(b *body) bareObject {
	return bareObject{matrixOf(b), position(b.Position), velocity(b.Velocity), rotation(b.Rotation), scale(b.Scale)}
}

func moveOne(m *matrix, p *position, v *velocity) {
	x := p[0] + float32(v[0]*frameSeconds)
	y := p[1] + float32(v[1]*frameSeconds)
	z := p[2] + float32(v[2]*frameSeconds)
	p[0], p[1], p[2] = x, y, z
	m[9], m[10], m[11] = x, y, z
}

func barePopulation(n int, spawn func(int, bareObject), frame func(), matrixAt func(place int) *matrix) population {
	return population{
		Spawn:   func(place int, b *body) { spawn(place, bareObjectOf(b)) },
		Destroy: func(int) {},
		Frame:   frame,
		Result: func(sum *checksum) {
			for place := range n {
				sum.Add(matrixAt(place)[:]...)
			}
		},
	}
}

// heapLoop visits its objects in another order than they were allocated in, since Go puts fresh ones side by side.
func heapLoop(n, _ int) population {
	objects := make([]*bareObject, n)
	slots := rand.New(rand.NewPCG(5, 6)).Perm(n)
	frame := func() {
		for _, o := range objects {
			moveOne(&o.matrix, &o.position, &o.velocity)
		}
	}
	spawn := func(place int, o bareObject) { objects[slots[place]] = &o }
	return barePopulation(n, spawn, frame, func(place int) *matrix { return &objects[slots[place]].matrix })
}

func structLoop(n, _ int) population {
	objects := make([]bareObject, n)
	frame := func() {
		for i := range objects {
			o := &objects[i]
			moveOne(&o.matrix, &o.position, &o.velocity)
		}
	}
	spawn := func(place int, o bareObject) { objects[place] = o }
	return barePopulation(n, spawn, frame, func(place int) *matrix { return &objects[place].matrix })
}

func columnLoop(n, _ int) population {
	matrices := make([]matrix, n)
	positions := make([]position, n)
	velocities := make([]velocity, n)
	rotations := make([]rotation, n)
	scales := make([]scale, n)
	frame := func() {
		m := matrices
		p := positions[:len(m)]
		v := velocities[:len(m)]
		for i := range m {
			moveOne(&m[i], &p[i], &v[i])
		}
	}
	spawn := func(place int, o bareObject) {
		matrices[place] = o.matrix
		positions[place] = o.position
		velocities[place] = o.velocity
		rotations[place] = o.rotation
		scales[place] = o.scale
	}
	return barePopulation(n, spawn, frame, func(place int) *matrix { return &matrices[place] })
}
