package arena

import (
	"math"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
)

const (
	// reaction is how often the bot looks at the game, about as often as a person clicks.
	reaction = 250 * time.Millisecond
	// armsLength is how far from the hero it clicks, which keeps the pointer on the screen and off the HUD.
	armsLength = 4.5
	// patience is for how many looks it goes after one thing.
	patience = 100
)

// bot plays through the mouse and the keyboard alone.
type bot struct {
	facade.MonoBehaviour
	match *Match

	errand  ecs.Entity
	looks   int
	givenUp map[ecs.Entity]bool
}

func (b *bot) Init() {
	b.givenUp = map[ecs.Entity]bool{}
	b.InvokeRepeating(reaction, reaction, b.play)
}

func (b *bot) tap(action string) {
	key := b.Input().Bindings(action)[0]
	b.Input().Press(key)
	b.Input().Release(key)
}

func (b *bot) point(at vec) {
	if pixel, ok := b.match.Hero.camera.WorldToScreenPoint(at); ok {
		b.Input().MoveMouse(pixel)
	}
}

// walk clicks a short way along the path.
func (b *bot) walk(from, to vec) {
	for _, corner := range b.match.land.grid.FindPath(from, to) {
		if apart(from, corner) > armsLength/2 {
			to = corner
			break
		}
	}
	b.point(b.match.land.onGround(from.Add(towards(from, to).Mul(min(apart(from, to), armsLength)))))
	b.tap(actionOrder)
}

func (b *bot) use(s skill) {
	if b.match.Hero.Cooldowns[s] == 0 {
		b.tap(skills[s].name)
	}
}

func (b *bot) play() {
	m := b.match
	h := b.match.Hero
	if m.Outcome != Playing {
		return
	}
	at := positionOf(h.GetGameObject())
	health := h.health.Get()
	for r := range recipeCount {
		if h.Bag.canCraft(r) {
			b.tap(recipes[r].name)
			break
		}
	}
	if health.Points < 0.45*health.Max {
		b.tap(actionDrink)
	}
	safe, _ := zoneAt(m.Time + 8)
	enemy := nearestCreature(b.Scene(), at, 7)
	switch {
	case m.Boss != nil && m.Boss.Quaking:
		b.flee(at, positionOf(m.Boss.GetGameObject()), safe)
	case apart(at, vec{}) > safe-1:
		b.walk(at, vec{})
	case enemy != nil:
		b.fight(at, enemy, health)
	case m.Boss != nil:
		b.walk(at, positionOf(m.Boss.GetGameObject()))
	default:
		b.walk(at, b.nextErrand(at, safe-3))
	}
}

// flee takes the nearest way out of a quake that stays inside the zone.
func (b *bot) flee(at, quake vec, safe float32) {
	best := at
	least := float32(math.MaxFloat32)
	for i := range 16 {
		out := quake.Add(around(float32(i)*math.Pi/8, quakeRadius+1))
		if cost := apart(at, out) + 3*max(apart(out, vec{})-safe, 0); cost < least {
			best = out
			least = cost
		}
	}
	if apart(at, quake) < quakeRadius+0.5 {
		b.walk(at, best)
		b.use(dash)
	}
}

func (b *bot) fight(at vec, enemy *Creature, health Health) {
	h := b.match.Hero
	there := positionOf(enemy.GetGameObject())
	b.point(there.Add(up.Mul(0.6)))
	if h.Target != enemy {
		b.tap(actionStrike)
	}
	crowd := len(creaturesNear(b.Scene(), at, slamRadius-0.5))
	if crowd > 0 && health.Points < 0.7*health.Max {
		b.use(guard)
	}
	if h.Cooldowns[slam] == 0 && (crowd > 1 || crowd > 0 && b.match.Boss != nil) {
		b.use(slam)
	} else {
		b.use(bolt)
	}
}

// nextErrand returns where the nearest loot, chest or monster inside the zone is.
func (b *bot) nextErrand(at vec, safe float32) (place vec) {
	seen := &gameOf(b.Scene()).sightings
	least := float32(math.MaxFloat32)
	errand := ecs.Entity(0)
	consider := func(e ecs.Entity, reluctance float32) {
		there := vec(*seen.positions.Of(e))
		if cost := apart(at, there) + reluctance; cost < least && apart(there, vec{}) < safe && !b.givenUp[e] {
			place = there
			least = cost
			errand = e
		}
	}
	for e := range seen.labelled.Entities() {
		if kind := *seen.types.Of(e); kind == typeChest {
			consider(e, -6)
		} else if kind == typeLoot {
			consider(e, 0)
		}
	}
	for e := range seen.living.Entities() {
		consider(e, 8)
	}
	b.looks++
	if errand != b.errand {
		b.errand = errand
		b.looks = 0
	}
	b.givenUp[errand] = b.looks > patience
	return place
}
