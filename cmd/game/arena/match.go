package arena

import (
	"math"
	"time"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
)

const (
	camps  = 11
	chests = 8
	herbs  = 16
	// Times in a match are in seconds.
	firstWave    = 45
	waveInterval = 28
	bossWakes    = 200
)

// Match runs the clock: the waves, the zone, the boss, and the end.
type Match struct {
	facade.MonoBehaviour
	IslandSeed   uint64
	Time         float32
	Waves, Kills int
	Outcome      Outcome
	Hero         *Hero
	Boss         *Boss // nil until it wakes

	land *island
	hud  *hud
	wall *facade.Transform
}

func (g *Game) startMatch(s *facade.Scene) {
	m := &Match{IslandSeed: s.Random().Uint64(), Outcome: Playing}
	random := s.Random()
	land := buildIsland(s, m.IslandSeed)
	start := land.nearestWalkable(chooseStart(random))
	m.Hero = newHero(s, start)
	s.NewGameObject("Match", m)
	g.enterMatch(m, land)

	m.spawnOpening(start)
	m.spawnCamps(start)
	m.spawnChests()
	for range herbs {
		m.drop(herb, randomInRing(random, ruinRadius, 44))
	}
	m.hud.announce("Arm yourself before the golem wakes")
}

// chooseStart returns a place far out on a trail, where no tree hides the hero.
func chooseStart(random *systems.Random) vec {
	for {
		if at := randomInRing(random, 36, 39); !isGrass(at) {
			return at
		}
	}
}

// spawnOpening puts a chest and a lone imp on the first screen. The imp is just too far off to notice the hero.
func (m *Match) spawnOpening(heroStart vec) {
	inland := float32(math.Copysign(1, float64(-heroStart[0])))
	m.spawnChest(heroStart.Add(vec{4 * inland, 0, -1.5}))
	loner := m.spawn(imp, heroStart.Add(vec{7.5 * inland, 0, -4.5}), false)
	facade.Data[Monster](loner).Edit().Wait = 8
}

// spawnCamps puts groups of monsters around the island, but none near the hero's start.
func (m *Match) spawnCamps(heroStart vec) {
	random := m.Scene().Random()
	distances := []float32{21, 33, 42}
	for i := range camps {
		angle := 2 * math.Pi * (float32(i) + random.Float32()/2) / camps
		camp := fromPolar(angle, distances[i%len(distances)])
		if groundDistance(camp, heroStart) <= 16 {
			continue
		}
		for range 3 {
			m.spawn(breed(i%2), camp.Add(randomInRing(random, 1, 3)), false)
		}
	}
}

func (m *Match) spawnChests() {
	distances := []float32{17, 36, 27, 38}
	for i := range chests {
		angle := 2 * math.Pi * (float32(i) + m.Scene().Random().Float32()/2) / chests
		m.spawnChest(fromPolar(angle, distances[i%len(distances)]))
	}
}

func (m *Match) spawnChest(at vec) {
	m.Scene().Instantiate(chestPrefab(), facade.Placement{Position: m.land.nearestWalkable(at), Rotation: lookRotation(vec{0, 0, 1})})
}

// enterMatch adds what a match has, new or loaded, besides its saved objects.
func (g *Game) enterMatch(m *Match, land *island) {
	s := m.Scene()
	g.match = m
	m.land = land
	m.wall = addWall(s)
	s.SetListener(m.Hero.GetGameObject())
	addCamera(s, &followCamera{target: m.Hero.GetTransform()})
	m.hud = addHUD(m)
	addFog(m)
	if g.config.Bot {
		markUnsaved(s.NewGameObject("Bot", &bot{match: m}))
	}
}

func matchOf(s *facade.Scene) *Match { return gameOf(s).match }

// Update moves the clock on.
func (m *Match) Update() {
	if m.Outcome != Playing || m.DeltaTime() == 0 {
		return
	}
	before := m.Time
	m.Time += m.DeltaTime()
	m.closeZone(before)
	if m.Boss == nil && m.Time >= bossWakes {
		m.Boss = facade.GetComponent[*Boss](m.spawn(golem, vec{}, true))
		m.hud.announce("The golem wakes in the ruins")
		m.Scene().PlaySound(sound("roar"), 1)
	}
	if m.Time >= firstWave+waveInterval*float32(m.Waves) {
		m.sendWave()
	}
}

// sendWave has hunters come from just out of sight.
func (m *Match) sendWave() {
	m.Waves++
	hero := positionOf(m.Hero.GetGameObject())
	from := hero.Add(fromPolar(2*math.Pi*m.Scene().Random().Float32(), 20))
	if groundDistance(from, vec{}) > islandRadius-6 {
		from = hero.Add(groundDirection(hero, vec{}).Mul(20))
	}
	for i := range 2 + min(m.Waves, 4) {
		m.spawn(breed((i+m.Waves)%2), from.Add(randomInRing(m.Scene().Random(), 0, 3)), true)
	}
}

func (m *Match) spawn(b breed, at vec, hunter bool) *facade.GameObject {
	at = m.land.nearestWalkable(at)
	heading := randomInRing(m.Scene().Random(), 1, 1)
	o := m.Scene().Instantiate(monsterPrefabs()[b], facade.Placement{Position: at, Rotation: lookRotation(heading)})
	facade.Data[Monster](o).Set(Monster{Breed: b, Home: at, Hunter: hunter})
	return o
}

func (m *Match) drop(what item, at vec) {
	m.Scene().Instantiate(pickupPrefabs()[what], facade.Placement{Position: m.land.nearestWalkable(at)})
}

func (m *Match) end(outcome Outcome) {
	if m.Outcome != Playing {
		return
	}
	m.Outcome = outcome
	jingle := "win"
	if outcome == Lost {
		jingle = "lose"
	}
	m.Invoke(1500*time.Millisecond, func() {
		m.Scene().PlaySound(sound(jingle), 0.8)
		showEnd(m)
	})
}
