package arena

import (
	"math"
	"time"

	"github.com/facet/facet/facade"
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
	start := land.clearing(scatter(random, 40, 42))
	m.Hero = newHero(s, start)
	s.NewGameObject("Match", m)
	g.open(m, land)

	for i := range camps {
		at := around(2*math.Pi*(float32(i)+random.Float32()/2)/camps, []float32{21, 33, 42}[i%3])
		for n := 0; n < 3 && apart(at, start) > 16; n++ {
			m.spawn(breed(i%2), at.Add(scatter(random, 1, 3)), false)
		}
	}
	for i := range chests {
		at := land.clearing(around(2*math.Pi*(float32(i)+random.Float32()/2)/chests, []float32{17, 36, 27, 38}[i%4]))
		s.Instantiate(chestPrefab(), facade.Placement{Position: at, Rotation: facing(vec{0, 0, 1})})
	}
	for range herbs {
		m.drop(herb, scatter(random, ruinRadius, 44))
	}
	m.hud.announce("Arm yourself before the golem wakes")
}

// open adds what a match has, new or loaded, besides its saved objects.
func (g *Game) open(m *Match, land *island) {
	s := m.Scene()
	g.match, m.land, m.wall = m, land, addWall(s)
	s.SetListener(m.Hero.GetGameObject())
	addCamera(s, &followCamera{target: m.Hero.GetTransform()})
	m.hud = addHUD(m)
	if g.config.Bot {
		unsaved(s.NewGameObject("Bot", &bot{match: m}))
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
	from := hero.Add(around(2*math.Pi*m.Scene().Random().Float32(), 20))
	if apart(from, vec{}) > islandRadius-6 {
		from = hero.Add(towards(hero, vec{}).Mul(20))
	}
	for i := range 2 + min(m.Waves, 4) {
		m.spawn(breed((i+m.Waves)%2), from.Add(scatter(m.Scene().Random(), 0, 3)), true)
	}
}

func (m *Match) spawn(b breed, at vec, hunter bool) *facade.GameObject {
	at = m.land.clearing(at)
	o := m.Scene().Instantiate(monsterPrefabs()[b], facade.Placement{Position: at, Rotation: facing(scatter(m.Scene().Random(), 1, 1))})
	facade.Data[Monster](o).Set(Monster{Breed: b, Home: at, Hunter: hunter})
	return o
}

func (m *Match) drop(what item, at vec) {
	m.Scene().Instantiate(pickupPrefabs()[what], facade.Placement{Position: m.land.clearing(at)})
}

func (m *Match) end(outcome Outcome) {
	if m.Outcome != Playing {
		return
	}
	m.Outcome = outcome
	m.Invoke(1500*time.Millisecond, func() {
		m.Scene().PlaySound(sound(map[Outcome]string{Won: "win", Lost: "lose"}[outcome]), 0.8)
		showEnd(m)
	})
}
