package benchmarks

import (
	"cmp"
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
			left = fmt.Sprintf(", about %v left", time.Duration(float64(time.Since(start))*(total-done)/done).Round(time.Second))
		}
		fmt.Fprintf(progress, "[%d/%d] %s, %d objects, %s%s\n", i+1, len(groups), g[0].Workload, g[0].N, g[0].State, left)
		more, err := p.runGroup(ctx, g)
		if ctx.Err() != nil {
			return append(rows, more...), fmt.Errorf("interrupted, with %d rows done", len(rows)+len(more))
		} else if err != nil {
			return rows, err
		}
		rows = append(rows, more...)
		done = done + p.effort(g)
	}
	return rows, nil
}

// effort guesses a group's seconds. Only its share of the whole matters.
func (p *plan) effort(g group) float64 {
	const (
		toBuild = 1e-6
		aFrame  = 3e-8
	) // for each object
	objects := float64(g[0].N)
	if g[0].State == churned {
		objects *= 3
	}
	return float64(len(g)) * (objects*toBuild + float64(p.count)*max(2*p.turn.Seconds(), minFrames*objects*aFrame))
}

// runGroup has all of a group's cases alive at once, and gives them turns, so that a noisy spell falls on each.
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
		a, err := w.ask(order{Collect: true, Profile: p.profile})
		records[i].collection = a.Collection
		if err != nil {
			return nil, err
		}
	}
	for turn := range p.count * len(workers) {
		i := (turn + turn/len(workers)) % len(workers) // each round begins with another
		a, err := workers[i].ask(order{Turn: p.turn})
		if err != nil {
			return nil, err
		}
		records[i].samples = append(records[i].samples, a.Sample)
	}
	rows := make([]report.Row, len(g))
	for i, c := range g {
		rows[i] = records[i].summarise(c)
		rows[i].Baseline, rows[i].Speedup = g[0].Layout, rows[0].NsPerObject/rows[i].NsPerObject
		rows[i].SpeedupOfFastest = rows[0].MinNsPerObject / rows[i].MinNsPerObject
	}
	return rows, nil
}

// buildAll uses every core, as nothing is being timed, and fails if the results differ.
func buildAll(workers []*worker) ([]record, error) {
	records := make([]record, len(workers))
	errs := make([]error, len(workers))
	cores := make(chan struct{}, runtime.NumCPU())
	var building sync.WaitGroup
	for i, w := range workers {
		cores <- struct{}{}
		building.Go(func() {
			a, err := w.ask(order{Build: &w.Case})
			records[i].built = a.Built
			errs[i] = err
			<-cores
		})
	}
	building.Wait()
	for i, w := range workers {
		if sum, want := records[i].Checksum, records[0].Checksum; cmp.Or(errs...) == nil && sum != want {
			return nil, disagreement(w.String(), sum, workers[0].Layout, want)
		}
	}
	return records, cmp.Or(errs...)
}
