package facade_test

import (
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
	"golang.org/x/image/font/gofont/goregular"
)

type Starter struct{ facade.MonoBehaviour }

func (*Starter) OnClick() { fmt.Println("clicked") }

func ExampleWidget() {
	scene := facade.NewScene()
	monster := scene.NewGameObject("Monster")

	health := facade.NewBar(60, 8, mgl32.Vec4{0.9, 0.2, 0.2, 1})
	monster.AddComponent(health)
	health.Follow(monster, mgl32.Vec3{0, 2, 0})

	play := scene.NewGameObject("Play", facade.NewButton("Play", 240, 48), &Starter{}) // Starter has OnClick()
	play.GetWidget().SetAnchor(facade.AnchorBottom)
	play.GetWidget().SetOffset(mgl32.Vec2{0, -40})

	least, most := play.GetWidget().GetScreenRect()
	fmt.Println(least, most)
	in := scene.Input()
	in.MoveMouse(least.Add(most).Mul(0.5))
	in.Press(input.MouseLeft)
	in.Release(input.MouseLeft)
	scene.Advance(100 * time.Millisecond)
	// Output:
	// [520 632] [760 680]
	// clicked
}

func ExampleScene_AddFont() {
	scene := facade.NewScene()
	library := asset.NewLibrary(fstest.MapFS{"fallback.ttf": {Data: goregular.TTF}})

	font, err := library.Font("fallback.ttf") // or asset.LoadFont(path); TTF, OTF, or the first font of a TTC
	if err != nil {
		log.Fatal(err)
	}
	scene.AddFont(font)

	fmt.Println(font.Path())
	// Output: fallback.ttf
}
