package soak

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/input"
)

var (
	options = []string{"low", "medium", "high"}
	texts   = []string{"", "a", "two words", "née 漢字", "a text that is long enough to be wrapped over several lines"}
	uiKeys  = []input.Key{
		input.MouseLeft, input.MouseLeft, input.MouseLeft, input.MouseRight,
		input.KeyTab, input.KeyEnter, input.KeySpace, input.KeyEscape, input.KeyLeft, input.KeyRight, input.KeyUp, input.KeyDown,
		input.KeyBackspace, input.KeyDelete, input.KeyHome, input.KeyPageDown, input.KeyLeftShift, input.KeyLeftControl,
		input.KeyA, input.KeyC, input.KeyV, input.KeyX, input.KeyZ, input.PadA, input.PadB, input.PadX, input.PadDown, input.PadRight,
	}
)

// controlValues is what an object's controls hold. Only a setter may change it, or input that also gives an event.
type controlValues struct {
	on       bool
	slider   float32
	selected int
	text     string
}

func controlValuesOf(o *facade.GameObject) (values controlValues) {
	if toggle := o.GetToggle(); toggle != nil {
		values.on = toggle.IsOn()
	}
	if slider := o.GetSlider(); slider != nil {
		values.slider = slider.GetValue()
	}
	if dropdown := o.GetDropdown(); dropdown != nil {
		values.selected = dropdown.GetSelected()
	}
	if field := o.GetTextField(); field != nil {
		values.text = field.GetText()
	}
	return values
}

func hasWidget(n *node) bool { return n.object.GetWidget() != nil }

func (s *sandbox) pointer() *ui.Pointer { return ui.PointerOf(s.world) }

func (s *sandbox) hadEvent(kind ui.EventKind, o *facade.GameObject) bool {
	return slices.ContainsFunc(s.pointer().Events(), func(e ui.Event) bool { return e.Kind == kind && e.Entity == o.Entity() })
}

func (s *sandbox) checkControls(n *node, frameEnded bool) {
	if frameEnded && s.hadEvent(ui.Changed, n.object) {
		n.controls = controlValuesOf(n.object)
		s.saw("controls changed by input")
	}
	same(s.round, "what an object's controls hold", controlValuesOf(n.object), n.controls)
	s.must(n.controls.slider >= 0 && n.controls.slider <= 1, "a slider stays in its range")
}

func (a *actor) OnClick()                  { a.hear(ui.Clicked) }
func (a *actor) OnValueChanged()           { a.hear(ui.Changed) }
func (a *actor) OnSubmit()                 { a.hear(ui.Submitted) }
func (a *actor) OnDrop(*facade.GameObject) { a.hear(ui.Dropped) }

func (a *actor) hear(kind ui.EventKind) {
	a.hook(func(s *sandbox, l *hookState) {
		a.running(s, l)
		s.must(s.hadEvent(kind, a.GetGameObject()), "a control's hook has an event")
		l.controlHooks++
		s.saw("control hooks")
	})
}

func (s *sandbox) buildMenu(*node) {
	if s.hasRoom() {
		s.addMenu(oneOf(s.round, widgets.Panel, widgets.Row, widgets.ScrollView))
	}
}

func (s *sandbox) addMenu(container func(...*widgets.Element) *widgets.Element) {
	all := []*widgets.Element{
		widgets.Button("Go", nil).Tooltip("Goes"),
		widgets.Toggle("On", s.oneIn(2), nil),
		widgets.Slider(0, 1, s.Float32(), nil),
		widgets.Dropdown(options, s.IntN(len(options)), nil),
		widgets.TextField(oneOf(s.round, texts...), "Name", nil),
		widgets.Label(oneOf(s.round, texts...)).Wrap(),
		widgets.Box("Item").Draggable(),
	}
	chosen := []*widgets.Element{take(s.round, &all), take(s.round, &all), take(s.round, &all)}
	menu := container(chosen...)
	menu.Size(300, 70).Offset(s.vector(300).Vec2().Elem())
	root := s.adopt(menu.Build(s.scene), nil)
	s.saw("menus built")
	s.addScript(oneOf(s.round, root.children...))
}

