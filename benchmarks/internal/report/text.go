package report

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
)

// table is one group of rows, as both the terminal and the page show it.
type table struct {
	Title   string
	Head    []string
	Cells   [][]string
	Gains   []string
	Unclear []string
}

func (r *Report) tableOf(rows []Row) table {
	first := rows[0]
	t := table{
		Title: fmt.Sprintf("%s, %d objects, %s, checksum %s", first.Workload, first.N, first.State, first.Checksum),
		Head: []string{
			"layout", "ns/object", "range", "against " + first.Baseline, "by fastest",
			"frame", "p99", "B/object", "allocs/frame", "GC/frame", "GC cycle",
		},
	}
	if first.CacheMissesPerObject != nil {
		t.Head = append(t.Head, "misses/object")
	}
	for _, row := range rows {
		t.Cells = append(t.Cells, cellsOf(row))
	}
	for _, g := range r.Gains {
		if groupOf(Row{Case: g.Case}) == groupOf(first) {
			t.Gains = append(t.Gains, fmt.Sprintf("%s %sx", g.label(), formatNumber(g.Speedup)))
		}
	}
	for _, step := range r.Unclear {
		if groupOf(Row{Case: step.Case}) == groupOf(first) {
			t.Unclear = append(t.Unclear, step.label())
		}
	}
	return t
}

func (s Step) label() string {
	if s.Threads > 1 {
		return fmt.Sprintf("%d threads for %s", s.Threads, s.Layout)
	}
	return s.Cause
}

func cellsOf(row Row) []string {
	cells := []string{
		row.label(),
		formatNumber(row.NsPerObject),
		formatNumber(row.MinNsPerObject) + "-" + formatNumber(row.MaxNsPerObject),
		formatNumber(row.Speedup) + "x",
		formatNumber(row.SpeedupOfFastest) + "x",
		formatDuration(row.FrameNs),
		formatDuration(row.P99FrameNs),
		fmt.Sprintf("%.0f", row.BytesPerObject),
		fmt.Sprintf("%.0f", row.AllocsPerFrame),
		formatDuration(row.GCNsPerFrame),
		formatDuration(row.GCCycleNs),
	}
	if row.CacheMissesPerObject != nil {
		cells = append(cells, formatNumber(*row.CacheMissesPerObject))
	}
	return cells
}

func (c Case) label() string {
	if c.Threads > 1 {
		return fmt.Sprintf("%s, %d threads", c.Layout, c.Threads)
	}
	return c.Layout
}

// formatNumber gives three significant digits, with at most three decimals and no exponent.
func formatNumber(n float64) string {
	magnitude := int(math.Floor(math.Log10(max(n, 1e-3))))
	decimals := min(max(2-magnitude, 0), 3)
	return strconv.FormatFloat(n, 'f', decimals, 64)
}

func formatDuration(ns float64) string {
	switch {
	case ns == 0:
		return "0"
	case ns >= 1e6:
		return formatNumber(ns/1e6) + " ms"
	}
	return formatNumber(ns/1e3) + " µs"
}

// WriteTable writes the report for a terminal.
func (r *Report) WriteTable(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, r.Machine)
	for _, rows := range groupBy(r.Rows, groupOf) {
		t := r.tableOf(rows)
		fmt.Fprintf(w, "\n%s\n", t.Title)
		for _, cells := range append([][]string{t.Head}, t.Cells...) {
			fmt.Fprintf(w, "  %s\n", strings.Join(cells, "\t"))
		}
		if len(t.Gains) > 0 {
			fmt.Fprintf(w, "  gained from: %s\n", strings.Join(t.Gains, ", "))
		}
		if len(t.Unclear) > 0 {
			fmt.Fprintf(w, "  withheld, as the ranges overlap: %s\n", strings.Join(t.Unclear, ", "))
		}
	}
	return w.Flush()
}

// WriteBenchstat writes each sample in Go's benchmark format, where an operation is a frame.
func (r *Report) WriteBenchstat(out io.Writer) error {
	w := bufio.NewWriter(out)
	m := r.Machine
	fmt.Fprintf(w, "goos: %s\ngoarch: %s\ncpu: %s\n", m.OS, m.Arch, m.CPU)
	// The commit is a comment, since a header line that differs would keep benchstat from comparing two commits.
	fmt.Fprintf(w, "# Facet %s\n", m.Commit)
	for _, row := range r.Rows {
		name := fmt.Sprintf("BenchmarkFrame/workload=%s/layout=%s/n=%d/state=%s/threads=%d",
			benchstatName(row.Workload), benchstatName(row.Layout), row.N, row.State, row.Threads)
		for _, ns := range row.Samples {
			fmt.Fprintf(w, "%s %d %.0f ns/op %.4f ns/object %.0f B/op %.0f allocs/op\n",
				name, row.Frames/len(row.Samples), ns*float64(row.N), ns, row.AllocBytesPerFrame, row.AllocsPerFrame)
		}
	}
	return w.Flush()
}

// benchstatName replaces the spaces and slashes at which benchstat would split a name.
func benchstatName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '/' {
			return '_'
		}
		return r
	}, name)
}
