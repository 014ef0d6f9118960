// A settings screen and an inventory, worked by the mouse, the keyboard or a gamepad.
package main

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems/input"
)

var qualities = []render.Quality{{}, {Samples: 2, ShadowSize: 1024}, {Samples: 1, NoShadows: true, Scale: 0.5}}

func settings(scene *facade.Scene) *widgets.Element {
	display := scene.Display()
	setQuality := func(level int) {
		if err := display.SetQuality(qualities[level]); err != nil {
			log.Print(err)
		}
	}
	return widgets.Panel(
		widgets.Label("Settings").TextSize(32),
		widgets.Grid(2,
			widgets.Label("Name"), widgets.TextField("", "Your hero's name", nil).Name("Name field").Grow(1),
			widgets.Label("Volume"), widgets.Slider(0, 1, scene.GetVolume(), scene.SetVolume),
			widgets.Label("Fullscreen"), widgets.Toggle("", display.Fullscreen(), display.SetFullscreen).Name("Toggle"),
			widgets.Label("Quality"), widgets.Dropdown([]string{"High", "Medium", "Low"}, 0, setQuality),
			widgets.Label("Jump"), keyButton("jump"),
			widgets.Label("Crouch"), keyButton("crouch"),
		).Gap(16),
		widgets.Spacer(),
		widgets.Button("Quit", scene.Quit),
	).Size(420, 0).Gap(16)
}

func keyButton(action string) *widgets.Element {
	return widgets.Button("", nil).Name(action).Tooltip("Choose this, then press a key").With(&Rebinder{Action: action})
}

// Rebinder shows an action's key on its button, and after a click waits for another. Escape keeps the old one.
type Rebinder struct {
	facade.MonoBehaviour
	Action string
}

func (r *Rebinder) Start() { r.showKey() }

func (r *Rebinder) showKey() {
	r.GetGameObject().GetWidget().SetText(r.Input().Label(r.Input().Bindings(r.Action)[0]))
}

func (r *Rebinder) OnClick() {
	button := r.GetGameObject()
	button.GetWidget().SetText("Press a key")
	button.GetButton().SetInteractable(false)
	button.Scene().SetFocus(nil) // The next key is for the action, and must not work the menu.
	r.StartCoroutine(func(co *facade.Coroutine) {
		key := input.KeyNone
		for key == input.KeyNone {
			co.WaitForFrame()
			key = pressedKey(r.Input())
		}
		if key != input.KeyEscape {
			r.Input().Bind(r.Action, key)
		}
		r.showKey()
		button.GetButton().SetInteractable(true)
		button.Scene().SetFocus(button)
	})
}

func pressedKey(in *input.State) input.Key {
	for key := range input.Key(input.KeyCount) {
		if in.JustPressed(key) {
			return key
		}
	}
	return input.KeyNone
}

func inventory() *widgets.Element {
	kinds := []string{"Sword", "Bow", "Rope", "Torch", "Gem", "Key", "Map"}
	var slots []*widgets.Element
	for i := range 40 {
		kind := kinds[i%len(kinds)]
		item := widgets.Box(kind).Name(fmt.Sprint("Item ", i)).Grow(1).Draggable().Tooltip("Drag it, or press Space or A")
		slot := widgets.Column(item).Name(fmt.Sprint("Slot ", i)).Size(92, 92).Padding(6).Role(ui.RoleField).OnDrop(swap)
		slots = append(slots, slot)
	}
	return widgets.Panel(
		widgets.Label("Inventory").TextSize(32),
		widgets.ScrollView(widgets.Grid(4, slots...)).Size(0, 420),
	).Gap(16)
}

// swap puts an item in a slot, and what was there where the item came from.
func swap(slot, item *facade.GameObject) {
	from := item.GetTransform().GetParent()
	for _, other := range slot.GetTransform().GetChildren() {
		_ = other.SetParent(from) // Only a cycle or another scene could be refused.
	}
	_ = item.GetTransform().SetParent(slot.GetTransform())
}

func newScene() *facade.Scene {
	scene := facade.NewScene()
	scene.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{-4.4, 1, 6}))
	scene.NewGameObject("Sun", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{-1, -2, -2})
	scene.NewGameObject("Cube", facade.NewMeshRenderer(asset.Cube(), nil))
	scene.Input().Bind("jump", input.KeySpace)
	scene.Input().Bind("crouch", input.KeyC)

	menu := widgets.Row(settings(scene), inventory()).Gap(24).Anchor(facade.AnchorLeft).Offset(40, 0).Build(scene)
	scene.SetFocus(menu)
	return scene
}

func main() {
	if err := window.Run(newScene(), window.Config{Title: "Menu"}); err != nil {
		log.Fatal(err)
	}
}
