package benchmarks

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/facet/facet/benchmarks/internal/report"
)

// maxObjects keeps the widest column within the 4 GiB that a table allows.
const maxObjects = 30_000_000

// plan says what to run: every combination of its lists.
type plan struct {
	known              []Workload
	workloads, layouts []string // empty for all
	states             []string
	sizes, threads     []int
	count              int // samples of each case
	sampleTime         time.Duration
	profile            string
}

// group is the cases that differ only in layout and threads, and so must agree.
type group []report.Case

// check returns an error that gives the valid choices if the plan holds an invalid one.
func (p *plan) check() error {
	var workloads, layouts, offered []string
	for _, workload := range p.known {
		workloads = append(workloads, workload.Name)
		for _, layout := range workload.Layouts {
			layouts = append(layouts, layout.Name)
			if wanted(p.workloads, workload.Name) {
				offered = append(offered, layout.Name)
			}
		}
	}
	// Of several mistakes, the first is reported.
	err := cmp.Or(
		checkNames("workload", p.workloads, workloads),
		checkNames("layout", p.layouts, distinct(layouts)),
		checkNames("state", p.states, states),
		checkRange("size", p.sizes, maxObjects),
		checkRange("thread count", p.threads, 1024),
		checkRange("sample count", []int{p.count}, 1000),
	)
	if err != nil {
		return err
	}

	groups := p.groups()
	switch {
	case p.sampleTime < 0 || p.sampleTime > time.Minute:
		return fmt.Errorf("the time %v is out of range; choose from 0s to 1m", p.sampleTime)
	case len(groups) == 0:
		return fmt.Errorf("%s has none of those layouts; choose from %s",
			strings.Join(p.workloads, " or "), strings.Join(distinct(offered), ", "))
	case p.profile != "" && len(groups)*len(groups[0]) > 1:
		return errors.New("-cpuprofile is for one case; give one workload, layout, size, state and thread count")
	}
	return nil
}

func checkNames(what string, given, valid []string) error {
	for _, name := range given {
		if !slices.Contains(valid, name) {
			return fmt.Errorf("unknown %s %.40q; choose from %s", what, name, strings.Join(valid, ", "))
		}
	}
	return nil
}

func checkRange(what string, given []int, most int) error {
	for _, n := range given {
		if n < 1 || n > most {
			return fmt.Errorf("the %s %d is out of range; choose from 1 to %d", what, n, most)
		}
	}
	return nil
}

func wanted(names []string, name string) bool { return len(names) == 0 || slices.Contains(names, name) }

func (p *plan) includes(w Workload, layout Layout) bool {
	if layout.OnRequest && len(p.layouts) == 0 {
		return false
	}
	return wanted(p.workloads, w.Name) && wanted(p.layouts, layout.Name)
}

// warnOfMissingLayouts names each layout that was asked for, but that a workload which was asked for lacks.
func (p *plan) warnOfMissingLayouts(out io.Writer) {
	for _, w := range p.known {
		missing := slices.DeleteFunc(distinct(p.layouts), func(name string) bool {
			return slices.ContainsFunc(w.Layouts, func(layout Layout) bool { return layout.Name == name })
		})
		if len(missing) > 0 && slices.Contains(p.workloads, w.Name) {
			fmt.Fprintf(out, "%s has no layout %s, so that is left out\n", w.Name, strings.Join(missing, " or "))
		}
	}
}

func distinct[T comparable](values []T) (kept []T) {
	for _, value := range values {
		if !slices.Contains(kept, value) {
			kept = append(kept, value)
		}
	}
	return kept
}

func (p *plan) groups() (groups []group) {
	for _, w := range p.known {
		for _, state := range distinct(p.states) {
			for _, n := range distinct(p.sizes) {
				if g := p.groupFor(w, state, n); len(g) > 0 {
					groups = append(groups, g)
				}
			}
		}
	}
	return groups
}

func (p *plan) groupFor(w Workload, state string, n int) (g group) {
	for _, threads := range distinct(p.threads) {
		for _, layout := range w.Layouts {
			if p.includes(w, layout) {
				g = append(g, report.Case{Workload: w.Name, Layout: layout.Name, N: n, State: state, Threads: threads})
			}
		}
	}
	return g
}
