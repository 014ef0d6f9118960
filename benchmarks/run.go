package benchmarks

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"sync"
	"time"

	"github.com/facet/facet/benchmarks/internal/report"
)

// run returns the rows that are done, even with an error.
func (p *plan) run(ctx context.Context, progress io.Writer) (rows []report.Row, err error) {
	groups := p.groups()
	start := time.Now()
	var total, done float64
	for _, g := range groups {
		total += p.effort(g)
	}
	for i, g := range groups {
		left := ""
		if done > 0 {
			estimate := time.Duration(float64(time.Since(start)) * (total - done) / done)
			left = fmt.Sprintf(", about %v left", estimate.Round(time.Second))
		}
		fmt.Fprintf(progress, "[%d/%d] %s, %d objects, %s%s\n", i+1, len(groups), g[0].Workload, g[0].N, g[0].State, left)

		more, err := p.runGroup(ctx, g)
		rows = append(rows, more...)
		if ctx.Err() != nil {
			return rows, fmt.Errorf("interrupted, with %d rows done", len(rows))
		}
		if err != nil {
			return rows, err
		}
		done += p.effort(g)
	}
	return rows, nil
}

// effort guesses a group's seconds, for the estimate of the time left. Only its share of the whole matters.
func (p *plan) effort(g group) float64 {
	const (
		buildSecondsPerObject = 1e-6
		frameSecondsPerObject = 3e-8
	)
	objects := float64(g[0].N)
	if g[0].State == churned {
		objects *= 3
	}
	building := objects * buildSecondsPerObject
	oneSample := max(2*p.sampleTime.Seconds(), minFrames*objects*frameSecondsPerObject)
	return float64(len(g)) * (building + float64(p.count)*oneSample)
}

// runGroup has all of a group's cases alive at once, and samples them in turn, so that a noisy spell falls on each.
func (p *plan) runGroup(ctx context.Context, g group) ([]report.Row, error) {
	var workers []*worker
	for _, c := range g {
		w, err := startWorker(ctx, c)
		if err != nil {
			return nil, err
		}
		defer w.stop()
		workers = append(workers, w)
	}
	records, err := buildAll(workers)
	if err != nil {
		return nil, err
	}

	for i, w := range workers {
		reply, err := w.ask(request{Collect: true, Profile: p.profile})
		if err != nil {
			return nil, err
		}
		records[i].collection = reply.Collection
	}
	for round := range p.count {
		for offset := range workers {
			i := (round + offset) % len(workers) // Each round begins with another case.
			reply, err := workers[i].ask(request{SampleTime: p.sampleTime})
			if err != nil {
				return nil, err
			}
			records[i].samples = append(records[i].samples, reply.Sample)
		}
	}

	rows := make([]report.Row, len(g))
	baseline := &rows[0]
	for i, c := range g {
		row := &rows[i]
		*row = records[i].summarise(c)
		row.Baseline = baseline.Layout
		row.Speedup = baseline.NsPerObject / row.NsPerObject
		row.SpeedupOfFastest = baseline.MinNsPerObject / row.MinNsPerObject
	}
	return rows, nil
}

// buildAll has each worker build its population, and fails if their checksums differ. It uses every core, as nothing is being timed.
func buildAll(workers []*worker) ([]record, error) {
	records := make([]record, len(workers))
	errs := make([]error, len(workers))
	cores := make(chan struct{}, runtime.NumCPU())
	var building sync.WaitGroup
	for i, w := range workers {
		cores <- struct{}{}
		building.Go(func() {
			reply, err := w.ask(request{Build: &w.Case})
			records[i].buildResult = reply.Built
			errs[i] = err
			<-cores
		})
	}
	building.Wait()
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}

	want := records[0].Checksum
	for i, w := range workers {
		if records[i].Checksum != want {
			return nil, disagreement(w.String(), records[i].Checksum, workers[0].Layout, want)
		}
	}
	return records, nil
}
