package overlay

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/facet/facet/ecs"
)

// maxRanked is how many systems, and how many tables, fit on the screen.
const maxRanked = 16

type rankedRow struct {
	row
	size int64
}

func appendLargest(rows []row, all []rankedRow) []row {
	slices.SortStableFunc(all, func(a, b rankedRow) int { return cmp.Compare(b.size, a.size) })
	for _, r := range all[:min(len(all), maxRanked)] {
		rows = append(rows, r.row)
	}
	return rows
}

// appendSystems gives each system's mean time a frame since the last refresh.
func (o *Overlay) appendSystems(rows []row) []row {
	frame := o.engine.Clock().Frame()
	frames := time.Duration(max(int64(frame-o.refreshedFrame), 1))
	var all []rankedRow
	var totals []time.Duration
	for _, timing := range o.engine.Timings() {
		totals = append(totals, timing.Total)
	}
	if len(totals) != len(o.totals) { // It is the first time, or a system has been added or removed.
		o.totals = make([]time.Duration, len(totals))
		frames = time.Duration(max(frame, 1))
	}
	var sum time.Duration
	for phase, timing := range o.engine.Timings() {
		each := (timing.Total - o.totals[len(all)]) / frames
		sum = sum + each
		all = append(all, rankedRow{row{left: fmt.Sprintf("%s (%v)", timing.Name, phase), right: microseconds(each)}, int64(each)})
	}
	o.totals = totals
	o.refreshedFrame = frame
	return appendLargest(append(rows, row{fmt.Sprintf("%d systems", len(all)), microseconds(sum) + " a frame", true}), all)
}

func microseconds(t time.Duration) string { return fmt.Sprintf("%.1f µs", t.Seconds()*1e6) }

var (
	// Nearly every table has a pose, which would crowd out what tells them apart.
	pose      = regexp.MustCompile(`transform\.(Position|Rotation|Scale|WorldMatrix)\b,? ?`)
	qualifier = regexp.MustCompile(`\w+\.|^[\[({]|,? ?[\])}]?$`)
)

func appendTables(rows []row, tables *ecs.Query) []row {
	var all []rankedRow
	entities := 0
	bytes := 0
	for table := range tables.Tables() {
		entities = entities + table.Len()
		bytes = bytes + table.Bytes()
		name := cmp.Or(qualifier.ReplaceAllString(pose.ReplaceAllString(table.String(), ""), ""), "only a pose")
		all = append(all, rankedRow{row{left: name, right: rowsAndBytes(table.Len(), table.Bytes())}, int64(table.Bytes())})
	}
	return appendLargest(append(rows, row{fmt.Sprintf("%d tables", len(all)), rowsAndBytes(entities, bytes), true}), all)
}

func rowsAndBytes(rows, bytes int) string {
	if rows == 1 {
		return "1 row, " + byteSize(bytes)
	}
	return fmt.Sprintf("%d rows, %s", rows, byteSize(bytes))
}
