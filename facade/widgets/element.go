package widgets

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/ui"
)

// Element is a widget and its children, which are yet to be built. Its methods change it, and return it for the next.
// It can be built once: for many alike, write a func that returns one.
type Element struct {
	name     string
	widget   *facade.Widget
	parts    []facade.Component // the built-in ones beside the widget
	extras   []facade.Component
	children []*Element
	kept     **facade.GameObject
	built    bool
}

// Of returns an element for any widget, such as facade.NewBar's. Its children go where their anchors put them.
func Of(widget *facade.Widget, children ...*Element) *Element {
	return &Element{name: "Widget", widget: widget, children: children}
}

// part returns the element's component of a type, which it makes on first use.
func part[T facade.Component](e *Element, create func() T) T {
	for _, c := range e.parts {
		if found, ok := c.(T); ok {
			return found
		}
	}
	made := create()
	e.parts = append(e.parts, made)
	return made
}

func (e *Element) layout() *facade.Layout { return part(e, facade.NewLayout) }

func (e *Element) skin() *facade.Skin {
	return part(e, func() *facade.Skin { return facade.NewSkin(ui.RoleNone) })
}

// Name names the object. A label, a button and a toggle are named by their text at first, and the rest by their kind.
func (e *Element) Name(name string) *Element {
	e.name = name
	return e
}

// Keep has Build store the object in a variable.
func (e *Element) Keep(in **facade.GameObject) *Element {
	e.kept = in
	return e
}

// With adds scripts or other components, once the object has its parent and its children.
func (e *Element) With(components ...facade.Component) *Element {
	e.extras = append(e.extras, components...)
	return e
}

// Size sets the width and height. Where one is 0, the widget fills its cell or fits its contents.
func (e *Element) Size(width, height float32) *Element {
	e.widget.SetSize(mgl32.Vec2{width, height})
	return e
}

// Anchor puts a point of the widget on the same point of its cell or its parent, and aligns a label's text.
func (e *Element) Anchor(anchor facade.Anchor) *Element {
	e.widget.SetAnchor(anchor)
	return e
}

// Offset moves the widget from its anchor, with +Y down.
func (e *Element) Offset(x, y float32) *Element {
	e.widget.SetOffset(mgl32.Vec2{x, y})
	return e
}

// Grow gives the widget a share of the room that its siblings leave.
func (e *Element) Grow(share float32) *Element {
	e.layout().SetGrow(share)
	return e
}

// Padding sets the room inside all four edges.
func (e *Element) Padding(points float32) *Element { return e.EdgePadding(ui.InsetsOf(points)) }

// EdgePadding is Padding with a distance for each edge.
func (e *Element) EdgePadding(padding ui.Insets) *Element {
	e.layout().SetPadding(padding)
	return e
}

// Gap sets the room between cells.
func (e *Element) Gap(points float32) *Element {
	e.layout().SetGap(points)
	return e
}

// Clip hides what descendants have outside the widget.
func (e *Element) Clip() *Element {
	e.layout().SetClip(true)
	return e
}

// Color sets a label's colour, an image's tint or any other widget's fill. A row, column or grid then blocks the pointer.
func (e *Element) Color(color mgl32.Vec4) *Element {
	e.widget.SetColor(color)
	return e.solid()
}

func (e *Element) solid() *Element {
	e.widget.SetBlocksPointer(true)
	return e
}

// TextSize sets the size of an em, in place of the theme's.
func (e *Element) TextSize(points float32) *Element {
	e.widget.SetTextSize(points)
	return e
}

// Wrap breaks the text's lines at the widget's width.
func (e *Element) Wrap() *Element {
	part(e, facade.NewTextStyle).SetWrap(true)
	return e
}

// Role gives the widget the look of a part of the theme.
func (e *Element) Role(role ui.Role) *Element {
	e.skin().SetRole(role)
	return e.solid()
}

// Pictures fills the widget with a picture for each state, which may be cut in nine.
func (e *Element) Pictures(pictures ui.Pictures) *Element {
	e.skin().SetPictures(pictures)
	return e.solid()
}

// Theme gives the subtree a look. Begin that with ui.DefaultTheme.
func (e *Element) Theme(look ui.Theme) *Element {
	part(e, func() *facade.Theme { return facade.NewTheme(look) }).SetLook(look)
	return e
}

// Tooltip shows a text when the pointer or the focus rests on the widget.
func (e *Element) Tooltip(text string) *Element {
	part(e, func() *facade.Tooltip { return facade.NewTooltip("") }).SetText(text)
	return e
}

// OnClick makes any widget a button.
func (e *Element) OnClick(onClick func()) *Element {
	part(e, func() *facade.Button { return facade.NewButton("", 0, 0) }).SetOnClick(onClick)
	return e.solid()
}

// Draggable lets the widget be dragged.
func (e *Element) Draggable() *Element {
	part(e, facade.NewDraggable).SetDraggable(true)
	return e.solid()
}

// OnDrop makes the widget a target for drags.
func (e *Element) OnDrop(onDrop func(target, dragged *facade.GameObject)) *Element {
	target := part(e, facade.NewDropTarget)
	target.SetTarget(true)
	target.SetOnDrop(onDrop)
	return e
}

// Build makes the objects, and returns the top one.
func (e *Element) Build(scene *facade.Scene) *facade.GameObject {
	e.claim("Build")
	return e.build(scene, nil)
}

// BuildIn makes the objects as the last child of a parent, and returns the top one.
func (e *Element) BuildIn(parent *facade.GameObject) *facade.GameObject {
	if parent.IsDestroyed() {
		panic("widgets: BuildIn: the parent is nil or destroyed; for a root use Build")
	}
	e.claim("BuildIn")
	return e.build(parent.Scene(), parent)
}

// claim checks the whole tree before any object is made.
func (e *Element) claim(call string) {
	if e == nil || e.widget == nil {
		panic(fmt.Sprintf("widgets: %s: an element or its widget is nil; make each with a function such as widgets.Label", call))
	}
	if e.built {
		panic(fmt.Sprintf("widgets: %s: the element %q is used twice; write a func that returns a new one", call, e.name))
	}
	e.built = true
	for _, child := range e.children {
		child.claim(call)
	}
}

func (e *Element) build(scene *facade.Scene, parent *facade.GameObject) *facade.GameObject {
	o := scene.NewGameObject(e.name, append([]facade.Component{e.widget}, e.parts...)...)
	if parent != nil {
		if err := o.GetTransform().SetParentLocal(parent.GetTransform()); err != nil {
			panic(fmt.Sprintf("widgets: BuildIn: %v", err))
		}
	}
	if e.kept != nil {
		*e.kept = o
	}
	for _, child := range e.children {
		child.build(scene, o)
	}
	for _, c := range e.extras {
		o.AddComponent(c)
	}
	return o
}
