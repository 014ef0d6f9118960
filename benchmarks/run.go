package benchmarks

import (
	"fmt"
	"io"
	"slices"
	"time"
)

// Run measures the plan, and writes a line to progress for each group of cases.
// It fails if two layouts come to different results.
func Run(plan Plan, progress io.Writer) (Report, error) {
	if err := plan.Check(); err != nil {
		return Report{}, err
	}
	report, groups := Report{Machine: thisMachine()}, plan.groups()
	for i, g := range groups {
		fmt.Fprintf(progress, "[%d/%d] %s, %d objects, %s, %d thread(s)\n", i+1, len(groups), g.shared.Workload, g.shared.N, g.shared.State, g.shared.Threads)
		rows, err := g.run(plan.Count)
		if err != nil {
			return report, err
		}
		report.Rows = append(report.Rows, rows...)
	}
	return report, nil
}

// run takes the layouts in turn for each sample, so that a noisy spell falls on all of them.
func (g group) run(count int) ([]Row, error) {
	samples := make([][]sample, len(g.layouts))
	for range count {
		for i, layout := range g.layouts {
			s := measure(layout, g.shared)
			samples[i] = append(samples[i], s)
			if want := samples[0][0].checksum; s.checksum != want {
				return nil, fmt.Errorf("%v has checksum %016x, but %s has %016x: they did not do the same work",
					g.caseOf(layout), s.checksum, g.layouts[0].Name, want)
			}
		}
	}
	rows := make([]Row, len(g.layouts))
	for i, layout := range g.layouts {
		rows[i] = summarise(g.caseOf(layout), samples[i])
		rows[i].Baseline, rows[i].Speedup = g.layouts[0].Name, rows[0].NsPerObject/rows[i].NsPerObject
	}
	return rows, nil
}

func (g group) caseOf(layout Layout) Case {
	c := g.shared
	c.Layout = layout.Name
	return c
}

func summarise(c Case, samples []sample) Row {
	row := Row{Case: c, Checksum: fmt.Sprintf("%016x", samples[0].checksum)}
	var frames []time.Duration
	for _, s := range samples {
		frames = append(frames, max(s.frame, 1)) // a coarse clock can read a tiny frame as no time
		row.AllocsPerFrame += s.allocations / float64(len(samples))
	}
	slices.Sort(frames)
	perObject := func(frame time.Duration) float64 { return float64(frame) / float64(c.N) }
	row.NsPerObject, row.MinNsPerObject, row.MaxNsPerObject = perObject(median(frames)), perObject(frames[0]), perObject(frames[len(frames)-1])
	return row
}
