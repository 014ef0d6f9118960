//go:build linux

package main

import (
	"encoding/json"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/facet/facet/cmd/game/sandbox"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/xvfb"
)

// A window needs the main thread, so with this set the test binary is the game.
const beGame = "FACET_TEST_BE_GAME"

func TestMain(m *testing.M) {
	if os.Getenv(beGame) != "" {
		main()
	}
	os.Exit(m.Run())
}

func runGame(args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	return run(args, &out, &errs), out.String(), errs.String()
}

func parse(t *testing.T, stdout string) (r result) {
	t.Helper()
	expect.NoError(t, json.Unmarshal([]byte(stdout), &r))
	return r
}

func played(t *testing.T, args ...string) result {
	t.Helper()
	status, stdout, stderr := runGame(append(args, "-json", "-n", "300")...)
	if status != 0 {
		t.Fatalf("status %d: %s", status, stderr)
	}
	return parse(t, stdout)
}

func TestResultDependsOnTheSeedAndNotOnGraphics(t *testing.T) {
	path := filepath.Join(t.TempDir(), "last frame.png")
	headless := played(t, "-headless", "-bot", "-frames", "50")
	drawn := played(t, "-screenshot", path, "-bot", "-frames", "50")
	expect.Equal(t, headless.Frames, 50)
	expect.Equal(t, headless.Outcome, "playing")
	expect.Equal(t, headless.DrawCalls, 0)
	expect.Between(t, headless.Objects, 301, 500) // the darts, and the ground's tiles and the gems
	expect.Equal(t, drawn.Hash, headless.Hash)
	expect.Between(t, drawn.DrawCalls, 1, 50)
	expect.NotEqual(t, played(t, "-headless", "-bot", "-frames", "50", "-seed", "2").Hash, headless.Hash)

	file, err := os.Open(path)
	expect.NoError(t, err)
	defer file.Close()
	picture, err := png.Decode(file)
	expect.NoError(t, err)
	colors := map[[3]uint32]bool{}
	for x := range pictureWidth {
		r, g, b, _ := picture.At(x, pictureHeight/2).RGBA()
		colors[[3]uint32{r, g, b}] = true
	}
	expect.Greater(t, len(colors), 10)
}

func TestARunEndsWithTheWin(t *testing.T) {
	r := played(t, "-headless", "-bot", "-frames", "36000")
	expect.Equal(t, r.Outcome, "won")
	expect.Between(t, r.Frames, 60, 3600)
}

func TestProblemsTakeOneLine(t *testing.T) {
	t.Setenv("DISPLAY", "")
	for args, want := range map[string]struct {
		status int
		text   string
	}{
		"-scene maze":               {2, "choose from arena, dungeon, swarm"},
		"-scene dungeon -n 5":       {2, "size of the swarm"},
		"-n -1":                     {2, "0 to 2000000"},
		"-frames 0":                 {2, "1 or more"},
		"-fullscreen -headless":     {2, "needs a window"},
		"-edit=":                    {2, "file name"},
		"-edit a.json -bot":         {2, "-bot does not go with -edit"},
		"-edit a.json -scene arena": {2, "-scene does not go with -edit"},
		"-edit .":                   {1, "is not a file"},
		"-edit no/a.json":           {1, "folder must exist"},
		"-edit a.json -mute":        {1, "no display"},
		"-fast":                     {2, "-headless"},
		"-screenshot=":              {2, "file name"},
		"-n 1":                      {1, "-screenshot"},
		"-n 1 -frames 1 -screenshot " + filepath.Join(t.TempDir(), "no", "a.png"): {1, "no such file"},
	} {
		status, stdout, stderr := runGame(strings.Fields(args)...)
		expect.Equal(t, []any{status, stdout, strings.Count(stderr, "\n")}, []any{want.status, "", 1})
		expect.Mentions(t, stderr, want.text)
	}
}

func TestPlayingInARealWindow(t *testing.T) {
	display := xvfb.Start(t)
	var stdout strings.Builder
	command := display.Command(os.Args[0], "-n", "300", "-bot", "-json")
	command.Env = append(command.Env, beGame+"=1")
	command.Stdout = &stdout
	command.Stderr = os.Stderr
	expect.NoError(t, command.Start())
	display.Focus("Facet swarm: .*[1-4]/4")
	display.Do("key", "Escape")
	expect.NoError(t, command.Wait())
	expect.Greater(t, parse(t, stdout.String()).DrawCalls, 0)
}

func TestFullscreenWithAFrenchKeyboard(t *testing.T) {
	display := xvfb.Start(t)
	display.StartWindowManager()
	display.Run("setxkbmap", "fr")
	command := display.Command(os.Args[0], "-n", "10", "-fullscreen", "-mute")
	command.Env = append(command.Env, beGame+"=1")
	command.Stderr = os.Stderr
	expect.NoError(t, command.Start())
	id := display.Focus("Facet swarm: .* ZQSD or arrows")
	display.Await("Geometry: 1600x1000", "xdotool", "getwindowgeometry", id)
	display.Do("key", "Escape")
	expect.NoError(t, command.Wait())
}

func TestEditingANewFileInARealWindow(t *testing.T) {
	display := xvfb.Start(t)
	display.StartWindowManager()
	path := filepath.Join(t.TempDir(), "room.json")
	command := display.Command(os.Args[0], "-edit", path, "-mute", "-quality", "low")
	command.Env = append(command.Env, beGame+"=1")
	command.Stderr = os.Stderr
	expect.NoError(t, command.Start())
	id := display.Focus("room.json - Facet editor")
	display.Do("key", "ctrl+shift+n")
	display.Await("room.json* -", "xdotool", "getwindowname", id)
	display.Do("key", "ctrl+s")
	display.Await("room.json -", "xdotool", "getwindowname", id)
	display.Do("key", "alt+F4")
	expect.NoError(t, command.Wait())

	scene := sandbox.New(1)
	expect.NoError(t, scene.LoadFile(path))
	expect.NotEqual(t, scene.Find("Empty"), nil)
}
