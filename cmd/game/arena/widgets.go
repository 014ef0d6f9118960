package arena

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

var (
	slate = rgba{0.07, 0.09, 0.14, 0.82}
	faint = rgba{0.72, 0.75, 0.8, 1}
)

// addWidget anchors a widget within a parent's, or on the screen if there is none.
func addWidget(s *facade.Scene, parent *facade.Widget, w *facade.Widget, anchor facade.Anchor, x, y float32) *facade.Widget {
	w.SetAnchor(anchor)
	w.SetOffset(mgl32.Vec2{x, y})
	o := s.NewGameObject("Widget", w)
	if parent != nil {
		addChild(parent.GetGameObject(), o)
	} else {
		markUnsaved(o)
	}
	return w
}

func newBox(width, height float32) *facade.Widget {
	box := facade.NewPanel(width, height, slate)
	box.SetCornerRadius(10)
	return box
}

func newLabel(text string, size float32, color rgba) *facade.Widget {
	label := facade.NewText(text, size)
	label.SetColor(color)
	return label
}

// onClick is the script of a button.
type onClick struct {
	facade.MonoBehaviour
	do func()
}

func (c *onClick) OnClick() {
	c.Scene().PlaySound(sound("click"), 0.6)
	c.do()
}

// addButton names the button's object after its label.
func addButton(
	parent *facade.Widget, label string, width, height float32, anchor facade.Anchor, x, y float32, do func(),
) *facade.Button {
	s := parent.GetGameObject().Scene()
	o := s.NewGameObject(label, facade.NewButton(label, width, height), &onClick{do: do})
	addChild(parent.GetGameObject(), o)
	o.GetWidget().SetAnchor(anchor)
	o.GetWidget().SetOffset(mgl32.Vec2{x, y})
	return o.GetButton()
}
