package widgets_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/replay"
)

// diary notes what a form's funcs are told.
type diary struct{ strings.Builder }

func noting[T bool | int | float32 | string](d *diary) func(T) {
	return func(value T) { fmt.Fprint(d, value, " ") }
}

// form has one of each control. The scripts, if there are any, go on each.
func form(d *diary, script func() []facade.Component) *widgets.Element {
	return widgets.Panel(widgets.ScrollView(
		widgets.Button("Go", func() { d.WriteString("go ") }).With(script()...),
		widgets.Toggle("Flag", false, noting[bool](d)).With(script()...),
		widgets.Slider(0, 20, 0, noting[float32](d)).Tooltip("Tip").With(script()...),
		widgets.Dropdown([]string{"a", "b"}, 0, noting[int](d)).With(script()...),
		widgets.TextField("", "Name", noting[string](d)).With(script()...),
		widgets.Box("Item").Draggable(),
		widgets.Box("Bin").OnDrop(func(_, dragged *facade.GameObject) { d.WriteString(dragged.GetName()) }).With(script()...),
	)).Size(300, 150).Theme(ui.DefaultTheme())
}

func noScripts() []facade.Component { return nil }

const wholeDiary = "go true 1 1 hé Item"

func fillIn(game player.Game, scene *facade.Scene) {
	p := player.New(game, scene.Input(), input.MouseLeft)
	p.Tap(input.KeyEnter, input.KeyDown, input.KeySpace, input.KeyDown, input.KeyRight, input.KeyDown)
	p.Tap(input.KeyEnter, input.KeyDown, input.KeyEnter, input.KeyDown)
	scene.Input().SetClipboard("hé")
	p.Chord(input.KeyLeftControl, input.KeyV)
	p.Tap(input.KeyEnter, input.KeyDown, input.KeyEnter, input.KeyDown, input.KeyEnter)
}

func formScene(d *diary, options ...facade.Option) *facade.Scene {
	scene := facade.NewScene(options...)
	scene.SetFocus(form(d, noScripts).Build(scene))
	return scene
}

func valuesOf(scene *facade.Scene) string {
	return fmt.Sprint(
		scene.Find("Flag").GetToggle().IsOn(), scene.Find("Slider").GetSlider().GetValue(), scene.Find("Dropdown").GetDropdown().GetSelected(),
		scene.Find("ScrollView").GetScrollView().GetOffset().Y() > 0, scene.Find("TextField").GetTextField().GetText(),
	)
}

type listener struct {
	facade.MonoBehaviour
	heard *diary
}

func (l *listener) OnClick()                          { l.heard.WriteString("click ") }
func (l *listener) OnValueChanged()                   { l.heard.WriteString("change ") }
func (l *listener) OnSubmit()                         { l.heard.WriteString("submit ") }
func (l *listener) OnDrop(dragged *facade.GameObject) { l.heard.WriteString(dragged.GetName()) }

func TestFuncsAndHooksHearOfThePlayerAlone(t *testing.T) {
	var funcs, hooks, submitted diary
	scene := facade.NewScene()
	scene.SetFocus(form(&funcs, func() []facade.Component { return []facade.Component{&listener{heard: &hooks}} }).Build(scene))
	scene.Find("TextField").GetTextField().SetOnSubmit(noting[string](&submitted))
	fillIn(scene, scene)
	scene.Find("Flag").GetToggle().SetOn(false)
	scene.Step(player.Frame)
	expect.Equal(t, funcs.String(), wholeDiary)
	expect.Equal(t, hooks.String(), "click change change change change submit Item")
	expect.Equal(t, submitted.String(), "hé ")
}

func TestASnapshotKeepsFuncsAndState(t *testing.T) {
	var d diary
	scene := formScene(&d)
	var saved systems.Snapshot
	expect.NoError(t, scene.Engine().Snapshot(&saved))
	fillIn(scene, scene)
	hash := scene.Engine().Hash()
	scene.Find("Go").GetButton().SetOnClick(nil)
	scene.Find("Flag").OnDestroy()

	expect.NoError(t, scene.Engine().Restore(&saved))
	expect.Equal(t, valuesOf(scene), "false 0 0 false")
	fillIn(scene, scene)
	expect.Equal(t, d.String(), wholeDiary+wholeDiary)
	expect.Equal(t, scene.Engine().Hash(), hash)
}

