package inspector

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/facet/facet/component"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

// number is a text form that holds a number, and so can be dragged. Its range and unit are those that are shown.
type number struct {
	textForm
	least, most float64
	unit        string
	isWhole     bool
	// scale turns what is stored into what is shown.
	scale float64
}

// axisNames label the numbers of a vector.
var axisNames = [...]string{"X", "Y", "Z", "W"}

// newNumber returns a number of a type, with no funcs yet. Radians are shown as degrees.
func newNumber(p *place, t reflect.Type, hint component.Hint) *number {
	n := &number{textForm: textForm{at: p}, least: math.Inf(-1), most: math.Inf(1), unit: hint.Unit, isWhole: isWhole(t), scale: 1}
	if rest, isAngle := strings.CutPrefix(hint.Unit, "rad"); isAngle && !n.isWhole && (rest == "" || rest[0] == '/') {
		n.unit = "°" + rest
		n.scale = 180 / math.Pi
	}
	switch {
	case hint.HasRange():
		n.least = hint.Min * n.scale
		n.most = hint.Max * n.scale
	case reflect.Zero(t).CanUint():
		n.least = 0
	}
	return n
}

func (n *number) isBounded() bool {
	const widestSlider = 1e9
	return n.least < n.most && n.least >= -widestSlider && n.most <= widestSlider
}

// textOf returns the text of a stored number.
func (n *number) textOf(v reflect.Value) string {
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case n.scale != 1:
		return formatDegrees(v.Float() * n.scale)
	}
	return formatFloat(v.Float())
}

// read sets a stored number from a text.
func (n *number) read(into reflect.Value, text string) error {
	text = strings.TrimSpace(text)
	switch {
	case into.CanInt():
		whole, err := strconv.ParseInt(text, 10, into.Type().Bits())
		if err != nil {
			most := int64(math.MaxInt64) >> (64 - into.Type().Bits())
			return fmt.Errorf("%q is no whole number from %d to %d", text, -most-1, most)
		}
		into.SetInt(whole)
	case into.CanUint():
		whole, err := strconv.ParseUint(text, 10, into.Type().Bits())
		if err != nil {
			return fmt.Errorf("%q is no whole number from 0 to %d", text, uint64(math.MaxUint64)>>(64-into.Type().Bits()))
		}
		into.SetUint(whole)
	default:
		float, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(float) || math.IsInf(float, 0) || into.OverflowFloat(float) {
			return fmt.Errorf("%q is no finite number; give one such as 1.5", text)
		}
		into.SetFloat(float / n.scale)
	}
	return nil
}

// formatFloat keeps four decimals, or three digits of what is tiny. A field that is not typed in keeps its exact value.
func formatFloat(value float64) string {
	if size := math.Abs(value); size != 0 && size < 1e-3 || size >= 1e9 {
		return strconv.FormatFloat(value, 'g', 3, 64)
	}
	// A float32 has seven digits, and any more would be noise.
	digits, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 7, 64), 64)
	return formatRounded(digits, 4)
}

func formatDegrees(degrees float64) string { return formatRounded(degrees, 2) }

func formatRounded(value float64, decimals int) string {
	factor := math.Pow10(decimals)
	// Adding 0 takes the sign off a zero.
	return strconv.FormatFloat(math.Round(value*factor)/factor+0, 'f', -1, 64)
}

func scalarNumber(p *place) *number {
	n := newNumber(p, p.typ, p.hint)
	n.format = func(target int) string { return n.textOf(p.value(target)) }
	n.parse = func(_ int, text string) (any, error) {
		pointer := reflect.New(p.typ)
		return pointer.Interface(), n.read(pointer.Elem(), text)
	}
	return n
}

// elementNumber is one of an array's numbers. Each target keeps its other ones.
func elementNumber(p *place, index int, hint component.Hint) *number {
	n := newNumber(p, p.typ.Elem(), hint)
	n.format = func(target int) string { return n.textOf(p.value(target).Index(index)) }
	n.parse = func(target int, text string) (any, error) {
		pointer := reflect.New(p.typ)
		pointer.Elem().Set(p.value(target))
		return pointer.Interface(), n.read(pointer.Elem().Index(index), text)
	}
	return n
}

func vectorNumbers(p *place) (numbers []*number) {
	for index := range p.typ.Len() {
		numbers = append(numbers, elementNumber(p, index, p.hint))
	}
	return numbers
}

// addNumber adds a field whose label can be dragged, with a slider if its range has two ends.
func (in *Inspector) addNumber(b *block, n *number) *facade.GameObject {
	row, label := in.addRow(b, n.at, in.numberControls(b, n, "")...)
	facade.Data[handle](label).Set(handle{n})
	return row
}

func (in *Inspector) numberControls(b *block, n *number, suffix string) []*widgets.Element {
	field := in.textField(b, &n.textForm, suffix, n.unit)
	if !n.isBounded() {
		return []*widgets.Element{field.Grow(1)}
	}
	const besideSlider = 52
	return []*widgets.Element{in.slider(b, n).Name(n.at.path + suffix + "/Slider"), field.Size(besideSlider+in.widthOf(n.unit), look.RowHeight)}
}

// addNumbers adds several numbers side by side, each dragged by its axis. A long label gets a line of its own.
func (in *Inspector) addNumbers(b *block, p *place, numbers []*number) *facade.GameObject {
	axes := make([]*facade.GameObject, len(numbers))
	var controls []*widgets.Element
	for i, n := range numbers {
		color := look.Dim
		if i < len(look.Axes) {
			color = look.Axes[i]
		}
		suffix := "/" + axisNames[i]
		axisWidth := in.widthOf(axisNames[i]) + 1
		axis := widgets.Label(axisNames[i]).TextSize(look.SmallTextSize).Color(color).Size(axisWidth, 0).Tooltip(n.unit)
		field := in.textField(b, &n.textForm, suffix, "").TextSize(look.SmallTextSize).Grow(1)
		controls = append(controls, widgets.Row(axis.Name(p.path+suffix+"/Label").Keep(&axes[i]), field).Gap(0).Grow(1))
	}

	var row, label *facade.GameObject
	width := shortLabelWidth - float32(p.indent*indentWidth)
	if len(numbers) <= 2 {
		width = labelWidthAt(p)
	}
	if len(numbers) <= 2 || in.widthOf(p.label) <= width && len(numbers) == 3 {
		row = line(slices.Insert(controls, 0, in.label(p.label, width).Keep(&label))...).BuildIn(b.column)
	} else {
		row = line(in.label(p.label, rowWidth-2*arrowWidth-float32(p.indent*indentWidth)).Keep(&label)).BuildIn(b.column)
		line(controls...).BuildIn(b.column).GetLayout().SetPadding(ui.Insets{Left: indentWidth})
	}
	in.markOverride(b, p, row, label)
	for i, axis := range axes {
		facade.Data[handle](axis).Set(handle{numbers[i]})
	}
	return row
}
