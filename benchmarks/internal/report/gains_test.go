package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

// rowOf takes three samples in rising order.
func rowOf(layout, state string, samples ...float64) Row {
	return Row{
		Case:           Case{Workload: "move", Layout: layout, N: 1000, State: state, Threads: 1},
		Baseline:       "classic",
		Samples:        samples,
		MinNsPerObject: samples[0],
		NsPerObject:    samples[1],
		MaxNsPerObject: samples[2],
	}
}

var measured = []Row{
	rowOf("classic", "fresh", 90, 100, 110),
	rowOf("classic-tuned", "fresh", 19, 20, 21),
	rowOf("classic-matched", "fresh", 7, 8, 9),
	rowOf("facade", "fresh", 9.5, 10, 11),
	rowOf("classic-matched", "churned", 14, 20, 22),
	rowOf("facade", "churned", 9, 10, 15),
}

func TestLayoutIsMeasuredAgainstTheMatchedBaselineAndWithheldWhereRangesOverlap(t *testing.T) {
	var text strings.Builder
	expect.NoError(t, New(measured, nil).WriteTable(&text))
	fresh, churned, _ := strings.Cut(text.String(), "churned")
	expect.Mentions(t, fresh, "gained from: dispatch 5.00x, the facade's way of calling 2.50x, layout 0.800x\n")
	expect.Mentions(t, churned, "withheld, as the ranges overlap: layout\n")
	expect.Equal(t, strings.Contains(churned, "gained from"), false)
}

func TestWithoutTheMatchedBaselineNothingIsPutDownToLayout(t *testing.T) {
	rows := slices.DeleteFunc(slices.Clone(measured), func(row Row) bool { return row.Layout == "classic-matched" })
	r := New(rows, nil)
	expect.Equal(t, []any{len(r.Gains), r.Gains[0].Cause, len(r.Unclear)}, []any{1, "dispatch", 0})
}

func TestThePageOpensWithTheAnswer(t *testing.T) {
	var page strings.Builder
	expect.NoError(t, New(measured, nil).WriteHTML(&page))
	opening, _, _ := strings.Cut(page.String(), "<nav>")
	expect.Mentions(t, opening, "GameObjects are 10.0x as fast when fresh.",
		"they are slower, at 0.800x the speed, when fresh, and not clearly faster or slower when churned.")
	expect.Equal(t, strings.Count(opening, "<svg"), 1)
}
