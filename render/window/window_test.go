//go:build cgo && linux

package window

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/xvfb"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

// A window needs the main thread, which tests do not get, so the test binary runs itself in a role.
const roleVariable = "FACET_TEST_ROLE"

func TestMain(m *testing.M) {
	roles := map[string]func() error{"report": reportEvents, "run": runUntilClosed, "ask": askBeforeClosing, "shooter": playShooter, "worlds": switchWorlds, "offscreen": func() error {
		_, err := NewOffscreen(8, 8)
		return err
	}}
	role := roles[os.Getenv(roleVariable)]
	if role == nil {
		os.Exit(m.Run())
	}
	err := role()
	fmt.Println("ended:", errors.Is(err, ErrNoDisplay), errors.Is(err, ErrNoOpenGL), err)
}

var watchedKeys = map[input.Key]string{input.KeyW: "w", input.Key7: "7", input.KeyF4: "f4", input.KeyLeft: "left", input.MouseRight: "right button"}

// reportEvents prints a line for everything that a game would notice.
func reportEvents() error {
	w, err := Open(Config{Title: "reporter", Width: 200, Height: 100})
	if err != nil {
		return err
	}
	defer w.Close()
	_, err = Open(Config{})
	fmt.Println("second window:", err)

	engine := litStage()
	engine.World().Spawn(ahead(2), cubeOf(red))
	in := input.Of(engine.World())
	fmt.Println("allocations", testing.AllocsPerRun(20, func() {
		w.Poll(engine.World())
		engine.Step(w.FrameTime())
		w.Draw(engine.World())
	}))
	for last := ""; w.Poll(engine.World()); {
		engine.Step(w.FrameTime())
		stats := w.Draw(engine.World())
		width, height := w.Size()
		if now := fmt.Sprint("size ", width, height, " draws ", stats.DrawCalls); now != last {
			last = now
			fmt.Println(now)
		}
		reportInput(in)
	}
	w.Close()
	engine.Step(0)
	fmt.Println("held after Close", in.Held(input.KeyLeft))
	return nil
}

func reportInput(in *input.State) {
	for key, name := range watchedKeys {
		if in.JustPressed(key) {
			fmt.Println("pressed", name, "at", in.MousePosition())
		}
		if in.JustReleased(key) {
			fmt.Println("released", name, "at", in.MousePosition())
		}
	}
	if in.ScrollDelta() != (mgl32.Vec2{}) {
		fmt.Println("scrolled", in.ScrollDelta())
	}
}

func runUntilClosed() error {
	engine := systems.NewEngine()
	engine.Add(systems.FixedUpdate, ecs.System{Run: func(*ecs.Context) { fmt.Println("fixed step") }})
	return Run(engine, Config{Title: "runner"})
}

// askBeforeClosing takes back the first request to close.
func askBeforeClosing() error {
	w, err := Open(Config{Title: "asker", Width: 200, Height: 100})
	if err != nil {
		return err
	}
	defer w.Close()
	game := litStage().World()
	game.Spawn(ahead(2), cubeOf(red))
	tool := flatStage().World()
	tool.Spawn(render.Camera{Overlay: true})
	tool.Spawn(ahead(9), cubeOf(green))
	fmt.Println("objects", w.DrawLayers(Layer{World: game, Area: image.Rect(50, 0, 150, 100)}, Layer{World: tool}).Objects)
	for w.Poll(tool) {
		time.Sleep(time.Millisecond)
	}
	w.KeepOpen()
	fmt.Println("kept open", w.Poll(tool))
	for w.Poll(tool) {
		time.Sleep(time.Millisecond)
	}
	return nil
}

type transcript struct {
	t     *testing.T
	lines *bufio.Scanner
	seen  []string
}

func startRole(t *testing.T, command *exec.Cmd, role string, env ...string) *transcript {
	command.Env = append(append(command.Environ(), roleVariable+"="+role), env...)
	output, err := command.StdoutPipe()
	expect.NoError(t, err)
	command.Stderr = command.Stdout
	expect.NoError(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() }) // it is killed if it has not ended
	return &transcript{t: t, lines: bufio.NewScanner(output)}
}

// await reads up to a line that starts with the prefix, and returns it.
func (s *transcript) await(prefix string) string {
	s.t.Helper()
	for s.lines.Scan() {
		s.seen = append(s.seen, s.lines.Text())
		if strings.HasPrefix(s.lines.Text(), prefix) {
			return s.lines.Text()
		}
	}
	s.t.Fatalf("no line starts with %q in:\n%s", prefix, strings.Join(s.seen, "\n"))
	return ""
}

