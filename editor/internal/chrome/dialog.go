package chrome

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

const (
	dialogWidth   = 420
	dialogPadding = 16
	buttonHeight  = 26
	titleSize     = 15
)

var (
	shade        = mgl32.Vec4{0, 0, 0, 0.5}
	buttonInsets = ui.Insets{Left: look.Padding, Right: look.Padding}
)

// Answer is a button of a dialog.
type Answer struct {
	Label string
	Do    func() // It may be nil.
}

// Cancel is the answer that does nothing. Escape closes a dialog that has it.
var Cancel = Answer{Label: "Cancel"}

// Ask opens a dialog. Enter gives the first answer.
func (p *Popup) Ask(title, text string, answers ...Answer) {
	var buttons []*widgets.Element
	escapes := false
	for _, answer := range answers {
		escapes = escapes || answer.Label == Cancel.Label
		buttons = append(buttons, dialogButton(answer.Label, func() {
			p.Close()
			if answer.Do != nil {
				answer.Do()
			}
		}))
	}
	p.dialog(title, buttons, paragraph(text))
	p.escapes = escapes
}

// AskText opens a dialog with a field. If accept returns an error, the dialog shows that and stays.
func (p *Popup) AskText(title, text, initial, label string, accept func(text string) error) {
	var field, complaint *facade.GameObject
	submit := func() {
		err := accept(field.GetTextField().GetText())
		if err == nil {
			p.Close()
			return
		}
		complaint.GetWidget().SetText(Fit(err.Error()))
		complaint.SetActive(true)
		p.scene.SetFocus(field)
	}
	p.dialog(title, []*widgets.Element{dialogButton(label, submit), dialogButton(Cancel.Label, p.Close)},
		paragraph(text),
		widgets.TextField(initial, "Name", nil).Keep(&field),
		paragraph("").Name("Complaint").Color(look.Error).Keep(&complaint),
	)
	p.escapes = true
	complaint.SetActive(false)
	field.GetTextField().SetOnSubmit(func(string) { submit() })
}

func (p *Popup) dialog(title string, buttons []*widgets.Element, contents ...*widgets.Element) {
	buttons[0].Color(look.Selected)
	lines := []*widgets.Element{widgets.Label(title).TextSize(titleSize).Wrap()}
	lines = append(lines, contents...)
	lines = append(lines, widgets.Row(append([]*widgets.Element{widgets.Spacer()}, buttons...)...).Gap(10))
	panel := widgets.Panel(lines...).Name("Dialog").Padding(dialogPadding).Gap(12).Size(dialogWidth, 0)
	p.cover(Block(shade, panel).Build(p.scene))
	p.isMenu = false
	p.scene.SetFocus(p.root)
}

func paragraph(text string) *widgets.Element { return widgets.Label(Fit(text)).Wrap().Color(look.Dim) }

func dialogButton(label string, onClick func()) *widgets.Element {
	return widgets.Button(label, onClick).Size(0, buttonHeight).EdgePadding(buttonInsets)
}
