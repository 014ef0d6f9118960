package workloads

import (
	"github.com/facet/facet/benchmarks/classic"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
)

// store is one layout's objects, each with a position and health, for the workloads that are about structure and not about a loop.
// Each function takes many places, so that nothing stands between one operation and the next.
type store struct {
	spawn   func(places []int32, bodies []body)
	destroy func(places []int32)
	// damage looks each one's health up, and takes a point from it.
	damage func(places []int32)
	// addVelocity and removeVelocity add and remove a component.
	addVelocity, removeVelocity func(places []int32)
	// finish lets an engine act on what has changed. It is nil for a bare library.
	finish func()
	// read returns nil for a velocity that is not there.
	read func(place int32) (position, health, *velocity)
}

var addedVelocity = velocity{1, 2, 3}

type classicVelocity struct {
	classic.MonoBehaviour
	velocity
}

type facadeVelocity struct {
	facade.CustomComponent
	velocity
}

func (*classicVelocity) Phases() classic.Phases { return 0 }

func classicStore(s *classicStage) store {
	return store{
		spawn: func(places []int32, bodies []body) {
			for i, place := range places {
				s.objects[place] = s.NewGameObject("Object", &classicHealth{health: healthOf(&bodies[i])})
				s.objects[place].GetTransform().SetPosition(bodies[i].Position)
			}
		},
		destroy: func(places []int32) {
			for _, place := range places {
				s.objects[place].Destroy()
			}
		},
		damage: func(places []int32) {
			for _, place := range places {
				classic.GetScript[*classicHealth](s.objects[place]).Points--
			}
		},
		addVelocity: func(places []int32) {
			for _, place := range places {
				s.objects[place].AddComponent(&classicVelocity{velocity: addedVelocity})
			}
		},
		removeVelocity: func(places []int32) {
			for _, place := range places {
				s.objects[place].RemoveScript(classic.GetScript[*classicVelocity](s.objects[place]))
			}
		},
		finish: func() { s.Step(frameTime) },
		read: func(place int32) (_ position, _ health, v *velocity) {
			o := s.objects[place]
			if added := classic.GetScript[*classicVelocity](o); added != nil {
				v = &added.velocity
			}
			return position(o.GetTransform().GetPosition()), classic.GetScript[*classicHealth](o).health, v
		},
	}
}

func facadeStore(s *facadeStage) store {
	return store{
		spawn: func(places []int32, bodies []body) {
			for i, place := range places {
				s.objects[place] = s.NewGameObject("Object", &facadeHealth{health: healthOf(&bodies[i])})
				s.objects[place].GetTransform().SetPosition(bodies[i].Position)
			}
		},
		destroy: func(places []int32) {
			for _, place := range places {
				s.objects[place].Destroy()
			}
		},
		damage: func(places []int32) {
			for _, place := range places {
				facade.GetComponent[*facadeHealth](s.objects[place]).Points--
			}
		},
		addVelocity: func(places []int32) {
			for _, place := range places {
				s.objects[place].AddComponent(&facadeVelocity{velocity: addedVelocity})
			}
		},
		removeVelocity: func(places []int32) {
			for _, place := range places {
				s.objects[place].RemoveComponent(facade.GetComponent[*facadeVelocity](s.objects[place]))
			}
		},
		finish: func() { s.Step(frameTime) },
		read: func(place int32) (_ position, _ health, v *velocity) {
			o := s.objects[place]
			if added := facade.GetComponent[*facadeVelocity](o); added != nil {
				v = &added.velocity
			}
			return position(o.GetTransform().GetPosition()), facade.GetComponent[*facadeHealth](o).health, v
		},
	}
}

func tableStore(s *tableStage) store {
	w := s.w
	entities := s.entities
	template := w.Template(position{}, health{})
	healths := ecs.Write[health](w)
	at := template.Value(0).(*position)
	life := template.Value(1).(*health)
	return store{
		spawn: func(places []int32, bodies []body) {
			for i, place := range places {
				*at = position(bodies[i].Position)
				*life = healthOf(&bodies[i])
				entities[place] = template.Spawn()
			}
		},
		destroy: func(places []int32) {
			for _, place := range places {
				w.Despawn(entities[place])
			}
		},
		damage: func(places []int32) {
			for _, place := range places {
				healths.Of(entities[place]).Points--
			}
		},
		addVelocity: func(places []int32) {
			for _, place := range places {
				ecs.Set(w, entities[place], addedVelocity)
			}
		},
		removeVelocity: func(places []int32) {
			for _, place := range places {
				ecs.Remove[velocity](w, entities[place])
			}
		},
		finish: func() { s.Step(frameTime) },
		read: func(place int32) (position, health, *velocity) {
			e := entities[place]
			return *ecs.Get[position](w, e), *healths.Of(e), ecs.Get[velocity](w, e)
		},
	}
}
