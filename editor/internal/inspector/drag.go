package inspector

import (
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/input"
)

// handle is a data component on a label that drags a number. A label is no control, so that Tab passes it.
type handle struct{ number *number }

// drag is a press on a label or a slider, whose edits are one undo step.
type drag struct {
	// mergeKey is empty while there is none, and merges counts the keys so far.
	mergeKey string
	merges   int

	// The rest is for a label. It has each target's number at the start, and how many points the pointer has gone.
	number   *number
	from     []float64
	lastX    float32
	distance float64
	hasMoved bool
}

const (
	// fastDrag is what Shift multiplies a drag by.
	fastDrag = 10
	// sliderSteps is roughly how many values a slider has, and how many points a drag takes to cross its range.
	sliderSteps = 200
)

func (in *Inspector) beginMerging() {
	in.drag.merges++
	in.drag.mergeKey = "inspector " + strconv.Itoa(in.drag.merges)
}

// endDrag also has a slider's knob go to where its value is.
func (in *Inspector) endDrag() {
	in.stale = in.stale || in.drag.mergeKey != ""
	in.drag = drag{merges: in.drag.merges}
}

func (in *Inspector) stepDrag() {
	mouse := in.ui.Input()
	if !mouse.Held(input.MouseLeft) {
		in.endDrag()
		return
	}
	x := mouse.MousePosition()[0] / in.pixelsPerPoint()
	if mouse.JustPressed(input.MouseLeft) {
		if h := ecs.Read[handle](in.ui.World()).Of(in.pointer.Under()); h != nil {
			in.beginDrag(h.number, x)
		}
	}
	d := &in.drag
	if d.number == nil || x == d.lastX || !d.hasMoved && mgl32.Abs(x-d.lastX) < clickSlack {
		return
	}

	moved := float64(x - d.lastX)
	if mouse.Held(input.KeyLeftShift) || mouse.Held(input.KeyRightShift) {
		moved *= fastDrag
	}
	d.lastX = x
	d.distance += moved
	d.hasMoved = true
	n := d.number
	step := n.dragStep(d.from[0])
	in.set(n.at, func(target int) (any, error) {
		return n.parse(target, n.nearest(d.from[target]+d.distance*step, step))
	})
}

func (in *Inspector) beginDrag(n *number, x float32) {
	if !in.load(n.at.record) {
		return
	}
	var from []float64
	for target := range n.at.record.values {
		if !n.at.value(target).IsValid() {
			return
		}
		from = append(from, n.shown(target))
	}
	in.drag = drag{merges: in.drag.merges, number: n, from: from, lastX: x}
	in.beginMerging()
}

func (in *Inspector) pixelsPerPoint() float32 {
	return max(in.ui.Input().ScreenSize()[1], 1) / ui.ScreenOf(in.ui.World()).Height()
}

// shown returns a target's number as its field has it, or 0 if that is not finite.
func (n *number) shown(target int) float64 {
	value, err := strconv.ParseFloat(n.format(target), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0
	}
	return value
}

// dragStep returns how much a point of dragging adds. Large numbers go faster.
func (n *number) dragStep(from float64) float64 {
	switch {
	case n.isBounded():
		return (n.most - n.least) / sliderSteps
	case n.isWhole:
		return 0.2
	case strings.HasPrefix(n.unit, "°"):
		return 0.5
	}
	return max(0.02, math.Abs(from)/500)
}

// nearest returns the text of a value that is in range, with no more decimals than a step needs.
func (n *number) nearest(value, step float64) string {
	decimals := 0
	if !n.isWhole {
		decimals = max(int(math.Ceil(-math.Log10(step))), 0)
	}
	factor := math.Pow10(decimals)
	// The ends are rounded inward, so that the text is in range too.
	value = min(max(value, math.Ceil(n.least*factor-1e-6)/factor), math.Floor(n.most*factor+1e-6)/factor)
	return formatRounded(value, decimals)
}

func (in *Inspector) slider(b *block, n *number) *widgets.Element {
	slide := func(value float32) {
		in.commitTyping()
		if in.drag.mergeKey == "" {
			in.beginMerging()
		}
		text := n.nearest(float64(value), 2*(n.most-n.least)/sliderSteps)
		in.set(n.at, func(target int) (any, error) { return n.parse(target, text) })
	}
	var o *facade.GameObject
	b.onShow(func() {
		// While it is held, its knob stays under the pointer, and so it tells of a change only when that moves.
		if in.pointer.Pressed() == o.Entity() {
			return
		}
		o.GetSlider().SetValue(float32(n.shown(0)))
	})
	return widgets.Slider(float32(n.least), float32(n.most), float32(n.least), slide).Size(0, look.RowHeight).Grow(1).Keep(&o)
}
