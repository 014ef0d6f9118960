package workloads

import (
	"fmt"

	ark "github.com/mlange-42/ark/ecs"
	"github.com/facet/facet/benchmarks"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
)

// pair is a component of two numbers. Each T makes a type of its own.
type pair[T any] struct{ X, Y float64 }

type (
	pair0 = pair[[0]byte]
	pair1 = pair[[1]byte]
	pair2 = pair[[2]byte]
	pair3 = pair[[3]byte]
	pair4 = pair[[4]byte]
	pair5 = pair[[5]byte]
	pair6 = pair[[6]byte]
	pair7 = pair[[7]byte]
	pair8 = pair[[8]byte]
	pair9 = pair[[9]byte]
)

var zeroPairs = []any{pair0{}, pair1{}, pair2{}, pair3{}, pair4{}, pair5{}, pair6{}, pair7{}, pair8{}, pair9{}}

// batchStore is one layout's entities, each with the same number of pairs, which start as zero.
type batchStore struct {
	spawnOne   func(place int, first pair0, second pair1)
	despawnOne func(place int)
	spawnAll   func()
	despawnAll func()
	// addAll adds each entity's second pair to its first, in a loop by entity.
	addAll func()
	// total returns the number of entities and the sum of their first pairs, which is exact as those hold whole numbers.
	total func() (count int, sum pair0)
}

func batchSpawn(components int) benchmarks.Workload {
	summary := fmt.Sprintf("all objects are spawned in one batch, each with %d zero components of 16 bytes, into memory that has held them before", components)
	return workload(fmt.Sprint("batch-spawn-", components), summary,
		onBatchStores(components, func(s batchStore) (prepare, frame func()) { return s.despawnAll, s.spawnAll }))
}

func batchDespawn(components int) benchmarks.Workload {
	summary := fmt.Sprintf("all objects, each with %d components of 16 bytes, are despawned by one query", components)
	return workload(fmt.Sprint("batch-despawn-", components), summary,
		onBatchStores(components, func(s batchStore) (prepare, frame func()) {
			refill := func() {
				if count, _ := s.total(); count == 0 {
					s.spawnAll()
				}
			}
			return refill, s.despawnAll
		}))
}

func entityLoop() benchmarks.Workload {
	return workload("entity-loop", "one component of each object is added to another, in a typed loop by entity",
		onBatchStores(2, func(s batchStore) (prepare, frame func()) { return nil, s.addAll }))
}

func onBatchStores(components int, work func(batchStore) (prepare, frame func())) builders {
	populationOf := func(s batchStore) population {
		prepare, frame := work(s)
		// Each frame's count goes into the checksum, since a batch leaves no other trace.
		var counts []float32
		return population{
			Spawn: func(place int, b *body) {
				s.spawnOne(place, pair0{X: float64(b.Kind % 100)}, pair1{X: float64(b.Kind % 7), Y: 1})
			},
			Destroy: s.despawnOne,
			Prepare: func() {
				if len(counts) < 8 {
					count, _ := s.total()
					counts = append(counts, float32(count))
				}
				if prepare != nil {
					prepare()
				}
			},
			Frame: frame,
			Result: func(sum *checksum) {
				count, total := s.total()
				sum.Add(counts...)
				sum.Add(float32(count), float32(total.X), float32(total.Y))
			},
		}
	}
	return builders{
		"systems": func(n, _ int) population { return populationOf(tableBatches(n, components)) },
		"ark":     func(n, _ int) population { return populationOf(arkBatches(n, components)) },
	}
}

func tableBatches(n, components int) batchStore {
	w := systems.NewEngine().World()
	entities := make([]ecs.Entity, n)
	template := w.Template(zeroPairs[:components]...)
	firsts := ecs.Write[pair0](w)
	seconds := ecs.Read[pair1](w)
	all := w.Query(firsts, seconds)
	return batchStore{
		spawnOne: func(place int, first pair0, second pair1) {
			entities[place] = template.Spawn()
			ecs.Set(w, entities[place], first)
			ecs.Set(w, entities[place], second)
		},
		despawnOne: func(place int) { w.Despawn(entities[place]) },
		spawnAll:   func() { template.SpawnBatch(n, nil) },
		despawnAll: all.DespawnAll,
		addAll:     func() { addPairs(all, firsts, seconds) },
		total: func() (count int, sum pair0) {
			ecs.Each(all, firsts, func(_ ecs.Entity, first *pair0) {
				count++
				sum.X += first.X
				sum.Y += first.Y
			})
			return count, sum
		},
	}
}

func addPairs(all *ecs.Query, firsts ecs.Column[pair0], seconds ecs.Column[pair1]) {
	ecs.Each2(all, firsts, seconds, func(_ ecs.Entity, first *pair0, second *pair1) {
		first.X += second.X
		first.Y += second.Y
	})
}

func arkBatches(n, components int) batchStore {
	w := ark.NewWorld()
	entities := make([]ark.Entity, n)
	two := ark.NewMap2[pair0, pair1](w)
	ten := ark.NewMap10[pair0, pair1, pair2, pair3, pair4, pair5, pair6, pair7, pair8, pair9](w)
	all := ark.NewFilter2[pair0, pair1](w).Register()
	spawnOne := func() ark.Entity { return two.NewEntityFn(nil) }
	spawnAll := func() { two.NewBatchFn(n, nil) }
	if components == len(zeroPairs) {
		spawnOne = func() ark.Entity { return ten.NewEntityFn(nil) }
		spawnAll = func() { ten.NewBatchFn(n, nil) }
	}
	return batchStore{
		spawnOne: func(place int, first pair0, second pair1) {
			entities[place] = spawnOne()
			two.Set(entities[place], &first, &second)
		},
		despawnOne: func(place int) { w.RemoveEntity(entities[place]) },
		spawnAll:   spawnAll,
		despawnAll: func() { w.RemoveEntities(all.Batch(), nil) },
		addAll:     func() { addArkPairs(all) },
		total: func() (count int, sum pair0) {
			query := all.Query()
			for query.Next() {
				first, _ := query.Get()
				count++
				sum.X += first.X
				sum.Y += first.Y
			}
			return count, sum
		},
	}
}

func addArkPairs(all *ark.Filter2[pair0, pair1]) {
	query := all.Query()
	for query.Next() {
		first, second := query.Get()
		first.X += second.X
		first.Y += second.Y
	}
}
