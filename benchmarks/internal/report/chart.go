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
var colors = []string{"#d55e00", "#c98a00", "#0072b2", "#009e73", "#7a3fb5", "#777777", "#cc79a7", "#2fa4d7", "#8a6240", "#b0202a", "#222222"}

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
	X, Y, Low, High float64
	Tip             string
}

func logScale(low, high, from, to float64) func(float64) float64 {
	return func(n float64) float64 {
		if low == high {
			return (from + to) / 2
		}
		return math.Round(10*(from+(to-from)*math.Log(n/low)/math.Log(high/low))) / 10
	}
}

func newChart(rows []Row, colorOf map[string]string) chart {
	rows = slices.SortedStableFunc(slices.Values(rows), func(a, b Row) int { return a.N - b.N })
	least := math.Inf(1)
	most := 0.0
	for _, row := range rows {
		least = min(least, row.MinNsPerObject)
		most = max(most, row.MaxNsPerObject)
	}
	first := int(math.Floor(math.Log10(least)))
	last := int(math.Floor(math.Log10(most))) + 1
	x := logScale(float64(rows[0].N), float64(rows[len(rows)-1].N), plotLeft+20, plotRight-10)
	y := logScale(math.Pow10(first), math.Pow10(last), plotBottom, plotTop)
	c := chart{Title: rows[0].State}
	for power := first; power <= last; power++ {
		c.YTicks = append(c.YTicks, tick{y(math.Pow10(power)), strconv.FormatFloat(math.Pow10(power), 'f', -1, 64)})
	}
	for _, size := range split(rows, func(row Row) int { return row.N }) {
		c.XTicks = append(c.XTicks, tick{x(float64(size[0].N)), strconv.Itoa(size[0].N)})
	}
	for _, series := range split(rows, Row.label) {
		l := line{Name: series[0].label(), Color: colorOf[series[0].Layout], Dashed: series[0].Threads > 1, LabelY: y(series[len(series)-1].NsPerObject)}
		for _, row := range series {
			l.Points = append(l.Points, point{x(float64(row.N)), y(row.NsPerObject), y(row.MinNsPerObject), y(row.MaxNsPerObject),
				fmt.Sprintf("%s, %d objects: %s ns", l.Name, row.N, figure(row.NsPerObject))})
		}
		c.Lines = append(c.Lines, l)
	}
	spreadLabels(c.Lines)
	return c
}

// spreadLabels pushes names apart, down and then up from the bottom.
func spreadLabels(lines []line) {
	slices.SortStableFunc(lines, func(a, b line) int { return int(10 * (a.LabelY - b.LabelY)) })
	for i := 1; i < len(lines); i++ {
		lines[i].LabelY = max(lines[i].LabelY, lines[i-1].LabelY+labelHeight)
	}
	for i, floor := len(lines)-1, float64(plotBottom+2*labelHeight); i >= 0; i-- {
		lines[i].LabelY = min(lines[i].LabelY, floor)
		floor = lines[i].LabelY - labelHeight
	}
}
