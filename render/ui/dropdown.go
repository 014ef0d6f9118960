package ui

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
)

const (
	// maxOptions bounds the options of a dropdown.
	maxOptions = 1 << 16
	// listRows is how many options an open list shows at once.
	listRows = 8
	// listPadding lies around the rows, in points.
	listPadding = 4
)

// Dropdown is a component that makes its entity's Widget show one of several options, and open a list of them.
// The names of its fields are part of the scene file format.
type Dropdown struct {
	Options []string
	// Selected is an index into Options, or 0 if there are none.
	Selected int
	Disabled bool
}

// Describe implements component.Described.
func (Dropdown) Describe() component.Description {
	return component.Description{Name: "Dropdown", Default: Dropdown{}}
}

// Check returns an error if a field is out of range.
func (d *Dropdown) Check() error {
	if len(d.Options) > maxOptions {
		return errors.New("there are too many options; give at most 65,536")
	}
	if d.Selected < 0 || d.Selected >= max(len(d.Options), 1) {
		return errors.New("the selected option does not exist; give an index into the options")
	}
	for _, option := range d.Options {
		if len(option) > maxTextBytes {
			return errors.New("an option is too long; give at most 65,536 bytes")
		}
	}
	return nil
}

// listState is the open list of a dropdown. Its rows are no entities, so opening one changes no table.
type listState struct {
	dropdown    ecs.Entity // zero while no list is open
	highlighted int
	scrolled    float32 // in rows, with the fractions that a touchpad gives
}

// openList is where an open list is, and which options it shows.
type openList struct {
	rect
	theme *Theme
	lettering
	options     []string
	first, rows int
}

// locateList reports false if no list is open, or its dropdown can no longer be used.
func (s *Screen) locateList(state *listState) (list openList, ok bool) {
	if s.usable(state.dropdown) != dropdownControl {
		return list, false
	}
	at, ok := s.locateShown(state.dropdown)
	list.options = s.dropdowns.Of(state.dropdown).Options
	if !ok || len(list.options) == 0 {
		return list, false
	}
	list.theme = at.theme
	list.lettering = s.controlLettering(&at)
	list.rows = min(len(list.options), listRows)
	list.first = int(clamp(state.scrolled, 0, float32(len(list.options)-list.rows)))
	list.rect = s.popupRect(at.rect, mgl32.Vec2{at.size[across], float32(list.rows)*controlHeight*list.em + 2*listPadding})
	return list, true
}

func (l *openList) rowRect(option int) rect {
	row := l.shrunk(InsetsOf(listPadding))
	row.size[down] = controlHeight * l.em
	row.corner[down] += float32(option-l.first) * row.size[down]
	return row
}

// optionAt returns the option that shows at a point.
func (l *openList) optionAt(point mgl32.Vec2) (option int, found bool) {
	for option := l.first; option < l.first+l.rows; option++ {
		if l.rowRect(option).contains(point) {
			return option, true
		}
	}
	return 0, false
}

// OptionRect returns the corners, in pixels, of an option of the dropdown whose list is open. It is for a test or a bot.
// It returns false if this dropdown's list is closed, or the option is out of view.
func (p *Pointer) OptionRect(dropdown ecs.Entity, option int) (least, most mgl32.Vec2, ok bool) {
	p.screen.begin(p.input.ScreenSize())
	list, open := p.screen.locateList(&p.state.list)
	if !open || p.state.list.dropdown != dropdown || option < list.first || option >= list.first+list.rows {
		return least, most, false
	}
	least, most = p.screen.cornersOf(list.rowRect(option))
	return least, most, true
}

func (p *Pointer) openList(e ecs.Entity) {
	if dropdown := p.screen.dropdowns.Of(e); len(dropdown.Options) > 0 {
		p.state.list = listState{dropdown: e}
		p.state.hitIsStale = true
		p.highlight(dropdown.Selected)
	}
}

func (p *Pointer) closeList() {
	p.state.list = listState{}
	p.state.hitIsStale = true
}

