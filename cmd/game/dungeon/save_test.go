package dungeon

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/facet/facet/cmd/game/progress"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/race"
	"github.com/facet/facet/systems/input"
)

func (g *Game) saveAndLeave(t *testing.T) {
	t.Helper()
	g.tap(input.KeyEscape)
	g.click(t, "Save")
	expect.Mentions(t, g.shownText(), "Saved.")
	g.click(t, "Menu")
	expect.Equal(t, g.Status(), "menu")
}

func TestASavedGameContinues(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new folder", "dungeon.json")
	g := newGame(t, Config{Seed: 1, SkipMenu: true, SaveFile: file})
	g.hold(input.KeyW, 2*time.Second) // This goes through the first door.
	g.hero.inventory.add(Item{Name: "Key", Count: 1})
	g.hero.fighter.hurt(30, vec{})
	script[*Fighter](g, "Skeleton 1").hurt(1000, vec{})
	script[*Fighter](g, "Warden").hurt(50, vec{})
	g.run(time.Second)
	place := g.hero.position()
	angle := script[*facade.Joint](g, "Cellar door").GetPosition()
	expect.Between(t, angle, 1, 2)
	g.saveAndLeave(t)
	expect.Equal(t, strings.Contains(string(must(os.ReadFile(file))), "wall.glb"), false)

	g = newGame(t, Config{Seed: 2, SaveFile: file})
	g.tap(input.KeyEnter)
	expect.Equal(t, g.Status(), "playing")
	at := g.hero.position()
	expect.Near(t, at[:], place[:], 0.05)
	expect.Equal(t, g.hero.fighter.Health, 70)
	expect.Equal(t, g.hero.Kills, 1)
	expect.Equal(t, g.hero.inventory.count("Key"), 1)
	expect.Equal(t, g.Scene.Find("Skeleton 1"), nil)
	expect.Equal(t, script[*Fighter](g, "Warden").Health, 400)
	expect.Within(t, g.Scene.Find("Health bar").GetWidget().GetValue(), 400.0/450, 0.001)
	expect.Within(t, script[*facade.Joint](g, "Cellar door").GetPosition(), angle, 0.1)
	expect.Equal(t, g.Scene.Find("Key ambush").GetTransform().GetChildren()[0].GetGameObject().IsActive(), true)
	expect.Equal(t, g.Scene.Find("Relic ambush").GetTransform().GetChildren()[0].GetGameObject().IsActive(), false)
	if race.Enabled {
		return
	}

	// The bot plays on for a while, and the game is saved and continued in the middle of whatever it does.
	g.config.Bot = true
	for rounds := 0; rounds < 20 && !g.isOver(); rounds++ {
		g.saveAndLeave(t)
		g.Scene.Input().ReleaseAll()
		g.click(t, "Continue")
		g.runUntil(40*time.Second, g.isOver)
		g.Scene.Find("Bot").Destroy()
		g.Scene.Input().ReleaseAll()
	}
	expect.Equal(t, g.Outcome(), progress.Won)
}

func TestADamagedSaveGivesAMessageAndIsKept(t *testing.T) {
	file := filepath.Join(t.TempDir(), "dungeon.json")
	g := newYard(t,
		`{"name": "Ambush", "scripts": [{"type": "Ambush", "fields": {"Item": "Key"}}]}`,
		instance("skeleton", "Lurker", vec{8, 0, 0}, `"parent": "Ambush"`))
	g.config.SaveFile = file
	expect.Equal(t, g.save(), "Saved.")
	expect.NoError(t, checkSave(file))
	good := string(must(os.ReadFile(file)))

	for cause, text := range map[string]string{
		"has no hero":              `{"format": "facet-scene", "version": 2, "objects": []}`,
		"cannot be played":         strings.Replace(good, `"Camera": "Camera"`, `"Camera": null`, 1),
		"Health is -1":             strings.Replace(good, `"Health": 100`, `"Health": -1`, 1),
		"still playing":            strings.Replace(good, `"playing"`, `"won"`, 1),
		"Speed is 1e+09":           strings.Replace(good, `"Speed": 4.5`, `"Speed": 1e9`, 1),
		"StrikeTime is 7":          strings.Replace(good, `"StrikeTime": 0.22`, `"StrikeTime": 7`, 1),
		`on "Lurker": Reach is -5`: strings.Replace(good, `"Reach": 1.5`, `"Reach": -5`, 1),
		"line":                     good[:len(good)/2],
	} {
		expect.NoError(t, os.WriteFile(file, []byte(text), 0o666))
		expect.Error(t, checkSave(file), "dungeon.json", cause)
	}

	expect.NoError(t, os.WriteFile(file, []byte("damaged"), 0o666))
	g = newGame(t, Config{SaveFile: file})
	g.click(t, "Continue")
	expect.Mentions(t, g.shownText(), "is damaged")
	g.click(t, "New game")
	g.saveAndLeave(t)
	expect.Equal(t, string(must(os.ReadFile(file+".damaged"))), "damaged")
}
