package settings

import (
	"log"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/input"
)

// screenOrder puts the screen over a game's own widgets.
const screenOrder = 100

// Screen says how a game wants its settings screen.
type Screen struct {
	// Look adds the rows for a game with mouse look.
	Look bool
	// Theme, if set, takes the place of the default one.
	Theme *ui.Theme
	// OnClose, if set, is called when the player has left the screen. The game then gives its own menu the focus again.
	OnClose func()
}

// Show covers the game with the settings screen, and gives that the focus. Back, Escape and a pad's B close it.
// The game stops time and frees the cursor first. The screen is left out of scene files.
func (s *Settings) Show(scene *facade.Scene, options Screen) {
	if s.IsShown() {
		panic("settings: Show: the screen is shown already; ask IsShown first")
	}
	s.screen = &screen{settings: s, onClose: options.OnClose}
	cover := facade.NewPanel(0, 0, mgl32.Vec4{0, 0, 0, 0.35})
	cover.SetFillScreen(true)
	cover.SetOrder(screenOrder)
	root := widgets.Of(cover, s.screen.panel(scene, options.Look)).Name("Settings screen").With(s.screen)
	if options.Theme != nil {
		root.Theme(*options.Theme)
	}
	o := root.Build(scene)
	facade.Data[facade.Unsaved](o).Set(facade.Unsaved{})
	scene.SetFocus(o)
}

// IsShown reports whether the screen is up. That lasts through the Update of the frame that closes it,
// so a game that asks there does not take the same Escape for its own.
func (s *Settings) IsShown() bool { return s.screen != nil && !s.screen.GetGameObject().IsDestroyed() }

// screen is the script of the screen's top widget.
type screen struct {
	facade.MonoBehaviour
	settings *Settings
	onClose  func()

	title                         *facade.GameObject
	slots                         []*keySlot
	asking                        *keyQuestion // nil unless a key is awaited
	unsaved, closing, listWasOpen bool
}

func (c *screen) panel(scene *facade.Scene, look bool) *widgets.Element {
	s := c.settings
	rows := slices.Concat(
		row("Quality", widgets.Dropdown(qualityLabels, slices.Index(qualities, s.Quality), c.setQuality)),
		row("Fullscreen", widgets.Toggle("", s.Fullscreen, c.setFullscreen)),
		row("Vsync", widgets.Toggle("", s.VSync, c.setVSync)),
		row("Volume", widgets.Slider(0, 1, s.Volume, c.setVolume)),
		row("Music", widgets.Slider(0, 1, s.MusicVolume, c.setMusicVolume)),
	)
	if look {
		rows = slices.Concat(rows,
			row("Look speed", widgets.Slider(slowestLook, fastestLook, s.LookSpeed, c.setLookSpeed)),
			row("Invert look", widgets.Toggle("", s.InvertLook, c.setInvertLook)),
		)
	}
	columns := []*widgets.Element{widgets.Grid(2, rows...).Gap(14).Size(404, 0).Anchor(facade.AnchorTop)}
	if len(s.actions) > 0 {
		columns = append(columns, widgets.Grid(2, c.keyRows(scene.Input())...).Gap(6))
	}
	return widgets.Panel(
		widgets.Label("Settings").Name("Title").TextSize(36).Anchor(facade.AnchorCenter).Keep(&c.title),
		widgets.Row(columns...).Gap(48),
		widgets.Button("Back", func() { c.closing = true }).Size(0, 46),
	).Padding(28).Gap(20)
}

// row names the control after its label, for a test to find.
func row(label string, control *widgets.Element) []*widgets.Element {
	return []*widgets.Element{widgets.Label(label).Name("Label"), control.Name(label).Grow(1)}
}

// Each control applies only its own value, so that it does not undo a flag that the screen does not show.

func (c *screen) setQuality(index int) {
	c.change(func(v *Values) { v.Quality = qualities[index] })
	c.settings.applyQuality(c.Scene())
}

func (c *screen) setFullscreen(on bool) {
	c.change(func(v *Values) { v.Fullscreen = on })
	c.Scene().Display().SetFullscreen(on)
}

func (c *screen) setVSync(on bool) {
	c.change(func(v *Values) { v.VSync = on })
	c.Scene().Display().SetVSync(on)
}

func (c *screen) setVolume(volume float32) {
	c.change(func(v *Values) { v.Volume = volume })
	c.Scene().SetVolume(volume)
}

func (c *screen) setMusicVolume(volume float32) { c.change(func(v *Values) { v.MusicVolume = volume }) }

func (c *screen) setLookSpeed(speed float32) { c.change(func(v *Values) { v.LookSpeed = speed }) }

func (c *screen) setInvertLook(on bool) { c.change(func(v *Values) { v.InvertLook = on }) }

func (c *screen) change(edit func(*Values)) {
	edit(&c.settings.Values)
	edit(&c.settings.stored)
	c.unsaved = true
}

// LateUpdate saves and closes after the game's own updates.
func (c *screen) LateUpdate() {
	if c.asking != nil {
		c.awaitKey()
		return
	}
	in := c.Input()
	// The press that closes the list of qualities must not close the screen too.
	if !c.listWasOpen && (in.JustPressed(input.KeyEscape) || in.JustPressed(input.PadB)) {
		c.closing = true
	}
	c.listWasOpen = in.KeyboardCaptured()

	// A slider that is dragged is saved once, when it is let go.
	if c.unsaved && (c.closing || !in.Held(input.MouseLeft)) {
		c.unsaved = false
		c.report(c.settings.saveValues())
	}
	if c.closing {
		c.GetGameObject().Destroy()
		c.settings.screen = nil
		if c.onClose != nil {
			c.onClose()
		}
	}
}

// report tells the player how saving went.
func (c *screen) report(err error) {
	title := "Settings"
	if err != nil {
		log.Printf("The settings could not be saved: %v", err)
		title = "Settings (not saved)"
	}
	c.title.GetWidget().SetText(title)
}
