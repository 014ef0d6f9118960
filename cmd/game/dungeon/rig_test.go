package dungeon

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/facet/facet/cmd/game/settings"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/input"
)

const frame = time.Second / 60

// newYard returns a game in a small level of its own: 36 by 12 metres of floor, the hero at the origin facing -Z, and some entries more.
func newYard(t *testing.T, entries ...string) *Game {
	t.Helper()
	entries = append(entries,
		`{"name": "Navigation", "components": {"NavMesh": {"Size": [36, 12, 24], "AgentRadius": 0.5, "CellSize": 0.25}}}`,
		instance("floor-square", "West", vec{-12, 0, 0}, ""),
		instance("floor-square", "Middle", vec{}, ""),
		instance("floor-square", "East", vec{12, 0, 0}, ""),
		instance("hero", "Hero", vec{}, ""))
	text := `{"format": "facet-scene", "version": 2, "settings": {"SeparateLayers": [[1, 3], [2, 3]]}, "objects": [` + strings.Join(entries, ",") + "]}"
	g := &Game{Scene: newScene(1), config: Config{Settings: settings.Default()}}
	t.Cleanup(g.Scene.Close)
	expect.NoError(t, g.Scene.Load(strings.NewReader(text)))
	g.enterLevel()
	g.run(2 * frame)
	return g
}

func instance(prefab, name string, at vec, more string) string {
	return fmt.Sprintf(`{"name": %q, "prefab": "prefabs/%s.json", "position": [%v, %v, %v], %s}`, name, prefab, at[0], at[1], at[2], more)
}

func newGame(t *testing.T, config Config) *Game {
	g := New(config)
	t.Cleanup(g.Scene.Close)
	g.run(2 * frame)
	return g
}

func (g *Game) run(span time.Duration) { g.runUntil(span, func() bool { return false }) }

// runUntil reports whether the condition came true in time.
func (g *Game) runUntil(span time.Duration, condition func() bool) bool {
	for range span / frame {
		g.Scene.Step(frame)
		if condition() {
			return true
		}
	}
	return false
}

func (g *Game) tap(key input.Key) {
	g.Scene.Input().Press(key)
	g.Scene.Step(frame)
	g.Scene.Input().Release(key)
	g.run(2 * frame)
}

func (g *Game) hold(key input.Key, span time.Duration) {
	g.Scene.Input().Press(key)
	g.run(span)
	g.Scene.Input().Release(key)
}

// click works the widget of a name with the mouse.
func (g *Game) click(t *testing.T, name string) {
	t.Helper()
	o := g.Scene.Find(name)
	if o == nil {
		t.Fatalf("there is no %q among:\n%s", name, g.shownText())
	}
	low, high := o.GetWidget().GetScreenRect()
	g.Scene.Input().MoveMouse(low.Add(high).Mul(0.5))
	g.tap(input.MouseLeft)
}

func (g *Game) shownText() (text string) {
	for e := range g.Scene.World().Query(ecs.With[ui.Widget](g.Scene.World())).Entities() {
		text += g.Scene.ObjectOf(e).GetWidget().GetText() + "\n"
	}
	return text
}

func (g *Game) positionOf(name string) vec { return g.Scene.Find(name).GetTransform().GetPosition() }

func (g *Game) teleport(to vec) { g.hero.GetTransform().SetPosition(to) }

func script[T any](g *Game, name string) T {
	return facade.GetComponentInChildren[T](g.Scene.Find(name))
}
