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
	aggroRadius = 7.5 // metres within which a monster notices the hero
	leashRadius = 15  // metres beyond which it gives up the chase
)

// Monster is the component that holds what the horde system knows of one monster.
type Monster struct {
	Breed breed
	Home  vec
	// A Hunter chases the hero from any distance. Others wander until they see it, and give up when it is far.
	Hunter, Chasing bool
	// Wait is the seconds until it may strike, or strolls on.
	Wait float32
}

// quarry is a resource with the hero's position and whether it lives. The hero's script writes it for the systems to read.
type quarry struct {
	position vec
	alive    bool
}

func quarryOf(s *facade.Scene) *quarry { return ecs.Resource[quarry](s.World()) }

// blow is an event: the damage of a monster's strike that has reached the hero.
type blow float32

func addHorde(engine *systems.Engine) {
	ecs.SetResource(engine.World(), quarry{})
	addChaseSystem(engine)
	addBiteSystem(engine)
}

// addChaseSystem makes every monster wander, chase the hero or strike.
func addChaseSystem(engine *systems.Engine) {
	w := engine.World()
	monsters := ecs.Write[Monster](w)
	agents := ecs.Write[nav.Agent](w)
	machines := ecs.Write[animation.Machine](w)
	positions := ecs.Read[transform.Position](w)
	rotations := ecs.Write[transform.Rotation](w)
	heroState := ecs.ReadResource[quarry](w)
	random := ecs.WriteResource[systems.Random](w)
	horde := w.Query(monsters, agents, machines, positions, rotations)
	engine.Add(systems.Update, ecs.System{
		Name:   "horde",
		Access: []ecs.Term{monsters, agents, machines, positions, rotations, heroState, random},
		If:     func(ctx *ecs.Context) bool { return ctx.DeltaTime() > 0 },
		Run: func(ctx *ecs.Context) {
			hero := heroState.Get()
			rng := random.Get()
			for table := range horde.Tables() {
				monster := monsters.In(table)
				agent := agents.In(table)
				machine := machines.In(table)
				position := positions.In(table)
				rotation := rotations.In(table)
				for i := range monster {
					at := vec(position[i])
					strikes := monster[i].think(ctx.DeltaTime(), at, hero, &agent[i], &machine[i], rng)
					if strikes {
						rotation[i] = transform.Rotation(lookRotation(groundDirection(at, hero.position)))
					}
				}
			}
		},
	})
}

// addBiteSystem sends a blow for each attack clip that reaches its bite with the hero still in range.
func addBiteSystem(engine *systems.Engine) {
	w := engine.World()
	bites := ecs.NewReceiver[animation.Event](w)
	blows := ecs.NewSender[blow](w)
	monsters := ecs.Read[Monster](w)
	positions := ecs.Read[transform.Position](w)
	heroState := ecs.ReadResource[quarry](w)
	engine.Add(systems.LateUpdate, ecs.System{
		Name:   "bites",
		Access: []ecs.Term{bites, blows, monsters, positions, heroState},
		Run: func(*ecs.Context) {
			for event := range bites.Read() {
				m := monsters.Of(event.Entity)
				if m == nil || event.Name != "bite" {
					continue
				}
				stats := &breeds[m.Breed]
				distance := groundDistance(vec(*positions.Of(event.Entity)), heroState.Get().position)
				if distance < stats.reach+0.6 {
					blows.Send(blow(stats.damage))
				}
			}
		},
	})
}

// think reports whether the monster has begun a strike, and so must turn to the hero.
func (m *Monster) think(
	dt float32, at vec, hero *quarry, agent *nav.Agent, machine *animation.Machine, random *systems.Random,
) (strikes bool) {
	m.Wait -= dt
	if state := machine.State(); state != animation.Idle && state != animation.Run {
		agent.Stop()
		return false
	}

	stats := &breeds[m.Breed]
	distance := groundDistance(at, hero.position)
	noticesHero := m.Hunter || distance < aggroRadius
	keepsChasing := m.Chasing && distance < leashRadius
	chasing := hero.alive && (noticesHero || keepsChasing)
	if chasing != m.Chasing {
		m.Chasing = chasing
		m.Wait = 0
	}
	switch {
	case m.Chasing && distance > stats.reach:
		agent.Speed = stats.speed
		agent.SetDestination(hero.position)
	case m.Chasing:
		agent.Stop()
		if m.Wait <= 0 {
			m.Wait = stats.cooldown
			return machine.Request(animation.Attack)
		}
	case m.Wait <= 0:
		agent.Speed = stats.speed * 0.55
		m.Wait = 3 + 4*random.Float32()
		agent.SetDestination(m.Home.Add(randomInRing(random, 0, 3.5)))
	}

	if agent.Moving() {
		machine.Request(animation.Run)
	} else {
		machine.Request(animation.Idle)
	}
	return false
}
