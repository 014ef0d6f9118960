package arena

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/nav"
	"github.com/facet/facet/systems/transform"
)

const (
	sight = 7.5
	leash = 15
)

// Monster is what the horde knows of each.
type Monster struct {
	Breed breed
	Home  vec
	// A Hunter chases the hero from any distance. Others wander until they see it, and give up when it is far.
	Hunter, Chasing bool
	// Wait is the seconds until it may strike, or strolls on.
	Wait float32
}

// quarry is a resource that the hero's script keeps up for the horde.
type quarry struct {
	position vec
	alive    bool
}

func quarryOf(s *facade.Scene) *quarry { return ecs.Resource[quarry](s.World()) }

// blow is an event: the damage of a monster's strike that has reached the hero.
type blow float32

func addHorde(engine *systems.Engine) {
	w := engine.World()
	ecs.SetResource(w, quarry{})
	monsters := ecs.Write[Monster](w)
	agents := ecs.Write[nav.Agent](w)
	machines := ecs.Write[animation.Machine](w)
	positions := ecs.Read[transform.Position](w)
	rotations := ecs.Write[transform.Rotation](w)
	prey := ecs.ReadResource[quarry](w)
	random := ecs.WriteResource[systems.Random](w)
	horde := w.Query(monsters, agents, machines, positions, rotations)
	engine.Add(systems.Update, ecs.System{
		Name:   "horde",
		Access: []ecs.Term{monsters, agents, machines, positions, rotations, prey, random},
		If:     func(ctx *ecs.Context) bool { return ctx.DeltaTime() > 0 },
		Run: func(ctx *ecs.Context) {
			hero := prey.Get()
			dice := random.Get()
			for table := range horde.Tables() {
				m := monsters.In(table)
				a := agents.In(table)
				s := machines.In(table)
				p := positions.In(table)
				r := rotations.In(table)
				for i := range m {
					if m[i].think(ctx.DeltaTime(), vec(p[i]), hero, &a[i], &s[i], dice) {
						r[i] = transform.Rotation(facing(towards(vec(p[i]), hero.position)))
					}
				}
			}
		},
	})

	bites := ecs.NewReceiver[animation.Event](w)
	blows := ecs.NewSender[blow](w)
	peek := ecs.Read[Monster](w)
	engine.Add(systems.LateUpdate, ecs.System{
		Name:   "bites",
		Access: []ecs.Term{bites, blows, peek, positions, prey},
		Run: func(*ecs.Context) {
			for event := range bites.Read() {
				// A hero that has stepped away in time is missed.
				if m := peek.Of(event.Entity); m != nil && event.Name == "bite" && apart(vec(*positions.Of(event.Entity)), prey.Get().position) < breeds[m.Breed].reach+0.6 {
					blows.Send(blow(breeds[m.Breed].damage))
				}
			}
		},
	})
}

// think reports whether the monster has begun a strike, and so must turn to the hero.
func (m *Monster) think(dt float32, at vec, hero *quarry, agent *nav.Agent, machine *animation.Machine, random *systems.Random) (strikes bool) {
	m.Wait -= dt
	if state := machine.State(); state != animation.Idle && state != animation.Run {
		agent.Stop()
		return false
	}
	t := &breeds[m.Breed]
	distance := apart(at, hero.position)
	if chasing := hero.alive && (m.Hunter || distance < sight || m.Chasing && distance < leash); chasing != m.Chasing {
		m.Chasing = chasing
		m.Wait = 0
	}
	switch {
	case m.Chasing && distance > t.reach:
		agent.Speed = t.speed
		agent.SetDestination(hero.position)
	case m.Chasing:
		agent.Stop()
		if m.Wait <= 0 {
			m.Wait = t.recover
			return machine.Request(animation.Attack)
		}
	case m.Wait <= 0:
		agent.Speed, m.Wait = t.speed*0.55, 3+4*random.Float32()
		agent.SetDestination(m.Home.Add(scatter(random, 0, 3.5)))
	}
	if agent.Moving() {
		machine.Request(animation.Run)
	} else {
		machine.Request(animation.Idle)
	}
	return false
}
