package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// answer is what the page opens with: the first workload at its largest size, in a few sentences and one chart.
type answer struct {
	Sentences []string
	Title     string
	Bars      []bar
	Height    int
}

// bar is one case's median sample, with the range of all. The numbers are coordinates.
type bar struct {
	Name, Value, Color string
	Y                  int
	End, Low, High     float64
}

// The bars' edges within a chart that is 760 wide.
const (
	barLeft   = 200
	barRight  = 690
	barHeight = 22
)

// headlineLayouts are those that the question is about. A workload that has fewer than two of them shows all of its own.
var headlineLayouts = []string{"classic", "classic-tuned", "classic-matched", "facade", "systems", "builtin"}

func (r *Report) answer(colorOf map[string]string) answer {
	first := r.Rows[0]
	rows := slices.DeleteFunc(slices.Clone(r.Rows), func(row Row) bool {
		return row.Workload != first.Workload || row.Threads != first.Threads
	})
	n := slices.MaxFunc(rows, func(a, b Row) int { return a.N - b.N }).N
	rows = slices.DeleteFunc(rows, func(row Row) bool { return row.N != n })
	headline := slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !slices.Contains(headlineLayouts, row.Layout) })
	if len(groupBy(headline, layoutOf)) >= 2 {
		rows = headline
	}

	a := answer{Title: fmt.Sprintf("%s, %d objects: nanoseconds per object", first.Workload, n)}
	a.Sentences = r.sentences(rows)
	a.addBars(rows, colorOf)
	return a
}

func (r *Report) sentences(rows []Row) (sentences []string) {
	say := func(layout, against, format string) {
		if verdict := r.verdict(rows, layout, against); verdict != "" {
			sentences = append(sentences, fmt.Sprintf(format, verdict))
		}
	}
	say("facade", "classic", "Against the array-and-vector layout that the API came from, GameObjects are %s.")
	say("facade", "classic-matched", "Against the same heap objects, called exactly as the facade calls its scripts, they are %s. "+
		"Only that comparison is one of layouts.")
	say("systems", "classic-matched", "Against those, a system over the tables, with no script for each object, is %s.")
	if len(sentences) > 0 {
		return sentences
	}

	fastest := slices.MinFunc(rows, func(a, b Row) int { return cmp.Compare(a.NsPerObject, b.NsPerObject) })
	if fastest.Layout == fastest.Baseline {
		return []string{fmt.Sprintf("No layout has a lower median than %s.", fastest.Baseline)}
	}
	verdict := r.verdict(rows, fastest.Layout, fastest.Baseline)
	return []string{fmt.Sprintf("%s has the lowest median. Against %s it is %s.", fastest.Layout, fastest.Baseline, verdict)}
}

// verdict compares two layouts in each state, in words. It is empty unless both have run.
func (r *Report) verdict(rows []Row, layout, against string) string {
	var parts []string
	for _, row := range rows {
		other := row.Case
		other.Layout = against
		before, found := r.find(other)
		if row.Layout != layout || !found {
			continue
		}
		switch speedup, certain := compare(row, before); {
		case !certain:
			parts = append(parts, "not clearly faster or slower when "+row.State)
		case speedup >= 1:
			parts = append(parts, fmt.Sprintf("%sx as fast when %s", formatNumber(speedup), row.State))
		default:
			parts = append(parts, fmt.Sprintf("slower, at %sx the speed, when %s", formatNumber(speedup), row.State))
		}
	}
	return strings.Join(parts, ", and ")
}

func (a *answer) addBars(rows []Row, colorOf map[string]string) {
	slowest := slices.MaxFunc(rows, func(a, b Row) int { return cmp.Compare(a.MaxNsPerObject, b.MaxNsPerObject) }).MaxNsPerObject
	x := func(ns float64) float64 { return math.Round(10*(barLeft+(barRight-barLeft)*ns/slowest)) / 10 }
	for _, state := range groupBy(rows, func(row Row) string { return row.State }) {
		for _, row := range state {
			a.Bars = append(a.Bars, bar{
				Name:  row.Layout + ", " + row.State,
				Value: formatNumber(row.NsPerObject),
				Color: colorOf[row.Layout],
				Y:     a.Height + barHeight/2,
				End:   x(row.NsPerObject),
				Low:   x(row.MinNsPerObject),
				High:  x(row.MaxNsPerObject),
			})
			a.Height += barHeight
		}
		a.Height += barHeight / 2
	}
}
