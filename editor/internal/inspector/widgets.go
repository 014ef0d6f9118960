package inspector

import (
	"sort"
	"strings"
	"unicode"

	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

// The sizes, in points.
const (
	scrollbarWidth = 14
	// rowWidth is what the inspector's padding leaves of its usual width.
	rowWidth   = look.InspectorWidth - look.Padding - scrollbarWidth
	labelWidth = 106
	// shortLabelWidth is for a row of several numbers.
	shortLabelWidth = 50
	indentWidth     = 10
	arrowWidth      = 11
	iconWidth       = 14
	rowGap          = 3
)

// mixed stands for a value in which the selected objects differ.
const mixed = "—"

// block is a column of rows, with the funcs that bring them up to date.
type block struct {
	column *facade.GameObject
	shows  []func()
}

func newBlock(parent *facade.GameObject) block {
	return block{column: widgets.Column().Gap(rowGap).BuildIn(parent)}
}

// onShow has a func called each time that the block is shown.
func (b *block) onShow(show func()) { b.shows = append(b.shows, show) }

// showIf brings the block up to date, or else hides it.
func (b *block) showIf(shown bool) {
	setActive(b.column, shown)
	if !shown {
		return
	}
	for _, show := range b.shows {
		show()
	}
}

func (b *block) clear() {
	b.shows = nil
	for _, child := range b.column.GetTransform().GetChildren() {
		discard(child.GetGameObject())
	}
}

// discard hides a widget at once, as it is torn down only at the end of the next frame.
func discard(o *facade.GameObject) {
	o.SetActive(false)
	o.Destroy()
}

func setActive(o *facade.GameObject, active bool) {
	if o.IsActive() != active {
		o.SetActive(active)
	}
}

func line(children ...*widgets.Element) *widgets.Element {
	return widgets.Row(children...).Gap(rowGap).Size(0, look.RowHeight)
}

// clipped takes the room that its siblings leave, and cuts a label off there.
func clipped(label *widgets.Element) *widgets.Element { return widgets.Row(label).Grow(1).Clip() }

// iconButton shows one character, on no background.
func iconButton(icon, tooltip string, onClick func()) *widgets.Element {
	character := widgets.Label(icon).Anchor(facade.AnchorCenter).Color(look.Dim).Grow(1)
	return widgets.Row(character).Size(iconWidth, look.RowHeight).Color(look.Clear).OnClick(onClick).Tooltip(tooltip)
}

// note is a text that wraps.
func note(text string) *widgets.Element { return widgets.Label(text).Color(look.Dim).Wrap() }

func (in *Inspector) widthOf(text string) float32 {
	// The ruler forgets old layouts only when a picture begins.
	in.ruler.Begin(1, ui.ScreenHeight)

	return in.ruler.MeasureText(text, look.TextSize)[0]
}

// elide cuts a text to one line of a width, and marks the cut.
func (in *Inspector) elide(text string, width float32) string {
	const mostLetters = 100
	letters := []rune(strings.ReplaceAll(text, "\n", " "))
	if len(letters) <= mostLetters && in.widthOf(string(letters)) <= width {
		return string(letters)
	}
	tooLong := func(count int) bool { return in.widthOf(string(letters[:count+1])+"…") > width }
	count := sort.Search(min(len(letters), mostLetters), tooLong)
	return strings.TrimSpace(string(letters[:count])) + "…"
}

// setFitted gives a label as much of a text as fits a width, and the whole to a tooltip if that is not all.
func (in *Inspector) setFitted(label *facade.GameObject, text string, width float32) {
	shown := in.elide(text, width)
	label.GetWidget().SetText(shown)
	label.GetTooltip().SetText(in.tooltipFor(text, shown))
}

func (in *Inspector) tooltipFor(text, shown string) string {
	if shown == text {
		return ""
	}
	return in.elide(text, 4*rowWidth)
}

// label is a text of a width. If that is too narrow, its tooltip has the whole.
func (in *Inspector) label(text string, width float32) *widgets.Element {
	shown := in.elide(text, width)
	return widgets.Label(shown).Size(width, look.RowHeight).Color(look.Dim).Tooltip(in.tooltipFor(text, shown))
}

// readable parts a Go name into words: "LODGroup" gives "LOD Group", and "UVSet2" gives "UV Set 2".
func readable(name string) string {
	letters := []rune(strings.ReplaceAll(name, "_", " "))
	var words strings.Builder
	for i, letter := range letters {
		if i > 0 && beginsWord(letters[i-1:]) {
			words.WriteByte(' ')
		}
		words.WriteRune(letter)
	}
	return words.String()
}

// beginsWord reports whether the second of some letters begins a word.
func beginsWord(letters []rune) bool {
	before, letter := letters[0], letters[1]
	if unicode.IsLower(before) {
		return unicode.IsUpper(letter) || unicode.IsDigit(letter)
	}
	// The s of "IDs" is no word's second letter.
	lowerFollows := len(letters) > 2 && unicode.IsLower(letters[2]) && string(letters[2:]) != "s"
	return before != ' ' && unicode.IsUpper(letter) && lowerFollows
}
