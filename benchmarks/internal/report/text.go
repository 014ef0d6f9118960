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
	Title string
	Head  []string
	Cells [][]string
	Gains []string
}

func (r *Report) tableOf(rows []Row) table {
	first := rows[0]
	t := table{
		Title: fmt.Sprintf("%s, %d objects, %s, checksum %s", first.Workload, first.N, first.State, first.Checksum),
		Head:  []string{"layout", "ns/object", "range", "against " + first.Baseline, "by fastest", "frame", "p99", "B/object", "allocs/frame", "GC/frame", "GC cycle"},
	}
	if first.CacheMissesPerObject != nil {
		t.Head = append(t.Head, "misses/object")
	}
	for _, row := range rows {
		cells := []string{row.label(), figure(row.NsPerObject), figure(row.MinNsPerObject) + "-" + figure(row.MaxNsPerObject), figure(row.Speedup) + "x", figure(row.SpeedupOfFastest) + "x",
			span(row.FrameNs), span(row.P99FrameNs), fmt.Sprintf("%.0f", row.BytesPerObject), fmt.Sprintf("%.0f", row.AllocsPerFrame), span(row.GCNsPerFrame), span(row.GCCycleNs)}
		if row.CacheMissesPerObject != nil {
			cells = append(cells, figure(*row.CacheMissesPerObject))
		}
		t.Cells = append(t.Cells, cells)
	}
	for _, g := range r.Gains {
		if groupOf(Row{Case: g.Case}) != groupOf(first) {
			continue
		} else if g.Threads > 1 {
			t.Gains = append(t.Gains, fmt.Sprintf("%d threads for %s %sx", g.Threads, g.Layout, figure(g.Speedup)))
		} else {
			t.Gains = append(t.Gains, fmt.Sprintf("%s %sx", g.Cause, figure(g.Speedup)))
		}
	}
	return t
}

func (c Case) label() string {
	if c.Threads > 1 {
		return fmt.Sprintf("%s, %d threads", c.Layout, c.Threads)
	}
	return c.Layout
}

// figure has three digits that count, and no exponent.
func figure(n float64) string {
	return strconv.FormatFloat(n, 'f', min(max(2-int(math.Floor(math.Log10(max(n, 1e-3)))), 0), 3), 64)
}

func span(ns float64) string {
	switch {
	case ns == 0:
		return "0"
	case ns >= 1e6:
		return figure(ns/1e6) + " ms"
	}
	return figure(ns/1e3) + " µs"
}

// WriteTable writes the report for a terminal.
func (r *Report) WriteTable(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, r.Machine)
	for _, rows := range split(r.Rows, groupOf) {
		t := r.tableOf(rows)
		fmt.Fprintf(w, "\n%s\n", t.Title)
		for _, cells := range append([][]string{t.Head}, t.Cells...) {
			fmt.Fprintf(w, "  %s\n", strings.Join(cells, "\t"))
		}
		if len(t.Gains) > 0 {
			fmt.Fprintf(w, "  gained from: %s\n", strings.Join(t.Gains, ", "))
		}
	}
	return w.Flush()
}

// WriteBenchstat writes each sample in Go's benchmark format, where an operation is a frame.
func (r *Report) WriteBenchstat(out io.Writer) error {
	w := bufio.NewWriter(out)
	m := r.Machine
	fmt.Fprintf(w, "goos: %s\ngoarch: %s\ncpu: %s\n", m.OS, m.Arch, m.CPU)
	// As a line of the header it would keep benchstat from comparing two commits.
	fmt.Fprintf(w, "# Facet %s\n", m.Commit)
	for _, row := range r.Rows {
		for _, ns := range row.Samples {
			fmt.Fprintf(w, "BenchmarkFrame/workload=%s/layout=%s/n=%d/state=%s/threads=%d %d %.0f ns/op %.4f ns/object %.0f B/op %.0f allocs/op\n",
				word(row.Workload), word(row.Layout), row.N, row.State, row.Threads, row.Frames/len(row.Samples), ns*float64(row.N), ns, row.AllocBytesPerFrame, row.AllocsPerFrame)
		}
	}
	return w.Flush()
}

// word keeps a name to one part of one field.
func word(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '/' {
			return '_'
		}
		return r
	}, name)
}
