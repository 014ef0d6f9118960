// Package dungeon is a third-person game, written through Facet's public API alone.
//
// The level and its prefabs are in the folder files. They hold the scripts of this package, with their numbers and sounds,
// so the level also plays in the editor. A Game adds the menus, the settings and the save.
package dungeon

import (
	"embed"
	"io/fs"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/cmd/game/progress"
	"github.com/facet/facet/cmd/game/settings"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
)

//go:embed files
var embedded embed.FS

// library loads each embedded file once, for all scenes.
var library = asset.NewLibrary(must(fs.Sub(embedded, "files")))

const levelFile = "level.json"

// Config says which game to set up.
type Config struct {
	Seed uint64
	// Bot plays, through the keyboard and the mouse.
	Bot bool
	// SkipMenu starts in the level.
	SkipMenu bool
	// SaveFile is where the game is saved. With none, saving is off.
	SaveFile string
	// Settings are the player's, or nil for the defaults.
	Settings *settings.Settings
}

// Game is one scene, which shows the menu and the level in turn.
type Game struct {
	Scene *facade.Scene

	config Config
	hero   *Hero // It is nil in the menu.
}

// New sets a game up.
func New(config Config) *Game {
	if config.Settings == nil {
		config.Settings = settings.Default()
	}
	g := &Game{config: config, Scene: newScene(config.Seed)}
	config.Settings.Rebindable(g.Scene, "dungeon", actionMove, actionAttack, actionUse, actionDrink, actionInventory)
	if config.SkipMenu {
		g.startLevel(g.Scene)
	} else {
		g.startMenu("")
	}
	return g
}

// Scripts names the scripts that the game's files hold. A scene that has these and BindActions can play the level.
func Scripts() []facade.Option {
	return []facade.Option{
		facade.WithScript[*Hero]("Hero"),
		facade.WithScript[*OrbitCamera]("OrbitCamera"),
		facade.WithScript[*HUD]("HUD"),
		facade.WithScript[*Inventory]("Inventory"),
		facade.WithScript[*Fighter]("Fighter"),
		facade.WithScript[*Enemy]("Enemy"),
		facade.WithScript[*Ambush]("Ambush"),
		facade.WithScript[*Door]("Door"),
		facade.WithScript[*Gate]("Gate"),
		facade.WithScript[*Blade]("Blade"),
		facade.WithScript[*Chest]("Chest"),
		facade.WithScript[*Pickup]("Pickup"),
		facade.WithScript[*Flame]("Flame"),
		facade.WithScript[*Exit]("Exit"),
	}
}

func newScene(seed uint64) *facade.Scene {
	engine := facade.WithEngineOptions(systems.WithSeed(seed), systems.WithLocal[render.Environment]())
	options := append(Scripts(), facade.WithLibrary(library), engine)
	scene := facade.NewScene(options...)
	BindActions(scene.Input())
	return scene
}

// Outcome returns how the game stands.
func (g *Game) Outcome() progress.Outcome {
	if g.hero == nil {
		return progress.Playing
	}
	return g.hero.Outcome
}

// Status is a line for the window's title.
func (g *Game) Status() string {
	switch {
	case g.hero == nil:
		return "menu"
	case g.Scene.Clock().TimeScale() == 0:
		return "paused"
	}
	return string(g.hero.Outcome)
}

// startMenu shows the menu in front of the level, which goes on without its hero.
func (g *Game) startMenu(message string) {
	g.hero = nil
	must(g.Scene.OpenFile(levelFile))
	// OnDestroy removes the hero at once. After Destroy it would stay to the end of the frame.
	requireHero(g.Scene).GetGameObject().OnDestroy()
	requireObject(g.Scene, "Menu camera").SetActive(true)
	g.addScreens().showMenu(message)
}

// startLevel opens the level, and does not just load it, so that a save can leave out the scenery.
func (g *Game) startLevel(scene *facade.Scene) {
	must(scene.OpenFile(levelFile))
	g.enterLevel()
}

// enterLevel adds what the game has, new or continued, besides the objects of its file.
func (g *Game) enterLevel() {
	g.hero = requireHero(g.Scene)
	g.hero.Camera.settings = g.config.Settings
	g.addScreens()
	if g.config.Bot {
		markUnsaved(g.Scene.NewGameObject("Bot", &bot{hero: g.hero}))
	}
}

// addScreens also adds what else follows the settings: the look and the music.
func (g *Game) addScreens() *screens {
	music := facade.NewAudioSource(sound("ambience"))
	music.SetLoop(true)
	music.Play()
	s := &screens{game: g}
	markUnsaved(g.Scene.NewGameObject("Screens", s, &look{}, music, g.config.Settings.Music(0.3)))
	return s
}

// must is for what can fail only if the program or its files are wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
