package inspector

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/editor/internal/document"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/input"
)

// guard is a script with a field of every kind.
type guard struct {
	facade.MonoBehaviour
	Speed                              float32
	Lives                              uint8
	Seed                               int64
	Angry                              bool
	Greeting                           string
	Lamp                               render.LightType
	Home                               mgl32.Vec3
	Facing                             mgl32.Quat
	CloakColor                         mgl32.Vec4
	Patience                           time.Duration
	Address                            netip.Addr
	Weapon                             weapon
	Spare                              *weapon
	Route                              []stop
	Target                             *facade.GameObject
	Leader                             ecs.Entity
	Torch                              *facade.Light
	Friend                             *guard
	Anything                           facade.Component
	Purse                              facade.DataHandle[purse]
	Backup                             *facade.Prefab
	Scores                             map[string]int
	Cache                              int `save:"-"`
	AVeryLongNameThatNoLabelHasRoomFor float32
}

type weapon struct {
	Damage int
	Icon   *asset.Texture
	Next   *weapon
}

type stop struct {
	Wait float32
	At   *facade.GameObject
}

type purse struct{ Coins int }

// desk is an inspector beside a row that can be dragged, on a screen whose points are pixels.
type desk struct {
	player.Player[input.Key]
	t        *testing.T
	ui, game *facade.Scene
	doc      *document.Document
	in       *Inspector
	row      *facade.GameObject
	errors   []error
}

func sceneText(objects string) string {
	return `{"format": "facet-scene", "version": 2, "relativePaths": true, "objects": [` + objects + `]}`
}

// newDesk opens a scene of some objects, in a folder with other files: a name, its contents, and so on.
func newDesk(t *testing.T, objects string, files ...string) *desk {
	folder := t.TempDir()
	for file := range slices.Chunk(append(files, "scene.json", sceneText(objects)), 2) {
		path := filepath.Join(folder, file[0])
		expect.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		expect.NoError(t, os.WriteFile(path, []byte(file[1]), 0o644))
	}
	d := &desk{t: t, ui: facade.NewScene(), game: facade.NewScene(facade.WithScript[*guard]("Guard"), facade.WithData[purse]("Purse"))}
	d.game.SetEditing(true)
	var err error
	d.doc, err = document.Open(d.game, filepath.Join(folder, "scene.json"))
	expect.NoError(t, err)

	var panel *facade.GameObject
	widgets.Row(
		widgets.Column().Size(look.InspectorWidth, 0).Color(look.Panel).Clip().Keep(&panel),
		widgets.Box("Row to drag").Size(60, look.RowHeight).Draggable().Keep(&d.row),
	).Grow(1).Theme(look.Theme()).Build(d.ui)
	d.ui.Input().ResizeScreen(1280, 720)
	d.in = New(d.ui, panel, d.game, d.doc, func(err error) { d.errors = append(d.errors, err) })
	d.Player = player.New(d, d.ui.Input(), input.MouseLeft)
	d.Wait(1)
	t.Cleanup(func() { expect.NoError(t, errors.Join(d.errors...)) })
	return d
}

func (d *desk) Step(dt time.Duration) {
	d.ui.Step(dt)
	d.in.Update()
}

func (d *desk) pick(ids ...string) {
	d.doc.Select(ids...)
	d.Wait(1)
}

func (d *desk) undo() {
	d.t.Helper()
	expect.NoError(d.t, d.doc.Undo())
	d.Wait(1)
}

// lookFor returns the widget of a name that shows, or nil.
func (d *desk) lookFor(name string) *facade.GameObject {
	for _, o := range d.ui.FindAll(name) {
		if !o.IsDestroyed() && o.IsActiveInHierarchy() {
			return o
		}
	}
	return nil
}

func (d *desk) shows(name string) bool { return d.lookFor(name) != nil }

func (d *desk) find(name string) *facade.GameObject {
	d.t.Helper()
	o := d.lookFor(name)
	if o == nil {
		d.t.Fatalf("no widget %q shows; the errors are %v", name, d.errors)
	}
	return o
}