// highlight marks the option of the open list that is nearest to an index, and scrolls to it.
func (p *Pointer) highlight(option int) {
	list := &p.state.list
	last := len(p.screen.dropdowns.Of(list.dropdown).Options) - 1
	list.highlighted = min(max(option, 0), last)
	first := float32(math.Floor(float64(list.scrolled)))
	list.scrolled = clamp(first, float32(max(list.highlighted-listRows+1, 0)), float32(list.highlighted))
}

// choose selects the highlighted option, and closes the list.
func (p *Pointer) choose() {
	list := p.state.list
	p.closeList()
	if list.highlighted != p.screen.dropdowns.Of(list.dropdown).Selected {
		ecs.Get[Dropdown](p.screen.world, list.dropdown).Selected = list.highlighted
		p.emit(Event{Kind: Changed, Entity: list.dropdown})
	}
}

// hoverList has an open list follow the wheel and the pointer. It closes one whose dropdown has gone.
func (p *Pointer) hoverList(moved bool, wheel float32) {
	state := &p.state.list
	list, open := p.screen.locateList(state)
	if !open {
		p.closeList()
		return
	}
	state.highlighted = min(state.highlighted, len(list.options)-1)
	state.scrolled = clamp(state.scrolled-wheel, 0, float32(len(list.options)-list.rows))
	list.first = int(state.scrolled)
	if option, found := list.optionAt(p.point()); found && (moved || wheel != 0) {
		state.highlighted = option
	}
}

// pressList closes the open list for a press outside it.
func (p *Pointer) pressList() {
	if list, _ := p.screen.locateList(&p.state.list); !list.contains(p.point()) {
		p.closeList()
	}
}

func (p *Pointer) releaseList() {
	list, _ := p.screen.locateList(&p.state.list)
	if option, found := list.optionAt(p.point()); found {
		p.state.list.highlighted = option
		p.choose()
	}
}

func (p *Pointer) commandList(c command) {
	switch c {
	case accept, pickUp:
		p.choose()
	case cancel:
		p.closeList()
	case moveUp, movePrevious:
		p.highlight(p.state.list.highlighted - 1)
	case moveDown, moveNext:
		p.highlight(p.state.list.highlighted + 1)
	}
}

func (b *brush) paintDropdown(dropdown *Dropdown) {
	area := fieldArea(b.area, b.em)
	if dropdown.Selected >= 0 && dropdown.Selected < len(dropdown.Options) {
		b.line(dropdown.Options[dropdown.Selected], area.shrunk(Insets{Right: b.em}), b.textColor)
	}

	// The arrow is a stack of ever shorter lines, one pixel high.
	arrow := area.anchored(Right, mgl32.Vec2{0.6, 0.3}.Mul(b.em))
	pixel := 1 / b.canvas.scale
	top := round(arrow.corner[down]/pixel) * pixel
	middle := round(arrow.center()[across]/pixel) * pixel
	for half := min(round(arrow.size[down]/pixel), 64); half > 0; half-- {
		b.fill(rect{mgl32.Vec2{middle - half*pixel, top}, mgl32.Vec2{2 * half * pixel, pixel}}, b.textColor, 0)
		top += pixel
	}
}

func (s *Screen) paintList(c *Canvas, state *listState) {
	list, open := s.locateList(state)
	if !open {
		return
	}
	theme := list.theme
	b := s.overlayBrush(c, theme, list.lettering)
	b.popup(list.rect)
	for option := list.first; option < list.first+list.rows; option++ {
		row := list.rowRect(option)
		if option == state.highlighted {
			b.fill(row, faded(theme.AccentColor, 0.35), theme.CornerRadius)
		}
		b.line(list.options[option], row.shrunk(Insets{Left: sidePadding*b.em - listPadding}), theme.TextColor)
	}
	if count := float32(len(list.options)); count > listRows {
		track := list.shrunk(InsetsOf(listPadding))
		thumb := track.anchored(TopRight, mgl32.Vec2{listPadding, max(track.size[down]*listRows/count, leastThumb)})
		thumb.corner[down] += (track.size[down] - thumb.size[down]) * float32(list.first) / (count - listRows)
		b.pill(thumb, faded(theme.TextColor, 0.35))
	}
}
