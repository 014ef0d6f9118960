//go:build linux

package main

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/arena"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/race"
	"github.com/facet/facet/internal/testutil/xvfb"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/window"
)

func TestAMatchReplaysToTheSameHashWithOrWithoutGraphics(t *testing.T) {
	t.Chdir(t.TempDir())
	frames := "36000"
	outcome := "won"
	if race.Enabled {
		frames = "60"
		outcome = "playing"
	}
	_, stdout, _ := runGame("-headless", "-bot", "-seed", "4", "-frames", frames, "-record", "run", "-json")
	recorded := parse(t, stdout)
	expect.Equal(t, recorded.Outcome, outcome)
	expect.Equal(t, replayed(t, "-screenshot", "last.png", "-quality", "low").Hash, recorded.Hash)
}

func TestTenMatchesLeaveGraphicsObjectsLevel(t *testing.T) {
	if race.Enabled {
		t.Skip("whole matches take minutes under the race detector")
	}
	offscreen, err := window.NewOffscreen(64, 36)
	expect.NoError(t, err)
	defer offscreen.Close()
	expect.NoError(t, offscreen.SetQuality(lowQuality))
	g := arena.New(arena.Config{Bot: true, SkipMenu: true})
	var most [10]int
	for match := range most {
		// Each match skips to shortly before the golem wakes, with no wave overdue.
		clock := facade.GetComponent[*arena.Match](g.Scene.Find("Match"))
		clock.Time = 170
		clock.Waves = 5
		for frame := 0; g.Outcome() == arena.Playing || frame%300 != 0 || g.Scene.Find("Play again") == nil; frame++ {
			g.Scene.Step(frameTime)
			if frame%300 == 0 {
				most[match] = max(most[match], offscreen.Draw(g.Scene.World()).Resources)
			}
		}
		g.Scene.Find("Play again").GetButton().Click()
		g.Scene.Step(frameTime)
	}
	t.Log("objects:", most)
	// An effect may happen to be drawn in one match and not in another.
	expect.Between(t, most[9], 1, max(most[0], most[1], most[2])+8)
}

func TestFogDimsWhatIsOutOfSightAndBlobsShowOnlyAtLowQuality(t *testing.T) {
	const shrink = 4 // The picture has a quarter of the input's width and height.
	offscreen, err := window.NewOffscreen(1280/shrink, 720/shrink)
	expect.NoError(t, err)
	defer offscreen.Close()
	expect.NoError(t, offscreen.SetQuality(lowQuality))
	scene := arena.New(arena.Config{Seed: 1, SkipMenu: true}).Scene
	hero := scene.Find("Hero")
	hero.GetNavAgent().Warp(mgl32.Vec3{})
	scene.Advance(time.Second)
	camera := scene.Find("Camera").GetCamera()
	// These places are on the level paving, and clear of the pillars and the HUD.
	redAt := func(x, z float32) float64 {
		offscreen.Draw(scene.World())
		pixel, _ := camera.WorldToScreenPoint(mgl32.Vec3{x, 0, z})
		return float64(offscreen.Image().RGBAAt(int(pixel.X())/shrink, int(pixel.Y())/shrink).R)
	}
	setQuality := func(quality render.Quality) {
		expect.NoError(t, scene.Display().SetQuality(quality))
		scene.Step(0)
	}

	// The look stays the same here, so that only the blobs differ.
	setQuality(render.Quality{NoEffects: true})
	bare := redAt(0, 0.45)
	setQuality(lowQuality)
	expect.Between(t, redAt(0, 0.45)/bare, 0.5, 0.9)

	near := redAt(4, 0)
	far := redAt(11.5, -6)
	scene.Find("Fog").SetActive(false)
	expect.Within(t, redAt(4, 0), near, 1)
	expect.Between(t, far/redAt(11.5, -6), 0.4, 0.75)
}

type savedHero struct {
	Name     string
	Position [3]float64
	Scripts  []struct {
		Fields struct{ Cooldowns [4]float64 }
	}
}

func readHero(t *testing.T, path string) (hero savedHero, found bool) {
	text, err := os.ReadFile(path)
	if err != nil {
		return hero, false
	}
	var file struct{ Objects []savedHero }
	expect.NoError(t, json.Unmarshal(text, &file))
	for _, o := range file.Objects {
		if o.Name == "Hero" {
			return o, true
		}
	}
	return hero, false
}

func TestInARealWindowAPersonClicksTheMenuMovesAndCasts(t *testing.T) {
	t.Chdir(t.TempDir())
	display := xvfb.Start(t)
	command, stdout := startInWindow(t, display, "-save", "match.json", "-mute")
	id := display.Focus("Facet arena: menu")
	click := func(x, y, button string) {
		display.Do("mousemove", "--window", id, x, y, "click", button, "sleep", "0.2")
	}
	// The saved match is how the test sees into the game.
	look := func() savedHero {
		_ = os.Remove("match.json")
		display.Do("key", "Escape")
		for deadline := time.Now().Add(xvfb.Patience); time.Now().Before(deadline); {
			click("640", "393", "1")
			if hero, found := readHero(t, "match.json"); found {
				display.Do("key", "Escape", "sleep", "0.5")
				return hero
			}
		}
		t.Fatal("the match was never saved")
		return savedHero{}
	}
	click("270", "335", "1")
	display.Focus("Facet arena: playing")
	before := look()
	click("440", "420", "3")
	display.Do("sleep", "1", "key", "r", "sleep", "0.5")
	after := look()
	expect.AtLeast(t, before.Position[0]-after.Position[0], 1)
	expect.Within(t, after.Scripts[1].Fields.Cooldowns[3], 12, 4)

	// The keys switch vsync off in the settings.
	display.Do("key", "--delay", "300", "Escape", "Down", "Down", "Return", "Down", "Down", "Return", "Escape")
	display.Await(`"VSync": false`, "cat", settingsName)
	click("640", "509", "1")
	display.Focus("Facet arena: menu")
	click("270", "509", "1")
	expect.NoError(t, command.Wait())
	expect.Greater(t, parse(t, stdout.String()).DrawCalls, 0)
}
