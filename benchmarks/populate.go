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

// churnRounds is how many times a random tenth of a churned population has been destroyed and spawned again.
const churnRounds = 30

// verifiedFrames is how many frames run before the checksum is taken. That cannot cover the timed frames,
// of which a faster layout runs more.
const verifiedFrames = 3

// populate builds a layout's population. Every layout gets the same objects and the same history.
func populate(w Workload, layout Layout, n, threads int, state string) Population {
	p := layout.Build(n, threads)
	if p.Spawn == nil || p.Destroy == nil || p.Frame == nil || p.Result == nil {
		panic(fmt.Sprintf("benchmarks: the population of %s/%s is not whole; set its Spawn, Destroy, Frame and Result",
			w.Name, layout.Name))
	}
	if p.Settle == nil {
		p.Settle = func() {}
	}

	if p.Prepare == nil {
		p.Prepare = func() {}
	}

	random := rand.New(rand.NewPCG(1, 2))
	var body Body
	spawn := func(place int) {
		body = randomBody(random)
		p.Spawn(place, &body)
	}
	for place := range n {
		spawn(place)
	}
	p.Settle()
	if state != churned {
		return p
	}

	familySize := max(w.Family, 1)
	families := (n + familySize - 1) / familySize
	forEachPlace := func(chosen []int, change func(place int)) {
		for _, family := range chosen {
			first := family * familySize
			for place := first; place < min(first+familySize, n); place++ {
				change(place)
			}
		}
	}
	for range churnRounds {
		tenth := random.Perm(families)[:(families+9)/10]
		forEachPlace(tenth, p.Destroy)
		forEachPlace(tenth, spawn)
		p.Settle()
	}
	return p
}

func randomBody(random *rand.Rand) Body {
	vector := func(low, high float32) (v mgl32.Vec3) {
		for i := range v {
			v[i] = low + (high-low)*random.Float32()
		}
		return v
	}
	return Body{
		Position: vector(-100, 100),
		Velocity: vector(-5, 5),
		Scale:    vector(0.5, 2),
		Rotation: spatial.Unit(spatial.AxisAngle(vector(-1, 1), 6*random.Float32())),
		Kind:     random.Uint32(),
	}
}

// verify runs the first frames, and returns the checksum of their results.
func verify(p Population) string {
	for range verifiedFrames {
		p.Prepare()
		p.Frame()
	}
	sum := Checksum{hash: fnv.New64a()}
	p.Result(&sum)
	return fmt.Sprintf("%016x", sum.hash.Sum64())
}
