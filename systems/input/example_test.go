package input_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

func Example() {
	engine := systems.NewEngine()

	in := input.Of(engine.World()) // or scene.Input()
	in.Bind("jump", input.KeySpace, input.PadA)
	in.BindAxis("turn", input.Pair{Negative: input.KeyQ, Positive: input.KeyE})
	in.BindVector("move", input.WASD, input.Arrows, input.LeftStick)

	engine.Add(systems.Update, ecs.System{Name: "controls", Run: func(*ecs.Context) {
		jump := in.Action("jump").JustPressed() // also Held and JustReleased
		turn := in.Action("turn").Value()       // -1 to 1; for a button 0 to 1
		move := in.Action("move").Vector()      // +Y up, at most 1 long
		keys := in.Bindings("jump")             // [Space PadA], for a HUD
		fmt.Println(jump, turn, move, keys)
	}})

	in.Press(input.KeySpace)
	in.Press(input.KeyQ)
	in.Press(input.KeyW)
	engine.Step(20 * time.Millisecond)
	engine.Step(20 * time.Millisecond)
	// Output:
	// true -1 [0 1] [Space PadA]
	// false -1 [0 1] [Space PadA]
}

func ExampleKey_On() {
	engine := systems.NewEngine()
	in := input.Of(engine.World())

	in.Bind("jump2", input.PadA.On(input.Pad2)) // "Pad2A" in a file
	in.BindVector("move2", input.LeftStick.On(input.Pad2), input.DPad.On(input.Pad2))

	for _, pad := range []input.Pad{input.Pad1, input.Pad2} {
		in.Press(input.PadA.On(pad))
		engine.Step(20 * time.Millisecond)
		fmt.Println(input.PadA.On(pad), in.Action("jump2").Held())
	}
	// Output:
	// Pad1A false
	// Pad2A true
}

func ExampleState_TypedText() {
	engine := systems.NewEngine()
	in := input.Of(engine.World())
	var name []rune
	engine.Add(systems.Update, ecs.System{Name: "name", Run: func(*ecs.Context) {
		name = append(name, []rune(in.TypedText())...)
		if in.Repeated(input.KeyBackspace) && len(name) > 0 {
			name = name[:len(name)-1]
		}
	}})

	in.Type("Zoës")
	engine.Step(20 * time.Millisecond)
	in.Press(input.KeyBackspace)
	engine.Step(20 * time.Millisecond)
	fmt.Println(string(name))
	// Output: Zoë
}

func ExampleState_SetCursor() {
	engine := systems.NewEngine()
	in := input.Of(engine.World())
	var yaw float32
	engine.Add(systems.Update, ecs.System{Name: "look", Run: func(*ecs.Context) {
		switch {
		case in.JustPressed(input.MouseLeft):
			in.SetCursor(input.CursorLocked)
		case in.JustPressed(input.KeyEscape):
			in.SetCursor(input.CursorNormal)
		case in.Cursor() == input.CursorLocked:
			yaw -= 0.1 * in.MouseDelta().X()
		}
	}})

	in.Press(input.MouseLeft)
	engine.Step(20 * time.Millisecond)
	in.MoveMouseBy(mgl32.Vec2{7200, 0})
	engine.Step(20 * time.Millisecond)
	fmt.Println(yaw)
	// Output: -720
}
