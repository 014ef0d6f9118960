package workloads

import (
	"math/rand/v2"
	"slices"

	"github.com/facet/facet/benchmarks"
)

func lookup() benchmarks.Workload {
	return workload("lookup", "a component of every object is looked up and changed, in random order; no scene is stepped",
		onStores(func(s store, order []int32) func() { return func() { s.damage(order) } }))
}

func spawn() benchmarks.Workload {
	return workload("spawn", "a random tenth of the objects is destroyed one by one, and as many are spawned",
		onStores(func(s store, order []int32) func() {
			next := tenths(order)
			bodies := make([]body, (len(order)+9)/10)
			for i := range bodies {
				bodies[i].Position[0] = float32(i)
				bodies[i].Scale[0] = 1
			}
			return func() {
				places := next()
				s.destroy(places)
				s.spawn(places, bodies)
				s.finish()
			}
		}))
}

func addRemove() benchmarks.Workload {
	return workload("add-remove", "a random tenth of the objects gains a component one by one, and the tenth before loses it",
		onStores(func(s store, order []int32) func() {
			next := tenths(order)
			var moving []int32
			return func() {
				s.removeVelocity(moving)
				moving = next()
				s.addVelocity(moving)
				s.finish()
			}
		}))
}

// tenths returns a function that goes round the places, a tenth at a time.
func tenths(places []int32) func() []int32 {
	parts := slices.Collect(slices.Chunk(places, (len(places)+9)/10))
	at := 0
	return func() []int32 {
		at = (at + 1) % len(parts)
		return parts[at]
	}
}

// onStores returns every layout that has a store, given how to make a frame from one and its places in random order.
func onStores(frame func(s store, order []int32) func()) builders {
	populationOf := func(s store, n int) population {
		order := make([]int32, n)
		for i, place := range rand.New(rand.NewPCG(3, 4)).Perm(n) {
			order[i] = int32(place)
		}
		if s.finish == nil {
			s.finish = func() {}
		}
		return population{
			Spawn:   func(place int, b *body) { s.spawn([]int32{int32(place)}, []body{*b}) },
			Destroy: func(place int) { s.destroy([]int32{int32(place)}) },
			Settle:  s.finish,
			Frame:   frame(s, order),
			Result: func(sum *checksum) {
				for place := range int32(n) {
					p, h, v := s.read(place)
					sum.Add(p[0], p[1], p[2], h.Points, h.Rate)
					if v != nil {
						sum.Add(v[:]...)
					}
				}
			},
		}
	}
	all := onStages(
		func(s *classicStage) population { return populationOf(classicStore(s), len(s.objects)) },
		func(s *facadeStage) population { return populationOf(facadeStore(s), len(s.objects)) },
	)
	all["systems"] = func(n, threads int) population { return populationOf(tableStore(newTableStage(n, threads, true)), n) }
	all["arche"] = func(n, _ int) population { return populationOf(archeStore(n), n) }
	all["ark"] = func(n, _ int) population { return populationOf(arkStore(n), n) }
	all["donburi"] = func(n, _ int) population { return populationOf(donburiStore(n), n) }
	return all
}
