package inspector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/input"
)

// choice is a row of the picker.
type choice struct {
	label, detail string
	choose        func()
}

// picker is the list with a search field that opens over everything else. Its backdrop is nil while it is closed.
type picker struct {
	backdrop, search *facade.GameObject
	list             *facade.GameObject
	choices          []choice
	// first is what Enter in the search field chooses.
	first *choice
}

const (
	// mostChoices is how many of them get a row. The search finds the rest.
	mostChoices = 100
	// pickerOrder is above the editor's panels.
	pickerOrder  = 100
	pickerWidth  = rowWidth + look.Padding
	pickerRows   = 12
	choiceHeight = look.RowHeight
)

// openPicker opens a list of choices under a widget, or over it if there is no room.
func (in *Inspector) openPicker(beside *facade.GameObject, prompt string, choices []choice) {
	in.commitTyping()
	in.closePicker()
	k := &in.picker
	k.choices = choices
	listHeight := float32(min(len(choices)+1, pickerRows) * choiceHeight)
	size := mgl32.Vec2{pickerWidth, look.RowHeight + listHeight + 3*look.Padding}
	corner := in.pickerCorner(beside, size)

	var panel *facade.GameObject
	k.backdrop = widgets.Of(facade.NewPanel(0, 0, look.Clear),
		widgets.Panel(
			widgets.TextField("", prompt, in.listChoices).Size(0, look.RowHeight).Name("Picker/Search").Keep(&k.search),
			widgets.ScrollView().Gap(0).Keep(&k.list),
		).Padding(look.Padding).Gap(look.Padding).Color(look.Header).Size(size[0], size[1]).
			Anchor(facade.AnchorTopLeft).Offset(corner[0], corner[1]).Keep(&panel),
	).Theme(look.Theme()).Name("Picker").Build(in.ui)
	k.backdrop.GetWidget().SetFillScreen(true)
	k.backdrop.GetWidget().SetOrder(pickerOrder)
	k.list.GetLayout().SetPadding(ui.Insets{Right: scrollbarWidth})
	k.search.GetTextField().SetOnSubmit(func(string) {
		if k.first == nil {
			in.closePicker()
			return
		}
		in.choose(*k.first)
	})
	in.listChoices("")
	in.ui.SetFocus(k.search)
}

func (in *Inspector) pickerCorner(beside *facade.GameObject, size mgl32.Vec2) mgl32.Vec2 {
	scale := 1 / in.pixelsPerPoint()
	least, most := beside.GetWidget().GetScreenRect()
	room := in.ui.Input().ScreenSize().Mul(scale).Sub(size)
	left := most[0]*scale - size[0] + rowGap
	top := most[1]*scale + rowGap
	if top > room[1] {
		top = least[1]*scale - rowGap - size[1]
	}
	return mgl32.Vec2{max(min(left, room[0]), 0), max(min(top, room[1]), 0)}
}

// listChoices shows the choices that contain a text, whatever its case and spaces. Those that begin with it come first.
func (in *Inspector) listChoices(search string) {
	k := &in.picker
	if k.backdrop == nil {
		return
	}
	plain := func(text string) string { return strings.ToLower(strings.ReplaceAll(text, " ", "")) }
	search = plain(search)
	var exact, beginning, rest []choice
	for _, c := range k.choices {
		switch label := plain(c.label); {
		case label == search:
			exact = append(exact, c)
		case strings.HasPrefix(label, search):
			beginning = append(beginning, c)
		case strings.Contains(label, search) || strings.Contains(plain(c.detail), search):
			rest = append(rest, c)
		}
	}
	found := slices.Concat(exact, beginning, rest)

	(&block{column: k.list}).clear()
	k.list.GetScrollView().SetOffset(mgl32.Vec2{})
	k.first = nil
	if search != "" && len(found) > 0 {
		k.first = &found[0]
	}
	for i, c := range found[:min(len(found), mostChoices)] {
		in.addChoiceRow(c, i == 0 && k.first != nil)
	}
	switch {
	case len(found) == 0:
		note("Nothing matches.").BuildIn(k.list)
	case len(found) > mostChoices:
		note(fmt.Sprintf("Search for the other %d.", len(found)-mostChoices)).BuildIn(k.list)
	}
}

func (in *Inspector) addChoiceRow(c choice, isFirst bool) {
	const room = pickerWidth - 4*look.Padding - scrollbarWidth
	label := in.elide(c.label, room)
	detail := ""
	if left := room - in.widthOf(label) - look.Padding; left > 3*look.TextSize {
		detail = in.elide(c.detail, left)
	}
	color := look.Header
	if isFirst {
		color = look.Selected
	}
	row := widgets.Row(widgets.Label(label), widgets.Spacer(), widgets.Label(detail).Color(look.Dim).TextSize(look.SmallTextSize)).
		Gap(0).Size(0, choiceHeight).Color(color).OnClick(func() { in.choose(c) }).Name("Picker/" + c.label).BuildIn(in.picker.list)
	row.GetLayout().SetPadding(ui.Insets{Left: look.Padding, Right: look.Padding})
}

func (in *Inspector) choose(c choice) {
	in.closePicker()
	c.choose()
}

// stepPicker closes the picker on Escape, or on a click beside it.
func (in *Inspector) stepPicker() {
	if in.picker.backdrop == nil {
		return
	}
	keys := in.ui.Input()
	clickedBeside := keys.JustPressed(input.MouseLeft) && in.pointer.Under() == in.picker.backdrop.Entity()
	if clickedBeside || keys.Uncaptured().JustPressed(input.KeyEscape) {
		in.closePicker()
	}
}

func (in *Inspector) closePicker() {
	if in.picker.backdrop == nil {
		return
	}
	in.ui.SetFocus(nil)
	discard(in.picker.backdrop)
	in.picker = picker{}
}
