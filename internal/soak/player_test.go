package soak

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/systems/input"
)

// This file works one control as a person would, in whatever UI the random operations have left, and so knows what must come of it.

// screenHeight is that at which a point is a pixel.
const screenHeight = 720

// Step lets a player run the sandbox's frames.
func (s *sandbox) Step(dt time.Duration) { s.step(dt) }

// sitDown ends whatever random input has begun, and adds a menu if there is room.
func (s *sandbox) sitDown() player.Player[input.Key] {
	s.nestedBudget = 0
	in := s.scene.Input()
	in.ReleaseAll()
	in.ResizeScreen(1280, screenHeight)
	if len(s.nodes) < s.population+4 {
		s.addMenu(widgets.ScrollView)
	}
	s.quieten()
	p := player.New(s, in, input.MouseLeft)
	p.Tap(input.KeyEscape)
	s.scene.SetFocus(nil)
	return p
}

// soleControl returns an object's control if it has exactly one.
func soleControl(n *node) (control facade.Component) {
	for _, kind := range []facade.ComponentType{facade.TypeButton, facade.TypeToggle, facade.TypeSlider, facade.TypeDropdown, facade.TypeTextField} {
		if found := n.object.GetFixedComponent(kind); found != nil && control != nil {
			return nil
		} else if found != nil {
			control = found
		}
	}
	return control
}

func (s *sandbox) workControl() {
	s.count("work a control")
	p := s.sitDown()
	n := s.pickWhere(func(n *node) bool { return hasWidget(n) && soleControl(n) != nil && n.object.GetScrollView() == nil })
	if n == nil {
		return
	}
	n.object.GetWidget().ScrollIntoView()
	least, most := n.object.GetWidget().GetScreenRect()
	middle := player.Middle(least, most)
	p.Point(middle.Add(mgl32.Vec2{1, 0}))
	p.Point(middle)
	if s.pointer().Hovered() != n.object.Entity() {
		return // Another widget covers it.
	}
	before := n.controls
	switch control := soleControl(n).(type) {
	case *facade.Button:
		s.clickOnce(p, n)
		s.must(control.WasClicked(), "a click reaches its button")
		s.saw("buttons clicked")
	case *facade.Toggle:
		s.clickOnce(p, n)
		same(s.round, "a clicked toggle", control.IsOn(), !before.on)
		s.saw("toggles flipped")
	case *facade.Slider:
		end := s.IntN(2)
		p.Drag(middle, mgl32.Vec2{[]float32{least[0] - 1, most[0] + 1}[end], max(middle[1], 0)})
		same(s.round, "a slider that was dragged to an end", control.GetValue(), float32(end))
		s.saw("sliders dragged")
	case *facade.Dropdown:
		option := s.IntN(len(control.GetOptions()))
		p.Tap(input.MouseLeft)
		p.Click(player.Middle(control.GetOptionRect(option)))
		same(s.round, "the option that was clicked", control.GetSelected(), option)
		s.saw("options chosen")
	case *facade.TextField:
		s.typeInField(p, control)
	}
}

// clickOnce checks that each of the object's running scripts hears of the click once.
func (s *sandbox) clickOnce(p player.Player[input.Key], n *node) {
	actors := facade.GetComponents[*actor](n.object)
	for _, a := range actors {
		s.hookStateOf(a).controlHooks = 0
	}
	p.Tap(input.MouseLeft)
	for _, a := range actors {
		hooks := s.hookStateOf(a).controlHooks
		s.must(hooks == 1 && a.due() || hooks == 0 && !a.due(), "a click gives each running script one hook")
	}
}

func (s *sandbox) typeInField(p player.Player[input.Key], field *facade.TextField) {
	p.Tap(input.MouseLeft)
	p.Chord(input.KeyLeftControl, input.KeyA)
	p.Type("née 字x")
	p.Tap(input.KeyBackspace, input.KeyHome, input.KeyDelete)
	p.Type("N")
	same(s.round, "a field's text", field.GetText(), "Née 字")
	s.saw("fields typed in")
}

// turnWheel checks that a view's contents move by as much as its offset does.
func (s *sandbox) turnWheel() {
	s.count("turn the wheel")
	p := s.sitDown()
	n := s.pickWhere(func(n *node) bool {
		return n.parent == nil && hasWidget(n) && n.object.GetScrollView() != nil &&
			len(n.children) > 0 && n.children[0].active() && hasWidget(n.children[0])
	})
	if n == nil {
		return
	}
	view := n.object.GetScrollView()
	view.SetOffset(mgl32.Vec2{})
	p.Point(player.Middle(n.object.GetWidget().GetScreenRect()))
	row := n.children[0].object.GetWidget()
	before, _ := row.GetScreenRect()
	p.Wheel(1)
	after, _ := row.GetScreenRect()
	moved := before.Sub(after)
	if offset := view.GetOffset(); moved.Sub(offset).Len() > 1 {
		s.fail("a view has scrolled by %v, and its first row by %v", offset, moved)
	}
	if moved[1] > 0 {
		s.saw("views scrolled")
	}
}
