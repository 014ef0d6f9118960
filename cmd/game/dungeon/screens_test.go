package dungeon

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/settings"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

func TestTheInventoryStopsTimeAndAPotionHeals(t *testing.T) {
	g := newYard(t, instance("potion", "First", vec{0, 0, -2}, ""), instance("potion", "Second", vec{0, 0, -3}, ""))
	g.hold(input.KeyW, time.Second)
	expect.Equal(t, g.hero.inventory.count("Potion"), 2)
	g.tap(input.KeyF)
	expect.Mentions(t, g.shownText(), "You are not hurt")

	g.hero.fighter.Health = 10
	g.tap(input.KeyI)
	expect.Equal(t, g.Status(), "paused")
	expect.Equal(t, g.Scene.Input().Cursor(), input.CursorNormal)
	g.click(t, "Potion")
	expect.Mentions(t, g.shownText(), "Health 60 of 100")

	g.tap(input.PadRight)
	g.tap(input.PadA)
	expect.Equal(t, g.hero.fighter.Health, 100)
	expect.Equal(t, g.hero.inventory.count("Potion"), 0)
	g.tap(input.PadB)
	expect.Equal(t, g.Status(), "playing")
	expect.Equal(t, g.Scene.Input().Cursor(), input.CursorLocked)
}

func TestKeysOrAPadAloneWorkThePauseAndTheSettings(t *testing.T) {
	for _, keys := range []struct{ pause, down, accept, back input.Key }{
		{input.KeyEscape, input.KeyDown, input.KeyEnter, input.KeyEscape},
		{input.PadStart, input.PadDown, input.PadA, input.PadB},
	} {
		g := newYard(t)
		g.tap(keys.pause)
		yaw := g.hero.Camera.Yaw
		g.Scene.Input().MoveMouseBy(mgl32.Vec2{50, 0})
		g.tap(keys.down)
		g.tap(keys.accept)
		expect.Mentions(t, g.shownText(), "Look speed")
		g.tap(keys.back)
		expect.Mentions(t, g.shownText(), "Paused")
		g.tap(keys.accept)
		expect.Equal(t, g.Status(), "playing")
		expect.Equal(t, g.hero.Camera.Yaw, yaw)
	}
}

func TestAReboundKeyWorksAndShowsInTheNextRun(t *testing.T) {
	file := filepath.Join(t.TempDir(), "settings.json")
	g := newGame(t, Config{Settings: settings.Load(file)})
	g.click(t, "Settings")
	g.click(t, "Move forward")
	g.tap(input.KeyT)

	g = newGame(t, Config{SkipMenu: true, Settings: settings.Load(file)})
	start := g.hero.position()
	g.hold(input.KeyT, time.Second)
	expect.Within(t, start[2]-g.hero.position()[2], 4.2, 0.2)
	expect.Mentions(t, g.shownText(), "TASD: run", "Click: attack")
}

func TestOnlyLowQualityLeavesOutImageLight(t *testing.T) {
	g := newYard(t)
	for _, quality := range []settings.Quality{settings.Low, settings.High} {
		expect.NoError(t, g.Scene.Display().SetQuality(quality.Render(false)))
		g.run(frame)
		expect.Equal(t, g.Scene.Environment().ImageLight, quality == settings.High)
	}
}
