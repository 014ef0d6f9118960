package settings

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/input"
)

func show(s *Settings, options Screen) (*facade.Scene, player.Player[input.Key]) {
	scene := facade.NewScene()
	s.Apply(scene)
	s.Show(scene, options)
	p := player.New(scene, scene.Input(), input.MouseLeft)
	p.Wait(1)
	return scene, p
}

func captureLog(t *testing.T) *strings.Builder {
	var logged strings.Builder
	log.SetOutput(&logged)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	return &logged
}

func TestKeysOrAPadChangeEverySettingAndTheFileKeepsThem(t *testing.T) {
	for name, keys := range map[string]struct{ accept, down, left input.Key }{
		"keys": {input.KeyEnter, input.KeyDown, input.KeyLeft},
		"pad":  {input.PadA, input.PadDown, input.PadLeft},
	} {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "new folder", "settings.json")
			s := Load(file)
			closed := 0
			scene, p := show(s, Screen{Look: true, OnClose: func() { closed++ }})
			music := scene.NewGameObject("Music", facade.NewAudioSource(nil), s.Music(0.5)).GetAudioSource()

			p.Tap(keys.accept, keys.down, keys.accept)
			p.Tap(keys.down, keys.accept)
			p.Tap(keys.down, keys.accept)
			p.Tap(keys.down, keys.left)
			p.Tap(keys.down, keys.left, keys.left)
			p.Tap(keys.down, keys.left)
			p.Tap(keys.down, keys.accept)
			expect.Equal(t, closed, 0)
			p.Tap(keys.down, keys.accept)
			expect.Equal(t, closed, 1)
			expect.Equal(t, s.IsShown(), false)

			expect.Equal(t, scene.Display().Quality().NoShadows, true)
			expect.Equal(t, scene.Display().Fullscreen(), true)
			expect.Equal(t, scene.Display().VSync(), false)
			expect.Within(t, scene.GetVolume(), 0.95, 1e-5)
			expect.Within(t, music.GetVolume(), 0.45, 1e-5)
			look := s.Look(mgl32.Vec2{10, 10})
			expect.Within(t, look.X(), 8.75, 1e-3)
			expect.Within(t, look.Y(), -8.75, 1e-3)
			expect.Equal(t, Load(file).Values, s.Values)
		})
	}
}

func TestTheMouseWorksTheScreen(t *testing.T) {
	s := Default()
	scene, p := show(s, Screen{})
	expect.Equal(t, scene.Find("Invert look") == nil, true)
	p.Click(player.Middle(scene.Find("Volume").GetWidget().GetScreenRect()))
	expect.Within(t, scene.GetVolume(), 0.5, 0.02)
	expect.NoError(t, scene.Save(io.Discard))
	p.Click(player.Middle(scene.Find("Back").GetWidget().GetScreenRect()))
	expect.Equal(t, s.IsShown(), false)
	expect.Equal(t, scene.World().Len(), 0)
}

func TestCancelClosesTheListAndThenTheScreen(t *testing.T) {
	for _, cancel := range []input.Key{input.KeyEscape, input.PadB} {
		s := Default()
		_, p := show(s, Screen{})
		p.Tap(input.KeyEnter, input.KeyDown, cancel)
		expect.Equal(t, s.IsShown(), true)
		p.Tap(cancel)
		expect.Equal(t, s.IsShown(), false)
		expect.Equal(t, s.Values, defaults)
	}
}

func TestAChangeOfSceneEndsTheScreen(t *testing.T) {
	s := Default()
	scene, p := show(s, Screen{})
	expect.Panic(t, func() { s.Show(scene, Screen{}) }, "IsShown")
	scene.ChangeScene(func(*facade.Scene) {})
	p.Wait(1)
	expect.Equal(t, s.IsShown(), false)
}

func TestAValueThatTheProgramSetsStaysOutOfTheFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "settings.json")
	s := Load(file)
	s.Quality = Low
	_, p := show(s, Screen{})
	p.Tap(input.KeyDown, input.KeyEnter)
	want := defaults
	want.Fullscreen = true
	expect.Equal(t, Load(file).Values, want)
}

