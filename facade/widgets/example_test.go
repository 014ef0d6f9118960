package widgets_test

import (
	"fmt"
	"image"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/input"
)

func Example() {
	scene := facade.NewScene()
	resume := func() { fmt.Println("resumed") }

	menu := widgets.Panel(
		widgets.Label("Paused").TextSize(32),
		widgets.Row(
			widgets.Label("Volume"),
			widgets.Slider(0, 1, scene.GetVolume(), scene.SetVolume).Grow(1),
		),
		widgets.Button("Resume", resume).Tooltip("Back to the game"),
	).Size(360, 0).Build(scene)
	scene.SetFocus(menu) // From now on, keys and pads work it too.

	for _, key := range []input.Key{input.PadLeft, input.PadDown, input.PadA} {
		scene.Input().Press(key)
		scene.Input().Release(key)
		scene.Advance(100 * time.Millisecond)
	}
	fmt.Println(scene.GetVolume())
	// Output:
	// resumed
	// 0.95
}

func ExampleElement_Theme() {
	scene := facade.NewScene()
	frame, err := asset.NewTexture(image.NewRGBA(image.Rect(0, 0, 48, 48)), asset.Sampler{})
	if err != nil {
		log.Fatal(err)
	}
	litFrame := frame

	look := ui.DefaultTheme()
	look.TextSize = 40
	look.AccentColor = mgl32.Vec4{1, 0.7, 0.2, 1}
	look.ButtonPictures = ui.Pictures{Normal: frame, Hovered: litFrame, Slices: ui.InsetsOf(12)}
	menu := widgets.Column(widgets.Button("Play", nil)).Theme(look).Build(scene)

	least, most := menu.GetWidget().GetScreenRect()
	fmt.Println(most.Y() - least.Y())
	// Output: 74
}