func (s *sandbox) changeControl(n *node) {
	if s.oneIn(3) {
		kind := oneOf(s.round, facade.TypeWidget, facade.TypeButton, facade.TypeToggle, facade.TypeSlider, facade.TypeDropdown,
			facade.TypeTextField, facade.TypeScrollView, facade.TypeLayout, facade.TypeDragDrop)
		n.object.RemoveComponent(n.object.GetFixedComponent(kind))
	} else {
		n.object.AddComponent(oneOf[facade.Component](s.round,
			facade.NewPanel(200, 60, mgl32.Vec4{0, 0, 0, 1}), facade.NewParagraph(oneOf(s.round, texts...), 20, 120),
			facade.NewButton("Go", 120, 40), facade.NewToggle("On"), facade.NewSlider(0, 1), facade.NewDropdown(options...),
			facade.NewTextField("Name"), facade.NewScrollView(200, 50), facade.NewRow(4), facade.NewColumn(4), facade.NewGrid(2, 4),
			facade.NewDraggable(), facade.NewDropTarget(), facade.NewTooltip("Tip"),
		))
	}
	n.controls = controlValuesOf(n.object)
}

func (s *sandbox) setWidget(*node) {
	n := s.pickWhere(hasWidget)
	if n == nil {
		return
	}
	widget := n.object.GetWidget()
	switch s.IntN(7) {
	case 0:
		widget.SetSize(mgl32.Vec2{oneOf[float32](s.round, 0, 80, 240), oneOf[float32](s.round, 0, 30, 90)})
	case 1:
		widget.SetOffset(s.vector(oneOf[float32](s.round, 0, 10, 300)).Vec2())
	case 2:
		widget.SetText(oneOf(s.round, texts...))
	case 3:
		widget.ScrollIntoView()
	case 4:
		focused := s.scene.SetFocus(n.object)
		s.must(focused == (s.scene.GetFocus() != nil), "SetFocus tells whether anything has the focus")
		s.must(!focused || n.contains(s.nodeOf(s.scene.GetFocus().Entity())), "SetFocus keeps to its subtree")
	default:
		s.setControls(n)
	}
}

func (s *sandbox) setControls(n *node) {
	if toggle := n.object.GetToggle(); toggle != nil {
		n.controls.on = s.oneIn(2)
		toggle.SetOn(n.controls.on)
	}
	if slider := n.object.GetSlider(); slider != nil {
		n.controls.slider = s.Float32()
		slider.SetValue(n.controls.slider)
	}
	if dropdown := n.object.GetDropdown(); dropdown != nil {
		count := 1 + s.IntN(len(options))
		n.controls.selected = min(dropdown.GetSelected(), count-1)
		dropdown.SetOptions(options[:count])
	}
	if field := n.object.GetTextField(); field != nil {
		n.controls.text = oneOf(s.round, texts...)
		field.SetText(n.controls.text)
	}
}

// feedInput is a player who does anything, but aims at the widgets.
func (s *sandbox) feedInput(*node) {
	in := s.scene.Input()
	switch key := oneOf(s.round, uiKeys...); s.IntN(10) {
	case 0, 1:
		if n := s.pickWhere(hasWidget); n != nil {
			least, most := n.object.GetWidget().GetScreenRect()
			s.must(least[0] <= most[0] && least[1] <= most[1], "a widget has a rectangle")
			in.MoveMouse(least.Add(most.Sub(least).Mul(s.Float32())))
		}
	case 2:
		in.Press(key)
	case 3:
		in.ReleaseAll()
	case 4:
		in.Type(oneOf(s.round, "x", "é漢", "two words", "\t\xff"))
	case 5:
		in.Scroll(s.vector(2).Vec2())
	case 6:
		in.ResizeScreen(oneOf(s.round, 1280, 1280, 700), oneOf(s.round, screenHeight, screenHeight, 1000))
	default:
		in.Press(key)
		in.Release(key)
	}
}
