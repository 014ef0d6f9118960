package systems

import "math/rand/v2"

// Random is a seeded source of random numbers that snapshots rewind. It is a resource of the engine's world.
// Drawing a number changes it, so a system with Access lists ecs.WriteResource[systems.Random].
// The chunks of a parallel loop must not use it: draw one number before the loop, and seed a source for each entity from that.
type Random struct {
	*rand.Rand
	source *rand.PCG
}

func newRandom(seed uint64) Random {
	source := rand.NewPCG(seed, 0)
	return Random{rand.New(source), source}
}

// CopyFrom makes r give the numbers that from would.
func (r *Random) CopyFrom(from *Random) {
	if from.source == nil {
		*r = Random{}
		return
	}
	if r.source == nil {
		*r = newRandom(0)
	}
	*r.source = *from.source
}
