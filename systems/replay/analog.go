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
	// field returns the numbers within the input, to read or to write.
	field func(*input.Fed) []float32
	// A persistent value holds until it is written again. Any other is zero in each frame that does not give it.
	persistent bool
}

// analogs lists every analog input. A new one, such as a pen's pressure, needs only a row: older files read it as zero.
var analogs = [...]analog{
	pointerRow: {name: "pointer", field: func(f *input.Fed) []float32 { return f.Mouse[:] }, persistent: true},
	{name: "moved", field: func(f *input.Fed) []float32 { return f.MouseDelta[:] }},
	{name: "scroll", field: func(f *input.Fed) []float32 { return f.ScrollDelta[:] }},
	{name: "screen", field: func(f *input.Fed) []float32 { return f.Screen[:] }, persistent: true},
	padConnected(0), padStick(0, 0, "left"), padStick(0, 1, "right"), padTriggers(0),
	padConnected(1), padStick(1, 0, "left"), padStick(1, 1, "right"), padTriggers(1),
	padConnected(2), padStick(2, 0, "left"), padStick(2, 1, "right"), padTriggers(2),
	padConnected(3), padStick(3, 0, "left"), padStick(3, 1, "right"), padTriggers(3),
}

func padConnected(i int) analog {
	return analog{
		name:       fmt.Sprintf("pad%d", i+1),
		field:      func(f *input.Fed) []float32 { return f.Pads[i].Connected[:] },
		persistent: true,
	}
}

func padStick(i, stick int, side string) analog {
	return analog{
		name:       fmt.Sprintf("pad%d%s", i+1, side),
		field:      func(f *input.Fed) []float32 { return f.Pads[i].Sticks[stick][:] },
		persistent: true,
	}
}

func padTriggers(i int) analog {
	return analog{
		name:       fmt.Sprintf("pad%dtriggers", i+1),
		field:      func(f *input.Fed) []float32 { return f.Pads[i].Triggers[:] },
		persistent: true,
	}
}

// pointerRow is the row of the pointer's position. Giving it also tells that the pointer has been seen.
const pointerRow = 0

// analogChange is one word of a frame, such as scroll=0,1.
type analogChange struct {
	row    uint8
	values [2]float32
}

// carryOver turns one frame's input into that of an idle frame after it.
func carryOver(fed *input.Fed) {
	clear(fed.Flips[:])
	clear(fed.Repeats[:])
	fed.Text = ""
	for _, a := range &analogs {
		if !a.persistent {
			clear(a.field(fed))
		}
	}
}

// appendAnalogs writes the values in which fed differs from idle, which is the input of a frame with no changes.
func appendAnalogs(line []byte, idle, fed *input.Fed) []byte {
	for row, a := range &analogs {
		firstSeen := row == pointerRow && fed.MouseSeen && !idle.MouseSeen
		if !firstSeen && slices.EqualFunc(a.field(idle), a.field(fed), sameBits) {
			continue
		}
		line = append(line, ' ')
		line = append(line, a.name...)
		separator := byte('=')
		for _, value := range a.field(fed) {
			line = append(line, separator)
			line = strconv.AppendFloat(line, float64(value), 'g', -1, 32)
			separator = ','
		}
	}
	return line
}

// sameBits tells 0 from -0, as a hash does.
func sameBits(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }

// parseAnalog reads one value. It uses scratch only to count how many numbers the name has.
func parseAnalog(name, text string, scratch *input.Fed) (analogChange, error) {
	row := slices.IndexFunc(analogs[:], func(a analog) bool { return a.name == name })
	if row < 0 {
		known := []string{"dt"}
		for _, a := range &analogs {
			known = append(known, a.name)
		}
		return analogChange{}, fmt.Errorf("the value %.40q is misspelt or from a later release%s", name, naming.Choices(name, known))
	}
	change := analogChange{row: uint8(row)}
	count := len(analogs[row].field(scratch))
	if strings.Count(text, ",") != count-1 {
		return change, fmt.Errorf(
			"%s=%.40q should have %d numbers, with a comma between them and a point for decimals", name, text, count)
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
	copy(analogs[c.row].field(fed), c.values[:])
	if c.row == pointerRow {
		fed.MouseSeen = true
	}
}
