package ui_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

func Example() {
	engine := systems.NewEngine()
	w := engine.World()
	panel := ui.NewWidget(ui.Panel)
	panel.Anchor = ui.TopLeft
	panel.Size = mgl32.Vec2{240, 48}
	panel.Text = "Play"
	play := w.Spawn(panel, ui.Button{})

	pointer := ui.PointerOf(w)
	engine.Add(systems.Update, ecs.System{Name: "menu", Run: func(*ecs.Context) {
		pointer.Step()
		if pointer.Clicked() == play {
			fmt.Println("play")
		}
	}})

	in := input.Of(w)
	in.MoveMouse(mgl32.Vec2{100, 20})
	in.Press(input.MouseLeft)
	in.Release(input.MouseLeft)
	engine.Advance(100 * time.Millisecond)
	// Output: play
}

func ExamplePointer_Events() {
	engine := systems.NewEngine()
	w := engine.World()

	pointer := ui.PointerOf(w)
	volume := w.Spawn(ui.Widget{Anchor: ui.Center}, ui.Slider{Max: 100})
	pointer.SetFocus(volume)
	engine.Add(systems.FrameStart, ecs.System{Name: "menu", Run: func(*ecs.Context) {
		pointer.Step()
		for _, event := range pointer.Events() {
			if event.Kind == ui.Changed && event.Entity == volume {
				fmt.Println(ecs.Get[ui.Slider](w, volume).Value)
			}
		}
	}})

	input.Of(w).Press(input.KeyRight)
	engine.Advance(100 * time.Millisecond)
	// Output: 5
}
