package systems

import (
	"math/rand/v2"

	"github.com/facet/facet/internal/values/wire"
)

// Random is a seeded source of random numbers that snapshots rewind. It is a resource of the engine's world.
// Drawing a number changes it, so a system with Access lists ecs.WriteResource[systems.Random].
// The chunks of a parallel loop must not use it: draw one number before the loop, and seed a source for each entity from that.
type Random struct {
	rand.Rand
	source rand.PCG
}

// seed must be called where r will stay, as its Rand points to its source.
func (r *Random) seed(seed uint64) {
	r.source.Seed(seed, 0)
	r.Rand = *rand.New(&r.source)
}

// CopyFrom makes r give the numbers that from would.
func (r *Random) CopyFrom(from *Random) {
	r.seed(0)
	r.source = from.source
}

// A Random is sent as its source, since its Rand points to that.
func init() {
	store := func(r *Random) (rand.PCG, error) { return r.source, nil }
	wire.AddInPlace(wire.Standard, store, func(r *Random, source rand.PCG) error {
		r.CopyFrom(&Random{source: source})
		return nil
	})
}