func TestAFileSavedByNotepadLoads(t *testing.T) {
	file := filepath.Join(t.TempDir(), "settings.json")
	expect.NoError(t, os.WriteFile(file, []byte("\uFEFF{\r\n\"Volume\": 0.5}\r\n"), 0o666))
	expect.Equal(t, Load(file).Volume, 0.5)
}

func TestADamagedFileGivesTheDefaultsAndIsKept(t *testing.T) {
	for damaged, cause := range map[string]string{
		``:                                  "unexpected end",
		`{"Fullscreen": true, "Volume": 9`:  "unexpected end",
		`{"Fullscreen": true, "Volume": 9}`: "0 to 1",
		`{"LookSpeed": 0}`:                  "LookSpeed",
		`{"Quality": "best"}`:               "auto, low, high",
		`{"VSync": "no"}`:                   "VSync",
		strings.Repeat(" ", maxFileSize+1):  "at most",
	} {
		logged := captureLog(t)
		file := filepath.Join(t.TempDir(), "settings.json")
		expect.NoError(t, os.WriteFile(file, []byte(damaged), 0o666))
		s := Load(file)
		expect.Equal(t, s.Values, defaults)
		expect.Mentions(t, logged.String(), file, cause)

		_, p := show(s, Screen{})
		p.Tap(input.KeyDown, input.KeyEnter, input.KeyDown, input.KeyEnter)
		kept, err := os.ReadFile(file + ".damaged")
		expect.NoError(t, err)
		expect.Equal(t, string(kept), damaged)
		expect.Equal(t, Load(file).Values, s.Values)
	}
}

func TestAFileThatCannotBeWrittenIsToldOf(t *testing.T) {
	logged := captureLog(t)
	folder := t.TempDir()
	scene, p := show(Load(folder), Screen{})
	p.Tap(input.KeyDown, input.KeyEnter)
	expect.Equal(t, scene.Display().Fullscreen(), true)
	expect.Mentions(t, scene.Find("Title").GetWidget().GetText(), "not saved")
	expect.Mentions(t, logged.String(), "could not be saved", folder)
}

func TestAutoIsLowOnlyWithNoGraphicsCard(t *testing.T) {
	expect.Equal(t, Auto.Render(true), Low.Render(false))
	expect.Equal(t, Auto.Render(false), render.Quality{})
	expect.Equal(t, High.Render(true), render.Quality{})
	expect.NoError(t, Low.Render(true).Check())
}

func TestAKeyIsReboundSwappedAndKept(t *testing.T) {
	file := filepath.Join(t.TempDir(), "settings.json")
	start := func() (*facade.Scene, *Settings) {
		scene := facade.NewScene()
		scene.Input().BindVector("move", input.WASD, input.LeftStick)
		scene.Input().Bind("jump", input.KeySpace, input.PadA)
		s := Load(file)
		s.Rebindable(scene, "test", "move", "jump")
		return scene, s
	}
	scene, s := start()
	s.Show(scene, Screen{})
	p := player.New(scene, scene.Input(), input.MouseLeft)
	jump := scene.Find("Jump")
	scene.SetFocus(jump)

	p.Tap(input.KeyEnter, input.KeyEscape, input.PadA, input.PadB)
	expect.Equal(t, jump.GetWidget().GetText(), "Space")
	expect.Equal(t, s.IsShown(), true)
	p.Tap(input.KeyEnter, input.KeyW)
	expect.Equal(t, jump.GetWidget().GetText(), "W")
	expect.Equal(t, scene.Find("Move forward").GetWidget().GetText(), "Space")
	p.Click(player.Middle(jump.GetWidget().GetScreenRect()))
	p.Tap(input.MouseLeft)
	expect.Equal(t, scene.Find("Question") == nil, true)

	next, _ := start()
	expect.Equal(t, next.Input().Bindings("jump"), []input.Key{input.MouseLeft, input.PadA})
	expect.Equal(t, next.Input().Bindings("move")[0], input.KeySpace)
}
