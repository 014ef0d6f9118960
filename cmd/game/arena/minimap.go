package arena

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/nav"
	"github.com/facet/facet/systems/transform"
)

const (
	minimapSide    = 190
	pointsPerMetre = float32(minimapSide) / minimapSpan
)

var monsterDot = rgba{0.95, 0.12, 0.1, 1}

// minimap shows the zone and where it is going, chests that are shut, the hero, and the monsters that it sees.
type minimap struct {
	facade.MonoBehaviour
	match *Match

	picture, sight, zone, next *facade.Widget
	dots                       []*facade.Widget
	used                       int
}

func (m *minimap) Init() {
	s := m.Scene()
	m.picture = addWidget(s, nil, facade.NewImage(minimapTexture(), minimapSide, minimapSide), facade.AnchorBottomRight, -12, -12)
	ring := func(color rgba) *facade.Widget {
		circle := addWidget(s, m.picture, facade.NewPanel(1, 1, rgba{}), facade.AnchorCenter, 0, 0)
		circle.SetCornerRadius(minimapSide)
		circle.SetBorder(2, color)
		return circle
	}
	m.picture.SetColor(rgba{0.62, 0.66, 0.78, 1})
	m.sight = ring(rgba{})
	m.sight.SetColor(rgba{1, 1, 0.85, 0.3})
	m.sight.SetSize(mgl32.Vec2{2, 2}.Mul(sightRange * pointsPerMetre))
	m.next = ring(rgba{1, 1, 1, 0.6})
	m.zone = ring(rgba{1, 0.2, 0.35, 1})
	m.InvokeRepeating(0, 250*time.Millisecond, m.refresh)
}

// mapQueries finds the monsters, the chests and the loot, for the fog, the minimap, the pointer and the bot.
type mapQueries struct {
	positions                  ecs.Column[transform.Position]
	monsters                   ecs.Column[Monster]
	types                      ecs.Column[facade.ObjectType]
	allMonsters, living, typed *ecs.Query
}

func newMapQueries(w *ecs.World) mapQueries {
	q := mapQueries{
		positions: ecs.Read[transform.Position](w),
		monsters:  ecs.Read[Monster](w),
		types:     ecs.Read[facade.ObjectType](w),
	}
	q.allMonsters = w.Query(q.positions, q.monsters)
	// A monster loses its agent when it dies.
	q.living = w.Query(q.positions, q.monsters, ecs.With[nav.Agent](w))
	q.typed = w.Query(q.positions, q.types)
	return q
}

func (m *minimap) refresh() {
	radius, coming := zoneAt(m.match.Time)
	m.zone.SetSize(mgl32.Vec2{2, 2}.Mul(min(radius, minimapSpan/2) * pointsPerMetre))
	m.next.SetSize(mgl32.Vec2{2, 2}.Mul(coming.radius * pointsPerMetre))

	queries := &gameOf(m.Scene()).mapQueries
	shown := m.used
	m.used = 0
	for e := range queries.typed.Entities() {
		if *queries.types.Of(e) == typeChest {
			m.dot(vec(*queries.positions.Of(e)), 7, gold)
		}
	}
	for e := range queries.living.Entities() {
		at := vec(*queries.positions.Of(e))
		switch {
		case !m.match.Hero.sees(at):
		case queries.monsters.Of(e).Breed == golem:
			m.dot(at, 13, violet)
		default:
			m.dot(at, 4.5, monsterDot)
		}
	}
	hero := positionOf(m.match.Hero.GetGameObject())
	m.sight.SetOffset(mgl32.Vec2{hero[0], hero[2]}.Mul(pointsPerMetre))
	m.dot(hero, 8, rgba{0.3, 0.7, 1, 1})

	// Dots that were in use last time and are not needed now are made invisible.
	for _, spare := range m.dots[m.used:max(shown, m.used)] {
		spare.SetColor(rgba{})
	}
}

func (m *minimap) dot(at vec, side float32, color rgba) {
	if m.used == len(m.dots) {
		m.dots = append(m.dots, addWidget(m.Scene(), m.picture, facade.NewPanel(1, 1, color), facade.AnchorCenter, 0, 0))
		m.dots[m.used].SetCornerRadius(10)
	}
	dot := m.dots[m.used]
	dot.SetOffset(mgl32.Vec2{at[0], at[2]}.Mul(pointsPerMetre))
	dot.SetSize(mgl32.Vec2{side, side})
	dot.SetColor(color)
	m.used++
}
