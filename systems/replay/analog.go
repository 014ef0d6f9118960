package replay

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/facet/facet/internal/format/naming"
	"github.com/facet/facet/systems/input"
)

// analog is a part of the input that is one or two numbers.
type analog struct {
	name string
	in   func(*input.Fed) []float32
	// A lasting value holds until it is written again. Another is zero in each frame that does not give it.
	lasting bool
}

// analogs needs only a row for a new value, such as a pen's pressure. Files without it read as zero.
var analogs = [...]analog{
	pointer: {"pointer", func(f *input.Fed) []float32 { return f.Mouse[:] }, true},
	{"moved", func(f *input.Fed) []float32 { return f.MouseDelta[:] }, false},
	{"scroll", func(f *input.Fed) []float32 { return f.ScrollDelta[:] }, false},
	{"screen", func(f *input.Fed) []float32 { return f.Screen[:] }, true},
	padConnected(0), padStick(0, 0, "left"), padStick(0, 1, "right"), padTriggers(0),
	padConnected(1), padStick(1, 0, "left"), padStick(1, 1, "right"), padTriggers(1),
	padConnected(2), padStick(2, 0, "left"), padStick(2, 1, "right"), padTriggers(2),
	padConnected(3), padStick(3, 0, "left"), padStick(3, 1, "right"), padTriggers(3),
}

func padConnected(i int) analog {
	return analog{fmt.Sprintf("pad%d", i+1), func(f *input.Fed) []float32 { return f.Pads[i].Connected[:] }, true}
}

func padStick(i, stick int, side string) analog {
	return analog{fmt.Sprintf("pad%d%s", i+1, side), func(f *input.Fed) []float32 { return f.Pads[i].Sticks[stick][:] }, true}
}

func padTriggers(i int) analog {
	return analog{fmt.Sprintf("pad%dtriggers", i+1), func(f *input.Fed) []float32 { return f.Pads[i].Triggers[:] }, true}
}

// pointer is the row that also tells that the pointer has been seen.
const pointer = 0

type analogChange struct {
	row    uint8
	values [2]float32
}

// carryOver turns one frame's input into that of an idle frame after it.
func carryOver(fed *input.Fed) {
	clear(fed.Flips[:])
	for _, a := range &analogs {
		if !a.lasting {
			clear(a.in(fed))
		}
	}
}

func appendAnalogs(line []byte, idle, fed *input.Fed) []byte {
	for row, a := range &analogs {
		firstSight := row == pointer && fed.MouseSeen && !idle.MouseSeen
		if !firstSight && slices.EqualFunc(a.in(idle), a.in(fed), sameBits) {
			continue
		}
		line = append(append(line, ' '), a.name...)
		for i, value := range a.in(fed) {
			line = strconv.AppendFloat(append(line, "=,"[i]), float64(value), 'g', -1, 32)
		}
	}
	return line
}

// sameBits tells 0 from -0, as a hash does.
func sameBits(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }

// parseAnalog takes any input as a model, for the number of values that each name has.
func parseAnalog(name, text string, model *input.Fed) (analogChange, error) {
	row := slices.IndexFunc(analogs[:], func(a analog) bool { return a.name == name })
	if row < 0 {
		known := []string{"dt"}
		for _, a := range &analogs {
			known = append(known, a.name)
		}
		return analogChange{}, fmt.Errorf("the value %.40q is misspelt or from a later release%s", name, naming.Choices(name, known))
	}
	change := analogChange{row: uint8(row)}
	count := len(analogs[row].in(model))
	if strings.Count(text, ",") != count-1 {
		return change, fmt.Errorf("%s=%.40q should have %d numbers, with a comma between them and a point for decimals", name, text, count)
	}
	for i, number := range strings.Split(text, ",") {
		value, err := strconv.ParseFloat(number, 32)
		if err != nil {
			return change, fmt.Errorf("in %s, %.40q is not a 32-bit number", name, number)
		}
		change.values[i] = float32(value)
	}
	return change, nil
}

func (c analogChange) apply(fed *input.Fed) {
	copy(analogs[c.row].in(fed), c.values[:])
	fed.MouseSeen = fed.MouseSeen || c.row == pointer
}
