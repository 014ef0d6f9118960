//go:build cgo && linux

package editor

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/editor/internal/document"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/internal/testutil/xvfb"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

// A window needs the main thread, so with this set to a path the test binary is the editor.
const editVariable = "FACET_TEST_EDIT"

var smallWindow = window.Config{Width: 960, Height: 540, Mute: true, Quality: render.Quality{Samples: 1, NoShadows: true, Scale: 0.25}}

func TestMain(m *testing.M) {
	path := os.Getenv(editVariable)
	if path == "" {
		os.Exit(m.Run())
	}
	if err := runTalking(path); err != nil {
		log.Fatal(err)
	}
}

// runTalking is Run, but prints a line for each frame that has input. F12 panics right after an edit.
func runTalking(path string) error {
	w, err := window.Open(smallWindow)
	if err != nil {
		return err
	}
	defer w.Close()
	e := newEditor(newGame(), path)
	e.ui.Engine().Add(systems.Update, ecs.System{Name: "talk", Run: func(*ecs.Context) {
		keys := e.ui.Input().Uncaptured()
		if keys.JustPressed(input.KeyF11) {
			fmt.Println("caught up")
		}
		if keys.JustPressed(input.KeyF12) {
			e.create(&empty, "")
			panic("a bug in the editor")
		}
	}})
	return e.runIn(w, smallWindow)
}

// desktop is an editor in another process, and the mouse and keyboard of its display.
type desktop struct {
	t       *testing.T
	display *xvfb.Display
	process *exec.Cmd
	window  string
	output  *bufio.Reader
	errors  strings.Builder
}

func startEditor(t *testing.T, display *xvfb.Display, path string) *desktop {
	d := &desktop{t: t, display: display, process: display.Command(os.Args[0])}
	d.process.Env = append(d.process.Env, editVariable+"="+path)
	d.process.Stderr = &d.errors
	output, err := d.process.StdoutPipe()
	expect.NoError(t, err)
	d.output = bufio.NewReader(output)
	expect.NoError(t, d.process.Start())
	d.window = display.Focus(filepath.Base(path) + " - Facet editor")
	return d
}

// do runs xdotool, and waits until a frame has seen what that did.
func (d *desktop) do(args ...string) {
	d.display.Do(args...)
	d.display.Do("key", "F11")
	if _, err := d.output.ReadString('\n'); err != nil {
		d.t.Fatalf("the editor has ended with %v:\n%s", d.process.Wait(), &d.errors)
	}
}

func (d *desktop) awaitTitle(title string) {
	d.display.Await(title, "xdotool", "getwindowname", d.window)
}

// twin gives the same input to an editor with no window, which knows where the widgets are, and to a desktop.
type twin struct {
	*input.State
	desktop *desktop
}

var keysyms = map[input.Key]string{input.KeyLeftControl: "Control_L", input.KeyLeftShift: "Shift_L", input.KeyEnter: "Return"}

func (w twin) send(key input.Key, way string) {
	if key == input.MouseLeft {
		w.desktop.do("mouse"+way, "1")
		return
	}
	name, special := keysyms[key]
	if !special {
		name = strings.ToLower(key.String())
	}
	w.desktop.do("key"+way, name)
}

func (w twin) Press(key input.Key) {
	w.State.Press(key)
	w.send(key, "down")
}

func (w twin) Release(key input.Key) {
	w.State.Release(key)
	w.send(key, "up")
}

func (w twin) Type(text string) {
	w.State.Type(text)
	w.desktop.do("type", text)
}

func (w twin) MoveMouse(to mgl32.Vec2) {
	w.State.MoveMouse(to)
	w.desktop.do("mousemove", "--window", w.desktop.window, fmt.Sprint(to[0]), fmt.Sprint(to[1]))
}

func TestASessionInARealWindow(t *testing.T) {
	path := newFolder(t, "")
	d := startEditor(t, xvfb.Start(t), path)
	r := open(t, "")
	r.ui.Input().ResizeScreen(smallWindow.Width, smallWindow.Height)
	r.Player = player.New(r.editor, twin{r.ui.Input(), d}, input.MouseLeft)
	r.Wait(2)
	r.workOnANewFile()
	checkWork(t, path)
	expect.Equal(t, read(t, path), read(t, r.path))

	d.do("key", "ctrl+p")
	d.awaitTitle("room.json (playing)")
}

func TestWorkSurvivesAKillAPanicAndClosing(t *testing.T) {
	display := xvfb.Start(t)
	display.StartWindowManager()
	path := newFolder(t, `{"name": "A"}`)
	d := startEditor(t, display, path)
	d.do("key", "ctrl+shift+n")
	for start := time.Now(); !hasRecoveryFile(path); time.Sleep(20 * time.Millisecond) {
		expect.Less(t, time.Since(start), xvfb.Patience)
	}
	expect.NoError(t, d.process.Process.Kill())
	expect.Error(t, d.process.Wait(), "killed")

	d = startEditor(t, display, path)
	d.do("key", "Return")
	d.awaitTitle("room.json*")
	display.Do("key", "F12")
	expect.Error(t, d.process.Wait(), "exit status")
	expect.Mentions(t, d.errors.String(), "a bug in the editor")
	expect.Equal(t, read(t, path), sceneText(`{"name": "A"}`))

	d = startEditor(t, display, path)
	d.do("key", "Return")
	d.do("key", "alt+F4")
	d.do("key", "Escape")
	d.do("key", "alt+F4")
	display.Do("key", "Return")
	expect.NoError(t, d.process.Wait())
	expect.Equal(t, strings.Count(read(t, path), `"Empty`), 2)
	expect.Equal(t, hasRecoveryFile(path), false)
}

func hasRecoveryFile(path string) bool {
	_, err := os.Stat(path + document.RecoverySuffix)
	return err == nil
}
