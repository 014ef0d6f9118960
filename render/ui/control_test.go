package ui

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/input"
)

func TestASliderSnapsAndStopsAtItsEnds(t *testing.T) {
	s := newStage()
	slider := s.add(0, sized(111, 20), Slider{Min: 10, Max: 20, Value: 10, Step: 3}) // The knob travels from 5.5 to 105.5.
	value := func() float32 { return get[Slider](s, slider).Value }
	s.Click(vec{60, 10})
	expect.Equal(t, value(), 16)
	s.Drag(vec{60, 10}, vec{900, 500})
	expect.Equal(t, value(), 20)
	expect.Equal(t, len(s.events()), 2)

	s.Point(vec{60, 10})
	s.Down(input.MouseLeft)
	s.Input.ReleaseAll()
	s.Wait(1)
	expect.Equal(t, value(), 16)

	s.SetFocus(slider)
	for _, step := range []struct {
		key  input.Key
		want float32
	}{{input.PadRight, 19}, {input.PadRight, 20}, {input.PadRight, 20}, {input.KeyLeft, 19}, {input.KeyLeft, 16}} {
		s.Tap(step.key)
		expect.Equal(t, value(), step.want)
	}
}

func TestDisabledControlsTakeThePointerAndDoNothing(t *testing.T) {
	for _, c := range []any{Toggle{Disabled: true}, Slider{Max: 1, Disabled: true}, TextField{Disabled: true}, Dropdown{Options: []string{"a"}, Disabled: true}} {
		s := newStage()
		e := s.add(0, sized(100, 40), c)
		s.Click(s.at(e))
		s.Type("a")
		expect.Equal(t, []any{s.Took(), s.SetFocus(e), len(s.events()), s.Input.KeyboardCaptured()}, []any{true, false, 0, false})
	}
}

func TestScrollingByWheelBarStickAndPage(t *testing.T) {
	s := newStage()
	view, rows := s.list(10)
	s.Point(vec{50, 10})
	s.Wheel(1)
	expect.Equal(t, []any{s.offsetOf(view), s.Hovered()}, []any{float32(60), rows[1]})
	s.Wheel(100)
	expect.Equal(t, s.offsetOf(view), 300)
	s.Drag(vec{195, 90}, vec{0, 54}) // That is half of the thumb's travel.
	expect.Within(t, s.offsetOf(view), 150, 0.01)
	s.Click(vec{195, 1})
	expect.Equal(t, []any{s.offsetOf(view), len(s.events())}, []any{float32(0), 0})

	s.SetFocus(view)
	s.Tap(input.KeyPageDown)
	expect.Equal(t, s.offsetOf(view), 90)
	s.Input.MoveStick(input.RightStick, vec{0, -1})
	s.Wait(2)
	expect.Within(t, s.offsetOf(view), 120, 0.01)
}

func TestAnInnerViewAtItsEndPassesTheWheelOn(t *testing.T) {
	s := newStage()
	outer := s.add(0, sized(100, 100), ScrollView{}, Layout{Flow: Row})
	inner := s.add(outer, sized(300, 200), ScrollView{})
	s.add(inner, sized(0, 260))
	s.Point(vec{10, 10})
	s.Wheel(1)
	s.Wheel(1)
	s.Down(input.KeyLeftShift)
	s.Wheel(2)
	expect.Equal(t, []vec{get[ScrollView](s, inner).Offset, get[ScrollView](s, outer).Offset}, []vec{{0, 60}, {120, 60}})
}

// lastBox returns the last quad that is no glyph.
func lastBox(quads []render.Quad) mgl32.Vec4 {
	for _, q := range slices.Backward(quads) {
		if q.Fill != render.FillGlyph {
			return q.Area
		}
	}
	return mgl32.Vec4{}
}

