package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// The plot's edges within a chart of 560 by 340. The lines' names go to its right.
const (
	plotLeft    = 50
	plotRight   = 410
	plotTop     = 14
	plotBottom  = 296
	labelHeight = 13
)

// Each layout keeps its colour through the page. These stay apart for most kinds of colour blindness, and lines are named too.
var colors = []string{
	"#d55e00", "#c98a00", "#0072b2", "#009e73", "#7a3fb5", "#777777", "#cc79a7", "#2fa4d7", "#8a6240", "#b0202a", "#222222",
	"#6b8e23", "#004f80", "#e0607e", "#00797a", "#a05195", "#55606e", "#b8730a",
}

// chart is time per object against the number of objects, both on logarithmic scales.
type chart struct {
	Title          string
	Lines          []line
	XTicks, YTicks []tick
}

type tick struct {
	At    float64
	Label string
}

type line struct {
	Name, Color string
	Dashed      bool
	LabelY      float64
	Points      []point
}

type point struct {
	X, Y      float64
	Low, High float64 // the Y of the fastest and the slowest sample
	Tip       string
}

// logScale returns a function that maps low to high onto from to to, rounded to a tenth.
func logScale(low, high, from, to float64) func(float64) float64 {
	return func(n float64) float64 {
		if low == high {
			return (from + to) / 2
		}
		at := from + (to-from)*math.Log(n/low)/math.Log(high/low)
		return math.Round(10*at) / 10
	}
}

func newChart(rows []Row, colorOf map[string]string) chart {
	rows = slices.SortedStableFunc(slices.Values(rows), func(a, b Row) int { return a.N - b.N })
	fastest := math.Inf(1)
	slowest := 0.0
	for _, row := range rows {
		fastest = min(fastest, row.MinNsPerObject)
		slowest = max(slowest, row.MaxNsPerObject)
	}
	firstPower := int(math.Floor(math.Log10(fastest)))
	lastPower := int(math.Floor(math.Log10(slowest))) + 1
	x := logScale(float64(rows[0].N), float64(rows[len(rows)-1].N), plotLeft+20, plotRight-10)
	y := logScale(math.Pow10(firstPower), math.Pow10(lastPower), plotBottom, plotTop)

	c := chart{Title: rows[0].State}
	for power := firstPower; power <= lastPower; power++ {
		ns := math.Pow10(power)
		c.YTicks = append(c.YTicks, tick{At: y(ns), Label: strconv.FormatFloat(ns, 'f', -1, 64)})
	}
	for _, size := range groupBy(rows, func(row Row) int { return row.N }) {
		n := size[0].N
		c.XTicks = append(c.XTicks, tick{At: x(float64(n)), Label: strconv.Itoa(n)})
	}

	for _, series := range groupBy(rows, Row.label) {
		l := line{
			Name:   series[0].label(),
			Color:  colorOf[series[0].Layout],
			Dashed: series[0].Threads > 1,
			LabelY: y(series[len(series)-1].NsPerObject),
		}
		for _, row := range series {
			l.Points = append(l.Points, point{
				X:    x(float64(row.N)),
				Y:    y(row.NsPerObject),
				Low:  y(row.MinNsPerObject),
				High: y(row.MaxNsPerObject),
				Tip:  fmt.Sprintf("%s, %d objects: %s ns", l.Name, row.N, formatNumber(row.NsPerObject)),
			})
		}
		c.Lines = append(c.Lines, l)
	}
	spreadLabels(c.Lines)
	return c
}

// spreadLabels keeps the lines' names from overlapping. It pushes them down, and then back up from the chart's bottom edge.
func spreadLabels(lines []line) {
	slices.SortStableFunc(lines, func(a, b line) int { return int(10 * (a.LabelY - b.LabelY)) })
	for i := 1; i < len(lines); i++ {
		lines[i].LabelY = max(lines[i].LabelY, lines[i-1].LabelY+labelHeight)
	}
	lowest := float64(plotBottom + 2*labelHeight)
	for i := len(lines) - 1; i >= 0; i-- {
		lines[i].LabelY = min(lines[i].LabelY, lowest)
		lowest = lines[i].LabelY - labelHeight
	}
}
