package arena

import (
	"testing"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/race"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/input"
)

// pointAt fails the test if the place is off the screen.
func (g *Game) pointAt(t *testing.T, at vec) {
	t.Helper()
	pixel, _ := g.match.Hero.camera.WorldToScreenPoint(at)
	expect.Between(t, pixel.X(), 0, 1280)
	expect.Between(t, pixel.Y(), 0, 720)
	g.Scene.Input().MoveMouse(pixel)
	g.run(2)
}

func (g *Game) monsterDots() (count int) {
	for _, dot := range facade.GetComponent[*minimap](g.Scene.Find("HUD")).dots {
		if dot.GetColor() == monsterDot {
			count++
		}
	}
	return count
}

func TestWhatTheFogHidesIsOffTheMinimapAndCannotBePointedAt(t *testing.T) {
	g := New(Config{Seed: 1, SkipMenu: true})
	hero := g.match.Hero
	hero.agent.Warp(vec{-4, 0, 4})
	place := vec{4, 0, -4}
	enemy := g.spawnStill(imp, place).GetGameObject()
	g.match.drop(ore, place)
	loot := g.Scene.Find("ore")
	g.run(60)

	g.pointAt(t, place.Add(up.Mul(0.6)))
	blob := enemy.GetTransform().GetChildren()[0].GetGameObject()
	expect.Equal(t, []float32{enemy.GetAlpha(), blob.GetAlpha(), loot.GetAlpha()}, []float32{0, 0, 0})
	expect.Equal(t, g.monsterDots(), 0)
	expect.Equal(t, enemy.GetOutline(), render.Outline{})
	g.Scene.Input().Press(input.MouseRight)
	g.run(1)
	g.Scene.Input().Release(input.MouseRight)
	expect.Equal(t, hero.Target == nil, true)

	hero.agent.Warp(vec{-2, 0, 2})
	g.run(60)
	g.pointAt(t, place.Add(up.Mul(0.6)))
	expect.Equal(t, []float32{enemy.GetAlpha(), blob.GetAlpha(), loot.GetAlpha()}, []float32{1, 1, 1})
	expect.Equal(t, g.monsterDots(), 1)
	expect.Equal(t, enemy.GetOutline(), enemyOutline)
	g.Scene.Input().Press(input.MouseRight)
	g.run(1)
	expect.Same(t, hero.Target.GetGameObject(), enemy)

	g.pointAt(t, vec{-4, 0, 0})
	expect.Equal(t, enemy.GetOutline(), render.Outline{})
}

func TestTheHeroStartsInSightOfAChestAndAMonsterThatLeavesItAlone(t *testing.T) {
	seeds := uint64(10)
	if race.Enabled {
		seeds = 1
	}
	for seed := range seeds {
		g := New(Config{Seed: seed + 1, SkipMenu: true})
		g.run(60)
		start := positionOf(g.match.Hero.GetGameObject())
		chest := g.Scene.Find("Chest")
		expect.Between(t, groundDistance(start, positionOf(chest)), chestReach, 7)
		g.pointAt(t, start)
		expect.Equal(t, chest.GetOutline(), render.Outline{})
		g.pointAt(t, positionOf(chest))
		expect.Equal(t, chest.GetOutline(), chestOutline)

		loner := g.Scene.Find("imp")
		expect.Between(t, groundDistance(start, positionOf(loner)), aggroRadius, sightRange)
		g.pointAt(t, positionOf(loner))
		g.tap(input.KeyEscape)
		expect.Equal(t, loner.GetOutline(), render.Outline{})
	}
}