func TestAnOpenListEscapesClippingAndHasThePointer(t *testing.T) {
	s := newStage()
	var options []string
	for i := range 20 {
		options = append(options, fmt.Sprint(i))
	}
	dropdown := s.add(s.add(0, sized(200, 40), Layout{Clip: true}), sized(200, 40), Dropdown{Options: options, Selected: 12})
	s.add(0, Widget{Offset: vec{0, 40}, Size: vec{600, 600}, Color: white}, Button{})
	option := func(i int) vec {
		least, most, ok := s.OptionRect(dropdown, i)
		expect.Equal(t, ok, true)
		return player.Middle(least, most)
	}
	s.Click(vec{10, 10})
	expect.Equal(t, option(5), vec{100, 66.5})
	expect.Between(t, lastBox(s.draw())[3], 100, 350)
	s.Wheel(100)
	s.Click(option(19))
	expect.Equal(t, s.events(), []Event{{Kind: Changed, Entity: dropdown}})
	expect.Equal(t, get[Dropdown](s, dropdown).Selected, 19)

	s.Click(vec{10, 10})
	s.Click(vec{500, 500})
	s.Click(vec{10, 10})
	s.Tap(input.KeyUp)
	s.Down(input.KeyEscape)
	expect.Equal(t, []any{len(s.events()), s.Input.JustPressed(input.KeyEscape), s.Input.KeyboardCaptured()}, []any{0, false, false})

	ecs.Get[Widget](s.world, s.screen.tree.Parent(dropdown)).Offset[down] = 680
	s.Click(vec{10, 690})
	expect.Equal(t, option(19), vec{100, 680 - 8 - 18.5})
}

func TestATooltipWaitsAndStaysOnTheScreen(t *testing.T) {
	s := newStage()
	frame := s.add(0, placed(1260, 700, 20, 20), Layout{Clip: true}, Tooltip{Text: "A tip that is wider than its owner"})
	button := s.add(frame, sized(20, 20), Button{})
	label := s.add(0, Widget{Kind: Text, Text: "Label", TextSize: 20}, Tooltip{Text: "Tip"})
	s.Point(s.at(button))
	s.Wait(28)
	expect.Equal(t, s.Tooltip(), 0)
	s.Wait(4)
	expect.Equal(t, s.Tooltip(), frame)
	box := lastBox(s.draw())
	expect.Between(t, box[0], 950, 1100)
	expect.Equal(t, vec{box[2], box[3]}, vec{1280, 706})

	s.Point(s.at(label))
	s.Wait(32)
	expect.Equal(t, []any{s.Tooltip(), s.Took()}, []any{label, false})
	s.SetFocus(button)
	s.Wait(32)
	expect.Equal(t, s.Tooltip(), frame)
}

func TestADragIsNoClick(t *testing.T) {
	s := newStage()
	view, rows := s.list(10)
	for _, row := range rows {
		ecs.Set(s.world, row, DragDrop{Draggable: true, Target: true})
	}
	ecs.Get[Widget](s.world, rows[0]).Color = white
	// This stands for the view of the world in an editor.
	world := s.add(0, Widget{Offset: vec{300, 0}, Size: vec{500, 500}, IgnoresPointer: true}, DragDrop{Target: true})

	s.Drag(vec{50, 20}, vec{53, 20})
	s.Drag(vec{50, 20}, vec{90, 20})
	s.Drag(vec{50, 20}, vec{50, 50})
	s.Drag(vec{50, 20}, vec{900, 50})
	s.Point(vec{50, 20})
	s.Down(input.MouseLeft)
	s.Point(vec{400, 400})
	expect.Equal(t, lastBox(s.draw()), mgl32.Vec4{350, 380, 550, 420})
	s.Up(input.MouseLeft)
	s.Wait(1)
	expect.Equal(t, s.Took(), false)
	expect.Equal(t, s.events(), []Event{{Clicked, rows[0], 0}, {Dropped, rows[1], rows[0]}, {Dropped, world, rows[0]}})

	s.Point(vec{50, 20})
	s.Down(input.MouseLeft)
	s.Point(vec{50, 88})
	s.Wait(9)
	expect.Within(t, s.offsetOf(view), 75, 0.1)
	s.Tap(input.KeyEscape)
	s.Up(input.MouseLeft)
	expect.Equal(t, len(s.events()), 0)

	s.SetFocus(rows[2])
	s.Tap(input.PadA, input.PadX, input.PadDown, input.PadB)
	expect.Equal(t, s.Focused(), rows[2])
	s.Tap(input.PadX, input.PadRight, input.PadA)
	expect.Equal(t, s.events(), []Event{{Clicked, rows[2], 0}, {Dropped, world, rows[2]}})

	s.Tap(input.KeySpace)
	s.world.Despawn(rows[2])
	s.Wait(1)
	expect.Equal(t, []any{s.Dragged(), s.Input.KeyboardCaptured()}, []any{ecs.Entity(0), false})
}