func buildDesktop(t *testing.T) string {
	program := filepath.Join(t.TempDir(), "desktop")
	if output, err := exec.Command("cc", "-o", program, "testdata/desktop.c", "-lX11").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program
}

func TestRealWindow(t *testing.T) {
	display := xvfb.Start(t)
	desktop := buildDesktop(t)
	display.Run(desktop, "dpi", "192")
	game := startRole(t, display.Command(os.Args[0]), "report")
	expect.Mentions(t, game.await("second window:"), "open already")
	expect.Equal(t, game.await("allocations"), "allocations 0")
	game.await("size 400 200 draws 1")
	id := display.Focus("reporter")
	awaitRedCentre := func() {
		for start := time.Now(); display.Run(desktop, "centre", id) != "ff0000"; time.Sleep(10 * time.Millisecond) {
			if time.Since(start) > xvfb.Patience {
				t.Fatal("the cube does not show in the middle of the window")
			}
		}
	}
	awaitRedCentre()

	for key, name := range map[string]string{"7": "7", "F4": "f4", "Left": "left"} {
		display.Do("key", key)
		game.await("pressed " + name)
		game.await("released " + name)
	}
	display.Do("mousemove", "--window", id, "30", "40", "click", "--delay", "0", "3", "mousemove", "--window", id, "90", "70")
	expect.Equal(t, game.await("pressed right button"), "pressed right button at [30 40]")
	display.Do("click", "4")
	game.await("scrolled [0 1]")

	display.Do("windowsize", id, "900", "700")
	game.await("size 900 700 draws 1")
	awaitRedCentre()
	display.Run(desktop, "minimise", id)
	game.await("size 0 0 draws 0")
	display.Run(desktop, "restore", id)
	game.await("size 900 700 draws 1")

	display.Do("mousedown", "3")
	game.await("pressed right button")
	display.Do("keydown", "w")
	game.await("pressed w")
	startRole(t, display.Command(os.Args[0]), "run").await("fixed step")
	display.Focus("runner")
	game.await("released w")
	display.Do("mouseup", "3")
	display.Focus("reporter")
	display.Do("key", "7")
	game.await("released 7")
	expect.Mentions(t, strings.Join(game.seen, "\n"), "released right button at [-1 -1]")

	display.Do("keydown", "Left")
	game.await("pressed left")
	display.Run(desktop, "close", id)
	expect.Equal(t, game.await("held after Close"), "held after Close false")
	game.await("ended: false false <nil>")
}

func TestRunStepsUntilTheWindowIsClosed(t *testing.T) {
	display := xvfb.Start(t)
	game := startRole(t, display.Command(os.Args[0]), "run")
	game.await("fixed step")
	display.Run(buildDesktop(t), "close", display.Focus("runner"))
	game.await("ended: false false <nil>")
	expect.Equal(t, strings.Count(strings.Join(game.seen, "\n"), "no Camera is active"), 1)
}

func TestKeepOpenTakesBackOneRequestToClose(t *testing.T) {
	display := xvfb.Start(t)
	desktop := buildDesktop(t)
	game := startRole(t, display.Command(os.Args[0]), "ask")
	expect.Equal(t, game.await("objects"), "objects 2")
	id := display.Focus("asker")
	display.Run(desktop, "close", id)
	expect.Equal(t, game.await("kept open"), "kept open true")
	display.Run(desktop, "close", id)
	game.await("ended: false false <nil>")
}

func TestUnfitMachinesGetAnErrorThatSaysWhatToDo(t *testing.T) {
	const oldDriver = "MESA_GL_VERSION_OVERRIDE=3.3"
	display := xvfb.Start(t)
	for _, test := range []struct {
		role   string
		env    []string
		prefix string
		fix    string
	}{
		{"run", []string{"DISPLAY="}, "ended: true false", "xvfb-run"},
		{"run", []string{"DISPLAY=none"}, "ended: true false", "X11: Failed to open display none"},
		{"run", []string{oldDriver}, "ended: false true", "update the graphics driver"},
		{"offscreen", []string{"__EGL_VENDOR_LIBRARY_FILENAMES=" + filepath.Join(t.TempDir(), "none.json")}, "ended: false true", "libegl-mesa0"},
	} {
		game := startRole(t, display.Command(os.Args[0]), test.role, test.env...)
		expect.Mentions(t, game.await(test.prefix), test.fix)
		expect.Equal(t, len(game.seen), 1)
	}
}
