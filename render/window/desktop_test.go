//go:build cgo && linux

package window

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/xvfb"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/display"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/replay"
)

const recordingVariable = "FACET_TEST_RECORDING"

// shooter is a first-person game with a line of chat. A pixel of the mouse turns its camera by a tenth of a degree.
type shooter struct {
	facade.MonoBehaviour
	turned float32 // in pixels
	chat   []rune
	report func(facts ...any)
}

func newShooter(report func(...any)) (*facade.Scene, *shooter) {
	scene := facade.NewScene()
	player := &shooter{report: report}
	scene.NewGameObject("Player", facade.NewCamera(), player)
	return scene, player
}

func (s *shooter) Update() {
	s.look()
	s.edit()
	s.changeSettings()
}

func (s *shooter) look() {
	in := s.Input()
	if in.JustPressed(input.KeyF1) {
		in.SetCursor(input.CursorLocked - in.Cursor())
	}
	if in.Cursor() == input.CursorLocked {
		s.turned += in.MouseDelta()[0]
		s.GetTransform().SetRotation(mgl32.QuatRotate(mgl32.DegToRad(-s.turned/10), mgl32.Vec3{0, 1, 0}))
	}
	right := s.GetTransform().GetRotation().Rotate(mgl32.Vec3{0, 0, -1})[0]
	s.report("cursor", in.Cursor(), "at", in.MousePosition(), "turned", s.turned, "right", int(math.Round(float64(100*right))))
}

func (s *shooter) edit() {
	in := s.Input()
	keys := in.Uncaptured()
	if keys.JustPressed(input.KeyEnter) {
		in.CaptureKeyboard(!in.KeyboardCaptured())
	}
	s.chat = append(s.chat, []rune(keys.TypedText())...)
	switch control := keys.Held(input.KeyLeftControl); {
	case keys.Repeated(input.KeyBackspace) && len(s.chat) > 0:
		s.chat = s.chat[:len(s.chat)-1]
	case control && keys.JustPressed(input.KeyV):
		s.chat = append(s.chat, []rune(in.Clipboard())...)
	case control && keys.JustPressed(input.KeyC):
		in.SetClipboard(string(s.chat))
	case keys.JustPressed(input.KeyInsert):
		s.StartCoroutine(func(*facade.Coroutine) { in.SetClipboard(strings.ToUpper(in.Clipboard())) })
	}
	s.report("chat", in.KeyboardCaptured(), fmt.Sprintf("%.30q", string(s.chat)), len(s.chat))
	s.report("labels", in.Label(input.KeyW), in.Label(input.KeySemicolon), in.Label(input.Key1))
}

func (s *shooter) changeSettings() {
	in := s.Input()
	d := s.Scene().Display()
	switch {
	case in.JustPressed(input.KeyF2):
		d.SetFullscreen(!d.Fullscreen())
	case in.JustPressed(input.KeyF4):
		s.report("mode", d.SetMode(display.Mode{Width: 123, Height: 45}))
	case in.JustPressed(input.KeyF5):
		picture, _ := asset.NewTexture(image.NewGray(image.Rect(0, 0, 24, 24)), asset.Sampler{})
		quality := render.Quality{Samples: 1, Scale: 0.25}
		s.report("set", d.SetSize(400, 200), d.SetIcon(picture), d.SetCursorPicture(picture, image.Pt(3, 4)), d.SetQuality(quality))
	}
	width, height := d.Size()
	s.report("window", width, height, "fullscreen", d.Fullscreen(), "pixels", in.ScreenSize())
}

// playShooter records the game, and prints each kind of fact whenever it changes.
func playShooter() error {
	last := map[any]string{}
	report := func(facts ...any) {
		if line := fmt.Sprintln(facts...); line != last[facts[0]] {
			last[facts[0]] = line
			fmt.Print(line)
		}
	}
	_, err := Open(Config{Fullscreen: true, ScreenMode: display.Mode{Width: 123, Height: 45}})
	report("open", err)

	scene, player := newShooter(report)
	w, err := Open(Config{Title: "shooter", Mute: true, Quality: render.Quality{Samples: 1, Scale: 0.1}})
	if err != nil {
		return err
	}
	defer w.Close()
	recorder, err := replay.Create(os.Getenv(recordingVariable), scene, replay.Header{}, replay.RecordOptions{})
	if err != nil {
		return err
	}
	for w.Poll(scene.World()) {
		recorder.Step(w.FrameTime())
		w.Draw(scene.World())
		report("quality", w.Quality().Scale, scene.Display().Quality().Scale)
	}
	report("result", player.turned, len(player.chat))
	return recorder.Close()
}