// drawing is a game that is also drawn, at another size than the input's.
type drawing struct {
	*replay.Recorder
	screen *ui.Screen
	canvas ui.Canvas
}

func (d *drawing) Step(dt time.Duration) {
	d.Recorder.Step(dt)
	d.screen.Draw(&d.canvas, 300, 300)
}

func TestARecordingThatWasDrawnReplaysUnseen(t *testing.T) {
	var recorded, replayed diary
	var file bytes.Buffer
	scene := formScene(&recorded)
	recorder, err := replay.NewRecorder(&file, scene, replay.Header{}, replay.RecordOptions{})
	expect.NoError(t, err)
	fillIn(&drawing{Recorder: recorder, screen: ui.ScreenOf(scene.World())}, scene)
	expect.NoError(t, recorder.Close())

	recording, err := replay.Read(&file)
	expect.NoError(t, err)
	playback := replay.NewPlayer(formScene(&replayed), recording, replay.PlayOptions{})
	expect.NoError(t, playback.Finish())
	expect.Equal(t, []any{playback.Checked(), replayed.String()}, []any{true, wholeDiary})
}

func TestSaveRefusesFuncsUnlessToldToLeaveThemOut(t *testing.T) {
	var d diary
	var file bytes.Buffer
	expect.Error(t, formScene(&d).Save(&file), `"Go"`, "facade.Callbacks", `"-"`)
	expect.Error(t, formScene(&d, facade.WithData[facade.Callbacks]("Callbacks")).Save(&file), `"Go"`)

	scene := formScene(&d, facade.WithData[facade.Callbacks]("-"))
	fillIn(scene, scene)
	expect.NoError(t, scene.Save(&file))
	loaded := facade.NewScene()
	expect.NoError(t, loaded.Load(&file))
	expect.Equal(t, valuesOf(loaded), "true 1 1 truehé")
	var before, after ui.Canvas
	scene.SetFocus(nil)
	ui.ScreenOf(scene.World()).Draw(&before, 1280, 720)
	ui.ScreenOf(loaded.World()).Draw(&after, 1280, 720)
	expect.Equal(t, after.List().Quads, before.List().Quads)
}

func TestACopyOfAPrefabCallsTheFuncsWithItsOwnValues(t *testing.T) {
	var d diary
	prefab := facade.NewPrefab(form(&d, noScripts).Build)
	scene := facade.NewScene()
	scene.SetFocus(scene.Instantiate(prefab, facade.Placement{}))
	fillIn(scene, scene)
	expect.Equal(t, d.String(), wholeDiary)
}

func TestAFuncGoesWithItsControl(t *testing.T) {
	clicks := 0
	scene := facade.NewScene()
	first := widgets.Button("First", func() { clicks++ }).Build(scene)
	button := first.GetButton()
	first.RemoveComponent(button)
	expect.NoError(t, scene.Save(new(bytes.Buffer)))

	second := scene.NewGameObject("Second", button)
	button.Click()
	second.AddComponent(facade.NewButton("", 10, 10))
	second.GetButton().Click()
	expect.Equal(t, clicks, 1)

	second.GetButton().SetOnClick(func() { panic("boom") })
	expect.Panic(t, second.GetButton().Click, "the func of the Button", `"Second"`, "boom")
}

func TestAnElementIsBuiltOnce(t *testing.T) {
	scene := facade.NewScene()
	label := widgets.Label("Twice")
	expect.Panic(t, func() { widgets.Row(label, label).Build(scene) }, `"Twice"`, "used twice")
	expect.Panic(t, func() { widgets.Row(nil).Build(scene) }, "nil")
	expect.Panic(t, func() { widgets.Grid(0) }, "NewGrid", "from 1 to 1,024")
	expect.Equal(t, scene.World().Len(), 0)
}

func TestARowIsAddedToAListAndScrolledTo(t *testing.T) {
	scene := facade.NewScene()
	var list *facade.GameObject
	widgets.Column(widgets.ScrollView().Keep(&list).Size(200, 100)).Anchor(facade.AnchorTopLeft).Clip().Build(scene)
	var last *facade.GameObject
	for range 10 {
		last = widgets.Label("aaaaaaaaaa aaaaaaaaaa").Wrap().BuildIn(list)
	}
	last.GetWidget().ScrollIntoView()
	least, most := last.GetWidget().GetScreenRect()
	expect.Equal(t, []mgl32.Vec2{least, most}, []mgl32.Vec2{{4, 46}, {184, 96}})
}
