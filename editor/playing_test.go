package editor

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

const riser = `{"name": "Riser", "scripts": [{"type": "Probe", "fields": {"Speed": 60}}]}, {"name": "Eye", "components": {"Camera": {}}}`

type score struct{ points int }

func TestStoppingBringsEverythingBack(t *testing.T) {
	game := newGame()
	ecs.SetResource(game.World(), score{})
	own := game.NewGameObject("The game's own")
	r := openIn(t, game, newFolder(t, riser))
	hooks := hooksOf(game)
	var draws []float32
	hooks.on["Init"] = func(p *probe) { draws = append(draws, game.Random().Float32()) }
	hooks.on["Update"] = func(*probe) {
		ecs.Resource[score](game.World()).points++
		game.NewGameObject("Spawned")
		own.Destroy()
		game.Debug().Line(mgl32.Vec3{}, mgl32.Vec3{1, 0, 0}, render.Pen{})
	}
	hooks.on["OnDestroy"] = func(*probe) { game.NewGameObject("Last words", &probe{}) }
	r.press("Row Riser")
	r.control(input.KeyD, input.KeyZ)
	expect.Equal(t, len(hooks.calls), 0)

	objects := game.World().Len()
	lines := func() int { return len(render.NewBuilder(game.World()).Build(64, 64, render.Quality{}).Lines) }
	gridLines := lines()
	for range 2 {
		r.control(input.KeyP)
		expect.Equal(t, r.title().format("Editor"), "room.json (playing) - Editor")
		expect.Greater(t, r.position("Riser")[1], 1)
		r.press("Stop")
		expect.Equal(t, r.position("Riser"), []float32{0, 0, 0})
		expect.Equal(t, game.World().Len(), objects)
		expect.Equal(t, lines(), gridLines)
		expect.Equal(t, own.IsDestroyed(), false)
		expect.Equal(t, ecs.Resource[score](game.World()).points, 0)
		expect.Equal(t, game.Clock().Frame(), 0)
	}
	expect.Equal(t, draws, []float32{draws[0], draws[0]})
	expect.Equal(t, hooks.calls["OnDestroy"], 2)
	expect.Equal(t, r.doc.Selection(), []string{"Riser"})
	expect.Equal(t, r.doc.CanRedo(), true)
}

func TestPlayRunsScriptsInTheOrderOfTheFile(t *testing.T) {
	r := open(t, `{"name": "First", "scripts": [{"type": "Probe"}]}, {"name": "Second", "scripts": [{"type": "Probe"}]}`)
	var woken []string
	hooksOf(r.game).on["Init"] = func(p *probe) { woken = append(woken, p.GetGameObject().GetName()) }
	r.press("Row First")
	r.Tap(input.KeyDelete)
	r.control(input.KeyZ)
	r.press("Play")
	expect.Equal(t, woken, []string{"First", "Second"})
}

func TestASceneWithNoSnapshotSaysSoAndStillStops(t *testing.T) {
	game := newGame()
	own := game.NewGameObject("The game's own", &probe{})
	r := openIn(t, game, newFolder(t, riser))
	hooksOf(game).on["Update"] = func(*probe) { game.Clock().SetTimeScale(2) }
	r.press("Play")
	expect.Mentions(t, r.statusText(), "only the file's objects", "WithScriptState")
	r.press("Stop")
	expect.Equal(t, r.position("Riser"), []float32{0, 0, 0})
	expect.Equal(t, own.IsDestroyed(), false)
	expect.Equal(t, game.Clock().TimeScale(), 1)
}

func TestPausingAndStepping(t *testing.T) {
	r := open(t, riser)
	r.press("Step")
	r.Wait(5)
	expect.Equal(t, r.game.Clock().Frame(), 1)
	r.holding(input.KeyLeftAlt, func() { r.control(input.KeyP) })
	expect.Equal(t, r.game.Clock().Frame(), 2)
	expect.Equal(t, r.layers()[0].Mute, true)
	r.holding(input.KeyLeftShift, func() { r.control(input.KeyP) })
	expect.Greater(t, r.game.Clock().Frame(), 4)
	expect.Equal(t, r.layers()[0].Mute, false)
}

func TestNothingIsEditedDuringPlay(t *testing.T) {
	r := open(t, riser)
	r.press("Row Riser", "Play")
	r.Tap(input.KeyDelete)
	r.control(input.KeyD)
	r.Drag(r.at("File arm.gltf"), r.at("View"))
	r.Drag(r.at("Row Eye"), r.at("Row Riser"))
	r.press("Create", "Cube", "Row Eye")
	expect.Mentions(t, r.statusText(), "during play")
	expect.Equal(t, r.doc.IsDirty(), false)
	expect.Equal(t, r.doc.Selection(), []string{"Eye"})
}

