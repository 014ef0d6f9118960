package workloads

import (
	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"
	ark "github.com/mlange-42/ark/ecs"
	"github.com/yohamta/donburi"
)

func archeStore(n int) store {
	w := new(arche.NewWorld())
	entities := make([]arche.Entity, n)
	mapper := generic.NewMap2[position, health](w)
	healths := generic.NewMap[health](w)
	velocityAdder := generic.NewMap1[velocity](w)
	velocities := generic.NewMap[velocity](w)
	return store{
		// NewWith and Assign go through reflection, and take longer than making a value and then setting it.
		spawn: func(places []int32, bodies []body) {
			for i, place := range places {
				entities[place] = mapper.New()
				p, h := mapper.GetUnchecked(entities[place])
				*p = position(bodies[i].Position)
				*h = healthOf(&bodies[i])
			}
		},
		destroy: func(places []int32) {
			for _, place := range places {
				w.RemoveEntity(entities[place])
			}
		},
		damage: func(places []int32) {
			for _, place := range places {
				healths.Get(entities[place]).Points--
			}
		},
		addVelocity: func(places []int32) {
			for _, place := range places {
				velocityAdder.Add(entities[place])
				*velocities.GetUnchecked(entities[place]) = addedVelocity
			}
		},
		removeVelocity: func(places []int32) {
			for _, place := range places {
				velocityAdder.Remove(entities[place])
			}
		},
		read: func(place int32) (position, health, *velocity) {
			p, h := mapper.Get(entities[place])
			return *p, *h, velocities.Get(entities[place])
		},
	}
}

func arkStore(n int) store {
	w := ark.NewWorld()
	entities := make([]ark.Entity, n)
	mapper := ark.NewMap2[position, health](w)
	healths := ark.NewMap[health](w)
	velocities := ark.NewMap[velocity](w)
	return store{
		spawn: func(places []int32, bodies []body) {
			for i, place := range places {
				entities[place] = mapper.NewEntityFn(func(p *position, h *health) {
					*p = position(bodies[i].Position)
					*h = healthOf(&bodies[i])
				})
			}
		},
		destroy: func(places []int32) {
			for _, place := range places {
				w.RemoveEntity(entities[place])
			}
		},
		damage: func(places []int32) {
			for _, place := range places {
				healths.Get(entities[place]).Points--
			}
		},
		addVelocity: func(places []int32) {
			for _, place := range places {
				velocities.AddFn(entities[place], func(v *velocity) { *v = addedVelocity })
			}
		},
		removeVelocity: func(places []int32) {
			for _, place := range places {
				velocities.Remove(entities[place])
			}
		},
		read: func(place int32) (position, health, *velocity) {
			p, h := mapper.Get(entities[place])
			return *p, *h, velocities.Get(entities[place])
		},
	}
}

func donburiStore(n int) store {
	w := donburi.NewWorld()
	entries := make([]*donburi.Entry, n)
	return store{
		spawn: func(places []int32, bodies []body) {
			for i, place := range places {
				entries[place] = w.Entry(w.Create(donburiPosition, donburiHealth))
				donburiPosition.SetValue(entries[place], position(bodies[i].Position))
				donburiHealth.SetValue(entries[place], healthOf(&bodies[i]))
			}
		},
		destroy: func(places []int32) {
			for _, place := range places {
				entries[place].Remove()
			}
		},
		damage: func(places []int32) {
			for _, place := range places {
				donburiHealth.Get(entries[place]).Points--
			}
		},
		addVelocity: func(places []int32) {
			for _, place := range places {
				donburi.Add(entries[place], donburiVelocity, new(addedVelocity))
			}
		},
		removeVelocity: func(places []int32) {
			for _, place := range places {
				entries[place].RemoveComponent(donburiVelocity)
			}
		},
		read: func(place int32) (_ position, _ health, v *velocity) {
			e := entries[place]
			if e.HasComponent(donburiVelocity) {
				v = donburiVelocity.Get(e)
			}
			return donburiPosition.GetValue(e), donburiHealth.GetValue(e), v
		},
	}
}
