// Package arena is a quarter-view survival game, written through Facet's public API alone.
//
// The hero, the boss and the screens are scripts. The horde is a system, over the same objects that scripts wound and kill.
package arena

import (
	"github.com/facet/facet/asset"
	"github.com/facet/facet/cmd/game/progress"
	"github.com/facet/facet/cmd/game/settings"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
)

// Config says which game to set up.
type Config struct {
	Seed uint64
	// Bot plays, through the keyboard and the mouse.
	Bot bool
	// SkipMenu starts with a match.
	SkipMenu bool
	// SaveFile is where a match is saved. With none, saving is off.
	SaveFile string
	// Settings is what the settings screen changes. With none, the game has the defaults and keeps no file.
	Settings *settings.Settings
	// SwitchQuality, if set, is called when the player leaves the settings screen with the other graphics setting.
	SwitchQuality func()
}

// Outcome is how a match stands.
type Outcome = progress.Outcome

// The outcomes.
const (
	Playing = progress.Playing
	Won     = progress.Won
	Lost    = progress.Lost
)

// Game is one scene, which shows the menu and the matches in turn.
type Game struct {
	Scene *facade.Scene

	config       Config
	match        *Match // nil in the menu
	mapQueries   mapQueries
	blobMaterial *asset.Material
}

// link is a resource through which a script finds the Game that its scene belongs to.
type link struct{ game *Game }

func (*link) OutsideSnapshots() {}

func gameOf(s *facade.Scene) *Game { return ecs.Resource[link](s.World()).game }

// New sets a game up.
func New(config Config) *Game {
	if config.Settings == nil {
		config.Settings = settings.Default()
	}
	g := &Game{config: config, Scene: newScene(config.Seed), blobMaterial: newBlobMaterial()}
	ecs.SetResource(g.Scene.World(), link{g})
	g.mapQueries = newMapQueries(g.Scene.World())
	addControls(g.Scene)
	addHorde(g.Scene.Engine())
	if config.SkipMenu {
		g.startMatch(g.Scene)
	} else {
		g.showMenu(g.Scene, "")
	}
	return g
}

// newScene registers a name for every script, component and asset that a saved match holds.
func newScene(seed uint64) *facade.Scene {
	shared := sharedAssets()
	return facade.NewScene(
		// The environment follows the quality, which a recording must not depend on.
		facade.WithEngineOptions(systems.WithSeed(seed), systems.WithLocal[render.Environment]()),
		facade.WithLibrary(shared.library),
		facade.WithScript[*Match]("Match"),
		facade.WithScript[*Hero]("Hero"),
		facade.WithScript[*Inventory]("Inventory"),
		facade.WithScript[*Creature]("Creature"),
		facade.WithScript[*Boss]("Boss"),
		facade.WithScript[*Bolt]("Bolt"),
		facade.WithScript[*Pickup]("Pickup"),
		facade.WithScript[*Chest]("Chest"),
		facade.WithData[Health]("Health"),
		facade.WithData[Monster]("Monster"),
		facade.WithAsset("hero", shared.heroStates),
		facade.WithAsset("imp", shared.states[imp]),
		facade.WithAsset("wolf", shared.states[wolf]),
		facade.WithAsset("boss", shared.states[golem]),
	)
}

// Outcome returns how the match stands.
func (g *Game) Outcome() Outcome {
	if g.match == nil {
		return Playing
	}
	return g.match.Outcome
}

// Status is a line for the window's title.
func (g *Game) Status() string {
	if g.match == nil {
		return "menu"
	}
	return string(g.match.Outcome)
}

// markUnsaved leaves an object out of a saved match, which builds it afresh or does without it.
func markUnsaved(o *facade.GameObject) *facade.GameObject {
	facade.Data[facade.Unsaved](o).Set(facade.Unsaved{})
	return o
}

// addChild gives a new object a parent, and returns the child. A new object cannot make a cycle, so this cannot fail.
func addChild(parent, child *facade.GameObject) *facade.GameObject {
	must(0, child.GetTransform().SetParentLocal(parent.GetTransform()))
	return child
}

// must is for what can fail only if the program itself is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