func TestAPanicOnlyEndsPlay(t *testing.T) {
	for _, hook := range []string{"Init", "Update", "OnDestroy"} {
		r := open(t, riser)
		hooksOf(r.game).on[hook] = func(p *probe) {
			p.Scene().ChangeScene(func(*facade.Scene) { t.Error("the change of scene outlasted play") })
			p.GetGameObject().AddComponent(nil)
		}
		r.press("Play", "Stop")
		expect.Equal(t, r.isPlaying(), false)
		expect.Mentions(t, r.statusText(), hook+` of *editor.probe on "Riser" panicked`, "AddComponent", "playing_test.go:")

		clear(hooksOf(r.game).on)
		r.press("Play")
		r.Wait(3)
		expect.Greater(t, r.position("Riser")[1], 1)
	}
}

func TestASystemsPanicOnlyEndsPlay(t *testing.T) {
	game := newGame()
	all := game.World().Query()
	game.Engine().Add(systems.Update, ecs.System{Name: "wind", Run: func(*ecs.Context) {
		for range all.Tables() {
			panic("no air")
		}
	}})
	r := openIn(t, game, newFolder(t, riser))
	r.press("Play")
	expect.Mentions(t, r.statusText(), `system "wind" panicked: no air`, "playing_test.go:")
	expect.Equal(t, r.outline(), []string{"Riser", "Eye"})
	expect.Equal(t, game.Clock().Frame(), 0)
}

func TestQuitAndChangeSceneLastOnlyUntilPlayEnds(t *testing.T) {
	r := open(t, riser)
	hooks := hooksOf(r.game)
	hooks.on["Update"] = func(p *probe) { p.Scene().Quit() }
	r.press("Play")
	expect.Equal(t, []bool{r.isPlaying(), r.done}, []bool{false, false})
	expect.Mentions(t, r.statusText(), "has quit")

	hooks.on["Update"] = func(p *probe) {
		p.Scene().ChangeScene(func(s *facade.Scene) { s.NewGameObject("Level 2") })
	}
	r.press("Play")
	r.Wait(2)
	expect.NotEqual(t, r.game.Find("Level 2"), nil)
	expect.Mentions(t, r.statusText(), "no camera")
	r.press("Stop")
	expect.Equal(t, r.game.Find("Level 2"), nil)
	expect.Equal(t, r.game.Find("Riser"), r.object("Riser"))
}

func TestTheGameGetsTheInputOfTheView(t *testing.T) {
	r := open(t, riser)
	game := r.game.Input()
	r.press("Play")
	area := r.layout.viewArea()
	r.Point(mgl32.Vec2{float32(area.Min.X + 30), float32(area.Min.Y + 40)})
	expect.Equal(t, game.MousePosition(), mgl32.Vec2{30, 40})
	expect.Equal(t, game.ScreenSize(), mgl32.Vec2{float32(area.Dx()), float32(area.Dy())})
	r.Down(input.KeyF3)
	expect.Equal(t, []bool{game.JustPressed(input.KeyF3), r.ui.Input().JustPressed(input.KeyF3)}, []bool{true, false})
	r.Type("hé")
	expect.Equal(t, game.TypedText(), "hé")
	r.ui.Input().MoveStick(input.LeftStick, mgl32.Vec2{1, 0})
	for _, key := range []input.Key{input.KeyW, input.MouseLeft, input.PadA} {
		r.Down(key)
		expect.Equal(t, game.JustPressed(key), true)
		r.Up(key)
		expect.Equal(t, game.Held(key), false)
	}
	expect.Equal(t, game.Stick(input.LeftStick), mgl32.Vec2{1, 0})

	r.Point(r.at("Toolbar").Add(mgl32.Vec2{300, 0}))
	r.Down(input.MouseLeft)
	r.Point(r.at("View"))
	expect.Equal(t, game.Held(input.MouseLeft), false)
	r.Up(input.MouseLeft)

	// A key that comes up in a pause does not stick, and one that is only tapped is not seen.
	r.Down(input.KeyW)
	r.press("Pause")
	r.Up(input.KeyW)
	r.Tap(input.KeySpace)
	r.press("Pause")
	expect.Equal(t, []bool{game.Held(input.KeyW), game.Held(input.KeySpace)}, []bool{false, false})
}

func TestEscapeFreesALockedCursor(t *testing.T) {
	r := open(t, riser)
	hooksOf(r.game).on["Init"] = func(p *probe) { p.Input().SetCursor(input.CursorLocked) }
	window := r.ui.Input()
	look := func() float32 {
		window.MoveMouseBy(mgl32.Vec2{7, 0})
		r.Wait(1)
		return r.game.Input().MouseDelta()[0]
	}
	r.press("Play")
	expect.Equal(t, window.Cursor(), input.CursorLocked)
	expect.Equal(t, look(), 7)

	r.Tap(input.KeyEscape)
	r.Point(r.at("View"))
	expect.Equal(t, window.Cursor(), input.CursorNormal)
	expect.Equal(t, look(), 0)
	r.press("View")
	expect.Equal(t, look(), 7)
	r.control(input.KeyP)
	expect.Equal(t, window.Cursor(), input.CursorNormal)
}
