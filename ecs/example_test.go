package ecs_test

import (
	"fmt"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

type (
	Health   struct{ Points int }
	Poisoned struct{}
	Hit      struct{ Damage int }
)

func Example() {
	w := ecs.NewWorld()
	knight := w.Spawn(Health{10})
	w.SpawnN(3, Health{2}, Poisoned{})
	ecs.Set(w, knight, Poisoned{})

	health := ecs.Write[Health](w)
	sick := w.Query(health, ecs.With[Poisoned](w))
	for table := range sick.Tables() {
		h := health.In(table)
		for i, e := range table.Entities() {
			h[i].Points -= 3
			if h[i].Points <= 0 {
				w.Despawn(e) // its row goes when the loop ends
			}
		}
	}
	fmt.Println(sick.Count(), *ecs.Get[Health](w, knight))
	// Output: 1 {7}
}

func ExampleReceiver() {
	w := ecs.NewWorld()
	sender := ecs.NewSender[Hit](w)
	receiver := ecs.NewReceiver[Hit](w)
	defer receiver.Close()
	sender.Send(Hit{Damage: 3})
	sender.Send(Hit{Damage: 5})
	for hit := range receiver.Read() {
		fmt.Println(hit.Damage)
	}
	// Output:
	// 3
	// 5
}

func ExampleSystem_order() {
	type Paused struct{ On bool }
	type Turret struct{ Yaw float32 }
	engine := systems.NewEngine()
	w := engine.World()
	pause := ecs.SetResource(w, Paused{})
	turrets := ecs.Write[Turret](w)
	paused := ecs.ReadResource[Paused](w)
	aim := func(*ecs.Context) { fmt.Println("aim") }
	engine.Add(systems.Update, ecs.System{Name: "spawn", Run: func(*ecs.Context) { fmt.Println("spawn") }})
	engine.Add(systems.Update, ecs.System{Name: "fire", Run: func(*ecs.Context) { fmt.Println("fire") }})

	engine.Add(systems.Update, ecs.System{
		Name:   "aim",
		After:  []string{"spawn"},
		Before: []string{"fire"},
		If:     func(*ecs.Context) bool { return !paused.Get().On },
		Access: []ecs.Term{turrets, paused},
		Run:    aim,
	})

	engine.Step(20 * time.Millisecond)
	pause.On = true
	engine.Step(20 * time.Millisecond)
	// Output:
	// spawn
	// aim
	// fire
	// spawn
	// fire
}

func ExampleQuery_Parallel() {
	type Drift [3]float32
	engine := systems.NewEngine()
	w := engine.World()
	motes := w.SpawnN(5000, transform.Position{}, Drift{4, 0, 0})
	positions := ecs.Write[transform.Position](w)
	velocities := ecs.Read[Drift](w)
	moving := w.Query(positions, velocities)

	move := func(ctx *ecs.Context, chunk ecs.Table) {
		p := positions.In(chunk)
		v := velocities.In(chunk)
		for i := range p {
			p[i][0] += v[i][0] * ctx.DeltaTime()
		}
	}
	engine.Add(systems.Update, ecs.System{
		Name:   "move",
		Access: []ecs.Term{positions, velocities},
		Run:    func(ctx *ecs.Context) { moving.Parallel(ctx, move) },
	})

	engine.Step(250 * time.Millisecond)
	fmt.Println(*positions.Of(motes[0]), *positions.Of(motes[4999]))
	// Output: [1 0 0] [1 0 0]
}

func ExampleQuery_Changes() {
	w := ecs.NewWorld()
	knights := w.SpawnN(1000, Health{10})
	replicated := w.Query(ecs.Changed[Health](w))
	replicated.Changes() // all are added

	ecs.Get[Health](w, knights[7]).Points--
	w.Despawn(knights[8])
	changes := replicated.Changes()
	fmt.Println(changes.Added, changes.Changed, changes.Removed)
	// Output: [] [entity(7.1)] [entity(8.1)]
}

func ExampleEach2() {
	w := ecs.NewWorld()
	healths := ecs.Write[Health](w)
	hits := ecs.Read[Hit](w)
	knights := w.Template(Health{}, Hit{Damage: 3})
	knights.SpawnBatch(2, func(rows ecs.Table) {
		h := healths.In(rows)
		for i := range h {
			h[i].Points = 10 * (i + 1)
		}
	})

	struck := w.Query(healths, hits)
	ecs.Each2(struck, healths, hits, func(e ecs.Entity, health *Health, hit *Hit) {
		health.Points -= hit.Damage
		fmt.Println(e, health.Points)
	})
	// Output:
	// entity(0.1) 7
	// entity(1.1) 17
}

type Owner struct{ Entity ecs.Entity }

func ExampleNewRelation() {
	w := ecs.NewWorld()
	owners := ecs.NewRelation(w, func(o *Owner) ecs.Entity { return o.Entity }, ecs.DespawnSource)
	knight := w.Spawn(Health{10})
	sword := w.Spawn(Owner{knight})
	belongings := owners.AppendSources(nil, knight)
	w.Despawn(knight) // the sword goes too
	fmt.Println(belongings[0] == sword, w.Len())
	// Output: true 0
}
