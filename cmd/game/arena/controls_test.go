package arena

import (
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/settings"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

// hands is a way to play with no mouse.
type hands struct {
	accept, back, up, down, pause, strike, bolt, potion input.Key
	// steer goes right while it is on.
	steer func(in *input.State, on bool)
	help  string
}

var handsByName = map[string]hands{
	"keys": {
		accept: input.KeyEnter, back: input.KeyEscape, up: input.KeyUp, down: input.KeyDown,
		pause: input.KeyEscape, strike: input.KeyA, bolt: input.KeyQ, potion: input.Key3,
		steer: func(in *input.State, on bool) {
			in.Release(input.KeyRight)
			if on {
				in.Press(input.KeyRight)
			}
		},
		help: "Arrows: move",
	},
	"pad": {
		accept: input.PadA, back: input.PadB, up: input.PadUp, down: input.PadDown,
		pause: input.PadStart, strike: input.PadA, bolt: input.PadX, potion: input.PadRight,
		steer: func(in *input.State, on bool) {
			in.MoveStick(input.LeftStick, mgl32.Vec2{})
			if on {
				in.MoveStick(input.LeftStick, mgl32.Vec2{1, 0})
			}
		},
		help: "Left stick: move",
	},
}

// choose moves the focus down to a control, and accepts it.
func (g *Game) choose(t *testing.T, h hands, label string) {
	t.Helper()
	for range 8 {
		if focus := g.Scene.GetFocus(); focus != nil && focus.GetName() == label {
			g.tap(h.accept)
			return
		}
		g.tap(h.down)
	}
	t.Fatalf("the focus never came to %q", label)
}

func TestKeysAloneOrAPadAlonePlayEveryScreen(t *testing.T) {
	for name, h := range handsByName {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			settingsFile := filepath.Join(folder, "settings.json")
			g := New(Config{Seed: 1, SaveFile: filepath.Join(folder, "arena.json"), Settings: settings.Load(settingsFile)})
			g.choose(t, h, "Settings")
			g.choose(t, h, "Back")
			expect.Equal(t, g.Scene.GetFocus().GetName(), "Settings")
			g.tap(h.up)
			g.choose(t, h, "Play")
			expect.Equal(t, g.Status(), "playing")

			hero := g.match.Hero
			hero.agent.Warp(vec{})
			h.steer(g.Scene.Input(), true)
			g.run(30)
			h.steer(g.Scene.Input(), false)
			g.run(30)
			stop := positionOf(hero.GetGameObject())
			expect.Within(t, stop.X(), heroSpeed/2, 0.3)
			expect.Mentions(t, g.shownText(), h.help)

			// The enemy is behind the hero, so the bolt must be aimed.
			enemy := g.spawnStill(imp, stop.Sub(vec{8.5, 0, 0}))
			g.run(2)
			g.tap(h.bolt)
			g.run(45)
			expect.Equal(t, enemy.health().Points, breeds[imp].health-55)
			g.tap(h.strike)
			expect.Equal(t, enemy.GetGameObject().GetOutline(), enemyOutline)
			g.run(150)
			expect.Equal(t, g.match.Kills, 1)
			hero.Bag.Items[herb] = 2
			g.tap(h.potion)
			expect.Equal(t, hero.Bag.Potions, 2)

			g.tap(h.pause)
			g.choose(t, h, "Save")
			expect.Mentions(t, g.shownText(), "Saved.")
			g.choose(t, h, "Settings")
			g.choose(t, h, "Fullscreen")
			g.tap(h.back)
			expect.Equal(t, settings.Load(settingsFile).Fullscreen, true)
			expect.Equal(t, g.Scene.Clock().TimeScale(), 0)
			g.choose(t, h, "Menu")
			g.choose(t, h, "Continue")
			expect.Equal(t, g.match.Kills, 1)

			g.match.Hero.hurt(2 * heroHealth)
			g.run(100)
			g.choose(t, h, "Menu")
			g.choose(t, h, "Quit")
			expect.Equal(t, g.Scene.IsQuitting(), true)
		})
	}
}

func TestSwitchQualityHearsOnlyOfAChange(t *testing.T) {
	h := handsByName["keys"]
	switches := 0
	g := New(Config{Seed: 1, SwitchQuality: func() { switches++ }})
	g.choose(t, h, "Settings")
	g.choose(t, h, "Back")
	expect.Equal(t, switches, 0)

	g.choose(t, h, "Settings")
	g.choose(t, h, "Quality")
	g.tap(h.down)
	g.tap(h.accept)
	g.choose(t, h, "Back")
	expect.Equal(t, switches, 1)
}

func TestAPressThatWorksADialogIsNoOrder(t *testing.T) {
	g := New(Config{Seed: 1, SkipMenu: true})
	hero := g.match.Hero
	hero.Bag.Items = [itemCount]int{ore: 3, hide: 3, crystal: 2}
	g.spawnStill(imp, positionOf(hero.GetGameObject()).Add(vec{0, 0, 5}))
	g.run(2)
	for _, resume := range []input.Key{input.PadA, input.PadX, input.PadB} {
		g.tap(input.PadStart)
		g.tap(input.PadLeft)
		g.tap(resume)
		expect.Equal(t, g.Scene.Clock().TimeScale(), 1)
	}
	g.match.end(Won)
	g.run(100)
	g.tap(input.PadUp)
	g.tap(input.PadB)
	expect.Equal(t, hero.Target == nil, true)
	expect.Equal(t, hero.Cooldowns, [skillCount]float32{})
	expect.Equal(t, hero.Bag.Items[crystal], 2)
}

// spawnStill adds a monster that does not wander.
func (g *Game) spawnStill(b breed, at vec) *Creature {
	o := g.match.spawn(b, at, false)
	facade.Data[Monster](o).Edit().Wait = 100
	return facade.GetComponent[*Creature](o)
}
