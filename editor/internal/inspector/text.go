package inspector

import (
	"fmt"
	"reflect"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/input"
)

// mostLetters is what a text field holds.
const mostLetters = 4096

// textForm is how a place, or a part of one such as a vector's X, is written and read as text.
type textForm struct {
	at     *place
	format func(target int) string
	// parse returns a pointer to the whole place's new value.
	parse func(target int, text string) (any, error)
}

// entry is a text field of the inspector. It is a data component of the field's object.
type entry struct {
	form  *textForm
	field *facade.GameObject
}

// typing is what the user is doing in the inspector's text fields.
type typing struct {
	// focused is the field that is being edited, which shows no new values.
	focused *facade.GameObject
	// edited has a text that is yet to be committed. Its field is nil if there is none.
	edited entry
	// A press that gives a field the focus selects its text, unless the pointer leaves pressedAt to select some of it.
	selectsAll bool
	pressedAt  mgl32.Vec2
}

// clickSlack is how many pixels the pointer may move during a click.
const clickSlack = 3

// textField returns a field for a form. It is named after the form's place and a suffix.
func (in *Inspector) textField(b *block, form *textForm, suffix, unit string) *widgets.Element {
	var o *facade.GameObject
	onChange := func(string) {
		if in.typing.edited.field != o {
			in.commitTyping()
		}
		in.typing.edited = entry{form, o}
	}
	isNew := true
	b.onShow(func() {
		if isNew {
			isNew = false
			in.setUpField(entry{form, o}, unit)
		}
		if o == in.typing.edited.field || o == in.typing.focused && !in.forced {
			return
		}
		text, all := same(form.at, form.format)
		placeholder := ""
		if !all {
			text = ""
			placeholder = mixed
		}
		field := o.GetTextField()
		field.SetText(text)
		field.SetPlaceholder(placeholder)
		// The field has cut a longer text, and an edit would lose the rest.
		field.SetInteractable(utf8.RuneCountInString(text) <= mostLetters)
	})
	return widgets.TextField("", "", onChange).Size(0, look.RowHeight).Name(form.at.path + suffix).Keep(&o)
}

func (in *Inspector) setUpField(e entry, unit string) {
	facade.Data[entry](e.field).Set(e)
	e.field.GetTextField().SetOnSubmit(func(string) { in.commitTyping() })
	if unit == "" {
		return
	}
	// The unit lies in the padding, where the text does not reach.
	const margin = 5
	width := in.widthOf(unit)
	if e.field.GetLayout() == nil {
		e.field.AddComponent(facade.NewLayout())
	}
	e.field.GetLayout().SetPadding(ui.Insets{Right: width})
	widgets.Label(unit).Color(look.Dim).Anchor(facade.AnchorRight).Offset(width-margin, 0).BuildIn(e.field)
}

// stepTyping commits a text once its field has been left, unless that was by Escape.
func (in *Inspector) stepTyping() {
	t := &in.typing
	keys := in.ui.Input()
	focused := in.ui.GetFocus()
	if focused != nil && (!keys.KeyboardCaptured() || !ecs.Has[entry](in.ui.World(), focused.Entity())) {
		focused = nil
	}
	if t.edited.field != nil && t.edited.field != focused {
		if keys.Uncaptured().JustPressed(input.KeyEscape) {
			t.edited = entry{}
		}
		in.commitTyping()
	}
	if focused != t.focused {
		in.stale = true
		t.focused = focused
		t.selectsAll = focused != nil && keys.JustPressed(input.MouseLeft)
		t.pressedAt = keys.MousePosition()
	}
	if t.selectsAll && !keys.Held(input.MouseLeft) {
		t.selectsAll = false
		if t.edited.field == nil && keys.MousePosition().Sub(t.pressedAt).Len() <= clickSlack {
			in.pointer.SelectAll()
		}
	}
}

// commitTyping gives what has been typed to the objects that are shown.
func (in *Inspector) commitTyping() {
	e := in.typing.edited
	in.typing.edited = entry{}
	if e.field.IsDestroyed() {
		return
	}
	text := e.field.GetTextField().GetText()
	in.set(e.form.at, func(target int) (any, error) { return e.form.parse(target, text) })
}

func (in *Inspector) addText(b *block, form *textForm) *facade.GameObject {
	row, _ := in.addRow(b, form.at, in.textField(b, form, "", "").Grow(1))
	return row
}

// stringText has a field, which holds one line, show each line break as a mark.
func stringText(p *place) *textForm {
	const lineBreak = "¶"
	return &textForm{
		at:     p,
		format: func(target int) string { return strings.ReplaceAll(p.value(target).String(), "\n", lineBreak) },
		parse: func(target int, text string) (any, error) {
			if strings.Contains(p.value(target).String(), "\n") {
				text = strings.ReplaceAll(text, lineBreak, "\n")
			}
			return pointerTo(p.typ, text), nil
		},
	}
}

// durationText takes a bare number as seconds.
func durationText(p *place) *textForm {
	return &textForm{
		at:     p,
		format: func(target int) string { return time.Duration(p.value(target).Int()).String() },
		parse: func(_ int, text string) (any, error) {
			bare := strings.ReplaceAll(text, " ", "")
			for _, spelling := range []string{bare, bare + "s"} {
				if span, err := time.ParseDuration(spelling); err == nil {
					return &span, nil
				}
			}
			return nil, fmt.Errorf("%q is no duration; give one such as 1.5s, 200ms or 2m", text)
		},
	}
}

func marshalledText(p *place) *textForm {
	return &textForm{
		at: p,
		format: func(target int) string {
			text, err := p.value(target).Addr().Interface().(textMarshaller).MarshalText()
			if err != nil {
				return err.Error()
			}
			return string(text)
		},
		parse: func(_ int, text string) (any, error) {
			value := reflect.New(p.typ).Interface().(textMarshaller)
			return value, value.UnmarshalText([]byte(text))
		},
	}
}
