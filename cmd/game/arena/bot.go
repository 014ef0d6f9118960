package arena

import (
	"math"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
)

const (
	// reactionTime is how often the bot looks at the game, about as often as a person clicks.
	reactionTime = 250 * time.Millisecond
	// clickDistance is how far from the hero it clicks, which keeps the pointer on the screen and off the HUD.
	clickDistance = 4.5
	// maxGoalTicks is how many decisions in a row it spends on one goal before it gives that up as out of reach.
	maxGoalTicks = 100
)

// bot plays through the mouse and the keyboard alone. It does not see through the fog.
type bot struct {
	facade.MonoBehaviour
	match *Match

	goal      ecs.Entity
	goalTicks int
	abandoned map[ecs.Entity]bool
}

func (b *bot) Init() {
	b.abandoned = map[ecs.Entity]bool{}
	b.InvokeRepeating(reactionTime, reactionTime, b.play)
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
	for _, corner := range b.match.land.navMesh.FindPath(from, b.match.land.onGround(to)) {
		if groundDistance(from, corner) > clickDistance/2 {
			to = corner
			break
		}
	}
	distance := min(groundDistance(from, to), clickDistance)
	target := from.Add(groundDirection(from, to).Mul(distance))
	b.point(b.match.land.onGround(target))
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

	safeRadius, _ := zoneAt(m.Time + 8)
	enemy := nearestCreature(b.Scene(), at, 7)
	switch {
	case m.Boss != nil && m.Boss.Quaking:
		b.flee(at, positionOf(m.Boss.GetGameObject()), safeRadius)
	case groundDistance(at, vec{}) > safeRadius-1:
		b.walk(at, vec{})
	case enemy != nil:
		b.fight(at, enemy, health)
	case m.Boss != nil && h.sees(positionOf(m.Boss.GetGameObject())):
		b.walk(at, positionOf(m.Boss.GetGameObject()))
	case m.Boss != nil:
		b.walk(at, vec{})
	default:
		b.walk(at, b.nextGoal(at, safeRadius-3))
	}
}

// flee takes the nearest way out of a quake that stays inside the zone.
func (b *bot) flee(at, quake vec, safeRadius float32) {
	best := at
	lowestCost := float32(math.MaxFloat32)
	for i := range 16 {
		exit := quake.Add(fromPolar(float32(i)*math.Pi/8, quakeRadius+1))
		outsideZone := max(groundDistance(exit, vec{})-safeRadius, 0)
		cost := groundDistance(at, exit) + 3*outsideZone
		if cost < lowestCost {
			best = exit
			lowestCost = cost
		}
	}
	if groundDistance(at, quake) < quakeRadius+0.5 {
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
	worthASlam := crowd > 1 || (crowd > 0 && b.match.Boss != nil)
	if h.Cooldowns[slam] == 0 && worthASlam {
		b.use(slam)
	} else {
		b.use(bolt)
	}
}

// nextGoal returns where the nearest loot, chest or monster inside the zone is. Knowing of none, it goes round the island.
func (b *bot) nextGoal(at vec, safeRadius float32) vec {
	angle := float32(math.Atan2(float64(at[2]), float64(at[0])))
	place := fromPolar(angle+0.3, 0.7*min(safeRadius, islandRadius))
	queries := &gameOf(b.Scene()).mapQueries
	lowestCost := float32(math.MaxFloat32)
	var goal ecs.Entity
	consider := func(e ecs.Entity, penalty float32, isChest bool) {
		there := vec(*queries.positions.Of(e))
		cost := groundDistance(at, there) + penalty
		known := b.match.Hero.sees(there) || isChest
		allowed := known && groundDistance(there, vec{}) < safeRadius && !b.abandoned[e]
		if allowed && cost < lowestCost {
			place = there
			lowestCost = cost
			goal = e
		}
	}
	for e := range queries.typed.Entities() {
		switch *queries.types.Of(e) {
		case typeChest:
			consider(e, -6, true)
		case typeLoot:
			consider(e, 0, false)
		}
	}
	for e := range queries.living.Entities() {
		consider(e, 8, false)
	}

	b.goalTicks++
	if goal != b.goal {
		b.goal = goal
		b.goalTicks = 0
	}
	b.abandoned[goal] = b.goalTicks > maxGoalTicks
	return place
}