// at scrolls to a widget, and returns its middle.
func (d *desk) at(name string) mgl32.Vec2 {
	d.t.Helper()
	w := d.find(name).GetWidget()
	w.ScrollIntoView()
	return player.Middle(w.GetScreenRect())
}

func (d *desk) click(names ...string) {
	d.t.Helper()
	for _, name := range names {
		d.Click(d.at(name))
	}
}

// enter replaces a field's text.
func (d *desk) enter(name, text string) {
	d.t.Helper()
	d.click(name)
	d.Type(text)
	d.Tap(input.KeyEnter)
}

// search opens a picker, and takes the best match for a text.
func (d *desk) search(name, text string) {
	d.t.Helper()
	d.click(name)
	d.Type(text)
	d.Tap(input.KeyEnter)
}

func (d *desk) chooseOption(name, option string) {
	d.t.Helper()
	d.click(name)
	dropdown := d.find(name).GetDropdown()
	d.Click(player.Middle(dropdown.GetOptionRect(slices.Index(dropdown.GetOptions(), option))))
}

// dragBy presses on a widget, and moves the pointer sideways by each distance in turn.
func (d *desk) dragBy(name string, distances ...float32) {
	d.t.Helper()
	at := d.at(name)
	d.Point(at)
	d.Down(input.MouseLeft)
	for _, distance := range distances {
		at[0] += distance
		d.Point(at)
	}
	d.Up(input.MouseLeft)
}

func (d *desk) drop(dragged look.Dragged, name string) {
	d.t.Helper()
	facade.Data[look.Dragged](d.row).Set(dragged)
	d.Drag(d.at("Row to drag"), d.at(name))
}

// text returns what a field, a dropdown or a label shows.
func (d *desk) text(name string) string {
	d.t.Helper()
	o := d.find(name)
	if field := o.GetTextField(); field != nil {
		return field.GetText() + field.GetPlaceholder()
	}
	if dropdown := o.GetDropdown(); dropdown != nil {
		return dropdown.GetOptions()[dropdown.GetSelected()]
	}
	return o.GetWidget().GetText()
}

// choices returns the labels in the open picker.
func (d *desk) choices() (labels []string) {
	for _, row := range d.in.picker.list.GetTransform().GetChildren() {
		if label, isRow := strings.CutPrefix(row.GetGameObject().GetName(), "Picker/"); isRow && row.GetGameObject().IsActive() {
			labels = append(labels, label)
		}
	}
	return labels
}

func (d *desk) object(id string) *facade.GameObject {
	d.t.Helper()
	o, found := d.doc.Find(id)
	if !found {
		d.t.Fatalf("there is no object %q in %s", id, d.doc.Text())
	}
	return o.Object
}

func (d *desk) guard(id string) *guard { return facade.GetComponent[*guard](d.object(id)) }

// expectRefusal takes the one error that has been reported, which must contain a text.
func (d *desk) expectRefusal(text string) {
	d.t.Helper()
	if len(d.errors) != 1 || !strings.Contains(d.errors[0].Error(), text) {
		d.t.Errorf("the errors are %v; want one with %q", d.errors, text)
	}
	d.errors = nil
}

func greyPNG(t *testing.T) string {
	var file bytes.Buffer
	expect.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 4, 4))))
	return file.String()
}

const (
	lamps = `{"name": "A", "position": [1, 2, 3], "components": {"Light": {"Type": "Point", "Range": 5}, "Alpha": 0.5}},
		{"name": "B", "position": [4, 2, 6], "components": {"Light": {"Type": "Spot", "Range": 7, "Shadows": true}}}`
	guards = `{"name": "Ann", "scripts": [{"type": "Guard"}]}, {"name": "Bob", "scripts": [{"type": "Guard"}]},
		{"name": "Lamp", "components": {"Light": {}}}, {"name": "Chest", "components": {"Purse": {}}}`
)
