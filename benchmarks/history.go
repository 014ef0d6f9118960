package benchmarks

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
)

const (
	fresh   = "fresh"
	churned = "churned"
)

var states = []string{fresh, churned}

// A churned population has had so many rounds in which a random tenth was destroyed and as many were spawned.
const churnRounds = 30

// verifiedFrames come before the checksum. It cannot cover the timed frames, of which a faster layout runs more.
const verifiedFrames = 3

// populate gives every layout the same objects and the same history.
func populate(w Workload, layout Layout, n, threads int, state string) Population {
	p := layout.Build(n, threads)
	random := rand.New(rand.NewPCG(1, 2))
	family := max(w.Family, 1)
	if p.Spawn == nil || p.Destroy == nil || p.Frame == nil || p.Result == nil {
		panic(fmt.Sprintf("benchmarks: the population of %s/%s is not whole; set its Spawn, Destroy, Frame and Result", w.Name, layout.Name))
	}
	if p.Settle == nil {
		p.Settle = func() {}
	}
	var body Body
	spawn := func(place int) {
		body = randomBody(random)
		p.Spawn(place, &body)
	}
	for place := range n {
		spawn(place)
	}
	p.Settle()
	families := (n + family - 1) / family
	for round := 0; state == churned && round < churnRounds; round++ {
		chosen := random.Perm(families)[:(families+9)/10]
		for _, change := range []func(int){p.Destroy, spawn} {
			for _, f := range chosen {
				for place := f * family; place < min((f+1)*family, n); place++ {
					change(place)
				}
			}
		}
		p.Settle()
	}
	return p
}

func randomBody(random *rand.Rand) Body {
	within := func(low, high float32) (v mgl32.Vec3) {
		for i := range v {
			v[i] = low + (high-low)*random.Float32()
		}
		return v
	}
	return Body{
		Position: within(-100, 100), Velocity: within(-5, 5), Scale: within(0.5, 2),
		Rotation: spatial.Unit(spatial.AxisAngle(within(-1, 1), 6*random.Float32())), Kind: random.Uint32(),
	}
}

func verify(p Population) string {
	for range verifiedFrames {
		p.Frame()
	}
	sum := Checksum{hash: fnv.New64a()}
	p.Result(&sum)
	return fmt.Sprintf("%016x", sum.hash.Sum64())
}
