package dungeon

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/progress"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/race"
)

var seeds = flag.Int("seeds", 2, "how many seeds the bot plays")

func (g *Game) isOver() bool { return g.Outcome() != progress.Playing }

func TestTheBotWins(t *testing.T) {
	if race.Enabled {
		g := newGame(t, Config{Seed: 1, Bot: true, SkipMenu: true})
		g.run(20 * time.Second)
		expect.Between(t, g.hero.Kills, 1, 6)
		return
	}
	wins := 0
	endings := map[[2]float32]bool{}
	for seed := 1; seed <= *seeds; seed++ {
		g := newGame(t, Config{Seed: uint64(seed), Bot: true, SkipMenu: true})
		g.runUntil(10*time.Minute, g.isOver)
		t.Logf("seed %d: %s at %v with %.0f health. %s", seed, g.Outcome(), g.hero.position(), g.hero.fighter.Health, g.hero.tally())
		endings[[2]float32{g.hero.Seconds, g.hero.fighter.Health}] = true
		if g.Outcome() == progress.Won {
			wins++
			expect.Between(t, g.hero.Seconds, 150, 330)
			expect.Equal(t, g.hero.inventory.count("Relic"), 1)
			g.run(2 * time.Second)
			expect.Mentions(t, g.shownText(), "Victory")
		}
	}
	expect.AtLeast(t, 10*wins, 8**seeds)
	expect.Equal(t, len(endings), *seeds)
}

func TestAnIdleHeroDoesNotWin(t *testing.T) {
	span := 4 * time.Minute
	if race.Enabled {
		span = 5 * time.Second
	}
	g := newGame(t, Config{Seed: 1, SkipMenu: true})
	g.run(span)
	expect.Equal(t, g.Outcome(), progress.Playing)

	g.teleport(g.positionOf("Warden").Add(vec{0, 0, 2}))
	g.runUntil(time.Minute, g.isOver)
	expect.Equal(t, g.Outcome(), progress.Lost)
	g.run(2 * time.Second)
	expect.Mentions(t, g.shownText(), "Defeat")
	g.click(t, "New game")
	expect.Equal(t, g.Outcome(), progress.Playing)
	expect.Equal(t, g.hero.fighter.Health, 100)
}

func TestEnemiesHuntOverAndUnderTheBridge(t *testing.T) {
	g := newGame(t, Config{Seed: 1, SkipMenu: true})
	g.teleport(vec{14, 0, -2})
	g.hero.fighter.Health = 1e6
	bridge := g.positionOf("Bridge")
	starts := map[string]vec{"Upper patrol": {0, 4, -12}, "Lower patrol": {-12, 0, 2}}
	for name, start := range starts {
		g.Scene.Find(name).GetNavAgent().Warp(start)
		script[*Enemy](g, name).Hunting = true
	}

	crossedAt := map[string]float32{"Upper patrol": -9, "Lower patrol": -9}
	arrived := map[string]bool{}
	g.runUntil(15*time.Second, func() bool {
		for name := range starts {
			at := g.positionOf(name)
			if mgl32.Abs(at[0]-bridge[0]) < 1.7 && mgl32.Abs(at[2]-bridge[2]) < 4 {
				crossedAt[name] = at[1]
			}
			if at.Sub(g.hero.position()).Len() < 3 {
				arrived[name] = true
			}
		}
		return len(arrived) == len(starts)
	})
	expect.Equal(t, len(arrived), 2)
	expect.Within(t, crossedAt["Upper patrol"], 4, 0.2)
	expect.Within(t, crossedAt["Lower patrol"], 0, 0.2)
}

// Each file is opened from the disk, in a scene with no library, as game -edit does.
func TestEachFileOpensForEditingAndPlays(t *testing.T) {
	paths, err := filepath.Glob("files/prefabs/*.json")
	expect.NoError(t, err)
	expect.Between(t, len(paths), 20, 40)
	for _, path := range append(paths, "files/level.json") {
		text, err := os.ReadFile(path)
		expect.NoError(t, err)
		scene := facade.NewScene(Scripts()...)
		BindActions(scene.Input())
		scene.SetEditing(true)
		file, err := scene.OpenText(path, text)
		expect.NoError(t, err)
		expect.NoError(t, errors.Join(file.Problems()...))
		scene.SetEditing(false)
		scene.Advance(300 * time.Millisecond)
		scene.Close()
	}
}

func TestTheLevelHasTheRecommendedLookAndTorchesThatCastShadows(t *testing.T) {
	scene := newScene(1)
	defer scene.Close()
	must(scene.OpenFile(levelFile))
	recommended := *scene.Environment()
	recommended.UseRecommendedLook()
	expect.Equal(t, *scene.Environment(), recommended)
	expect.Equal(t, facade.GetComponentInChildren[*facade.Light](scene.Find("Torch 1")).GetCastShadows(), true)
}