// onDesktop is the shooter under a window manager, on a screen of 1600 by 1000 pixels at 150%.
type onDesktop struct {
	*xvfb.Display
	*transcript
	id, helper, recording string
}

func startShooter(t *testing.T) onDesktop {
	d := onDesktop{Display: xvfb.Start(t), helper: buildDesktop(t), recording: filepath.Join(t.TempDir(), "run.replay")}
	d.Run(d.helper, "dpi", "144")
	d.StartWindowManager()
	d.transcript = startRole(t, d.Command(os.Args[0]), "shooter", recordingVariable+"="+d.recording, "LC_ALL=C.UTF-8")
	expect.Mentions(t, d.await("open"), "does not offer the mode 123x45", "1600x1000")
	d.id = d.Focus("shooter")
	return d
}

// closeAndReplay checks that with no window the recording gives the same hashes and the same result.
func (d onDesktop) closeAndReplay(t *testing.T) {
	d.Run(d.helper, "close", d.id)
	result := d.await("result")
	d.await("ended: false false <nil>")
	recording, err := replay.ReadFile(d.recording)
	expect.NoError(t, err)
	scene, player := newShooter(func(...any) {})
	expect.NoError(t, replay.NewPlayer(scene, recording, replay.PlayOptions{}).Finish())
	expect.Equal(t, fmt.Sprint("result ", player.turned, len(player.chat)), result)
}

func TestMouseLookOnADesktop(t *testing.T) {
	d := startShooter(t)
	d.Do("key", "F5")
	d.await("window 400 200 fullscreen false pixels [600 300]")
	d.Do("mousemove", "--window", d.id, "30", "40")
	d.await("cursor 0 at [30 40]")
	d.Do("key", "F1")
	d.await("cursor 2 at [300 150] turned 0 ")

	// Four circles are nine widths of the screen.
	for quarter := 1; quarter <= 16; quarter++ {
		d.Do("mousemove_relative", "900", "0")
		right := [4]int{0, 100, 0, -100}[quarter%4]
		d.await(fmt.Sprintf("cursor 2 at [300 150] turned %d right %d", 900*quarter, right))
	}

	// While another window has the focus the pointer is free, and turns nothing.
	startRole(t, d.Command(os.Args[0]), "run").await("fixed step")
	d.Focus("runner")
	d.Await("x:1599 y:999", "xdotool", "mousemove", "1599", "999", "getmouselocation")
	d.Do("windowactivate", "--sync", d.id)
	d.Do("key", "F4") // The frame that sees this has locked the cursor again.
	d.await("mode")
	d.Do("mousemove_relative", "--", "-7", "0")
	d.await("cursor 2 at [300 150] turned 14393 ")

	d.Do("key", "F1")
	d.await("cursor 0 at [300 150]")
	d.await("cursor 0") // The window has now put the pointer back where it was, which would undo an earlier move.
	d.Do("mousemove", "--window", d.id, "50", "60")
	d.await("cursor 0 at [50 60] turned 14393 ")
	d.closeAndReplay(t)
}