func TestEachStateHasItsPicture(t *testing.T) {
	var all [5]*asset.Texture
	for i := range all {
		all[i], _ = asset.NewTexture(image.NewRGBA(image.Rect(0, 0, 4, 4)), asset.Sampler{})
	}
	s := newStage()
	theme := DefaultTheme()
	theme.ButtonPictures = Pictures{Normal: all[0], Hovered: all[1], Pressed: all[2], Focused: all[3], Disabled: all[4]}
	button := s.add(s.add(0, sized(0, 0), theme), placed(10, 10, 50, 50), Button{}, Skin{Role: RoleButton})
	for i, reach := range []func(){
		func() {},
		func() { s.Point(s.at(button)) },
		func() { s.Down(input.MouseLeft) },
		func() {
			s.Up(input.MouseLeft)
			s.SetFocus(button)
		},
		func() { ecs.Set(s.world, button, Button{Disabled: true}) },
	} {
		reach()
		expect.Equal(t, s.draw()[0].Color, white)
		expect.Same(t, s.canvas.List().Batches[0].Texture, all[i])
	}
}

func TestAThemeFillsOnlyWhatIsZero(t *testing.T) {
	s := newStage()
	root := s.add(0, sized(50, 50), Skin{Role: RoleButton})
	s.add(root, Widget{Size: vec{50, 50}, Color: black, CornerRadius: 2}, Skin{Role: RoleButton})
	expect.Equal(t, s.draw()[0].Color, defaultTheme.ButtonColor)
	ecs.Set(s.world, root, Theme{TextSize: 10, ButtonColor: white, CornerRadius: 9})
	quads := s.draw()
	expect.Equal(t, []any{quads[0].Color, quads[0].Radius, quads[1].Color, quads[1].Radius}, []any{white, float32(9), black, float32(2)})
}

func TestChecksNameWhatIsWrong(t *testing.T) {
	small, _ := asset.NewTexture(image.NewRGBA(image.Rect(0, 0, 4, 4)), asset.Sampler{})
	for cause, c := range map[string]interface{ Check() error }{
		"columns":        &Layout{Flow: Grid},
		"padding":        &Layout{Gap: float32(math.NaN())},
		"to stretch":     &Skin{Pictures: Pictures{Pressed: small, Slices: InsetsOf(2)}},
		"DefaultTheme":   &Theme{},
		"Min below":      &Slider{},
		"does not exist": &Dropdown{Options: []string{"a"}, Selected: 1},
		"65,536":         &Dropdown{Options: make([]string, maxOptions+1)},
		"invalid UTF-8":  &TextField{Text: "\xff"},
		"MaxLength":      &TextField{Text: "abc", MaxLength: 2},
		"4,096":          &TextField{MaxLength: 4097},
		"offset":         &ScrollView{Offset: vec{0, -1}},
	} {
		expect.Error(t, c.Check(), cause)
	}
}

func TestScrollingTakesLinearWorkInDeeplyNestedViews(t *testing.T) {
	const depth = 500
	s := newStage()
	var e ecs.Entity
	for range depth {
		e = s.add(e, sized(100, 100), ScrollView{})
	}
	s.SetFocus(s.add(e, sized(10, 10), Button{}))
	s.Point(vec{5, 5})
	s.Wheel(1)
	expect.Less(t, s.screen.work, 100*depth)
}

func TestUnderFindsAWidgetThatIsNoControl(t *testing.T) {
	s := newStage()
	panel := s.add(0, sized(100, 40))
	s.Point(vec{50, 20})
	expect.Equal(t, []ecs.Entity{s.Under(), s.Hovered()}, []ecs.Entity{panel, 0})
	s.Point(vec{500, 20})
	expect.Equal(t, s.Under(), 0)
}