func TestDisplaySettingsOnADesktop(t *testing.T) {
	d := startShooter(t)
	// At 150% the default size is 1920 by 1080, which must shrink to fit inside Openbox's frame.
	fitted := d.await("window")
	var width, height int
	_, err := fmt.Sscanf(fitted[strings.Index(fitted, "["):], "[%d %d]", &width, &height)
	expect.NoError(t, err)
	expect.Between(t, width, 1580, 1599)
	expect.Within(t, float64(width)/float64(height), 16.0/9, 0.01)

	d.Do("key", "F5")
	d.await("set <nil> <nil> <nil> <nil>")
	d.await("quality 0.25 0.25")
	d.await("window 400 200 fullscreen false pixels [600 300]")
	d.Await("= 24, 24", "xprop", "-id", d.id, "-f", "_NET_WM_ICON", "32c", " = $0, $1", "_NET_WM_ICON")
	d.Do("windowsize", d.id, "750", "450")
	d.await("window 500 300 fullscreen false pixels [750 450]")

	place := d.Do("getwindowgeometry", d.id)
	d.Do("key", "F4")
	expect.Mentions(t, d.await("mode"), "does not offer the mode 123x45", "1600x1000")
	expect.Equal(t, d.Do("getwindowgeometry", d.id), place)
	for range 2 {
		d.Do("key", "F2")
		d.await("window 500 300 fullscreen true pixels [1600 1000]")
		d.Await("_NET_WM_STATE_FULLSCREEN", "xprop", "-id", d.id, "_NET_WM_STATE")
		d.Do("key", "F2")
		d.await("window 500 300 fullscreen false pixels [750 450]")
		d.Await(place, "xdotool", "getwindowgeometry", d.id)
	}
	d.closeAndReplay(t)
}

func TestTypingAndPastingOnADesktop(t *testing.T) {
	d := startShooter(t)
	d.await("labels W ; 1")
	d.Do("key", "F5")
	d.await("set")
	d.Do("key", "Return")
	d.await("chat true")
	d.Run("setxkbmap", "fr")
	d.await("labels Z M 1")

	// These are the places of ç, a, é three times, Backspace twice, the dead key ^, and e.
	// GLFW takes two presses of a key in one millisecond for one.
	d.Do("key", "--delay", "4", "18", "24", "11", "11", "11", "22", "22", "34", "26")
	d.await(`chat true "çaéê" 4`)

	offer := func(text string) {
		owner := d.Command("xclip", "-quiet", "-selection", "clipboard")
		owner.Stdin = strings.NewReader(text)
		expect.NoError(t, owner.Start())
		t.Cleanup(func() { _ = owner.Wait() })
		d.Await(text, "xclip", "-out", "-selection", "clipboard")
	}
	offer(" Zoë\x1b\xff\r\n한")
	d.Do("key", "--delay", "4", "ctrl+v", "11", "ctrl+c")
	d.await(`chat true "çaéê Zoë\n한é" 11`)
	d.Await("çaéê Zoë\n한é", "xclip", "-out", "-selection", "clipboard")

	offer("from a coroutine")
	d.Do("key", "shift+Insert")
	d.Await("FROM A COROUTINE", "xclip", "-out", "-selection", "clipboard")

	d.Do("keydown", "BackSpace")
	d.await(`chat true "" 0`)
	d.Do("keyup", "BackSpace")
	offer(strings.Repeat("é", 2<<20))
	d.Do("key", "ctrl+v")
	d.await(fmt.Sprintf("chat true %q %d", strings.Repeat("é", 30), input.MaxClipboard/2))
	d.closeAndReplay(t)
}

// switchWorlds sets a quality as it leaves each of two worlds, as a game with a scene for its menu may.
func switchWorlds() error {
	w, err := Open(Config{Width: 64, Height: 64, Mute: true, Quality: render.Quality{Scale: 0.1}})
	if err != nil {
		return err
	}
	defer w.Close()
	menu := facade.NewScene().World()
	level := facade.NewScene().World()
	w.Poll(menu)
	configured := w.Quality().Scale
	first := w.SetQuality(render.Quality{Scale: 0.25})
	w.Poll(level)
	second := w.SetQuality(render.Quality{Scale: 0.5})
	w.Poll(menu)
	fmt.Println("scales", configured, w.Quality().Scale, display.Of(menu).Quality().Scale)
	return errors.Join(first, second)
}

func TestTheLastQualityOutlastsAChangeOfWorld(t *testing.T) {
	game := startRole(t, xvfb.Start(t).Command(os.Args[0]), "worlds")
	expect.Equal(t, game.await("scales"), "scales 0.1 0.5 0.5")
	game.await("ended: false false <nil>")
}
