package benchmarks

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// MaxObjects is the largest population that a run accepts.
const MaxObjects = 4_000_000

// The states that a population is measured in.
const (
	// Fresh is straight after spawning.
	Fresh = "fresh"
	// Churned is after 30 rounds of destroying a random tenth and spawning as many.
	Churned = "churned"
)

// Plan says what to run: every combination of its lists.
type Plan struct {
	Workloads []string // empty for all
	Layouts   []string // empty for all
	Sizes     []int
	States    []string
	Threads   []int
	Count     int // samples of each case
}

// Case is one combination.
type Case struct {
	Workload string `json:"workload"`
	Layout   string `json:"layout"`
	N        int    `json:"n"`
	State    string `json:"state"`
	Threads  int    `json:"threads"`
}

func (c Case) String() string {
	return fmt.Sprintf("%s/%s/n=%d/%s/threads=%d", c.Workload, c.Layout, c.N, c.State, c.Threads)
}

// Check returns an error that gives the valid choices if the plan holds an invalid one.
func (p Plan) Check() error {
	var workloads, layouts []string
	for _, workload := range Workloads() {
		workloads = append(workloads, workload.Name)
		for _, layout := range workload.Layouts {
			layouts = append(layouts, layout.Name)
		}
	}
	for _, err := range []error{
		checkNames("workload", p.Workloads, workloads),
		checkNames("layout", p.Layouts, layouts),
		checkNames("state", p.States, []string{Fresh, Churned}),
		checkRange("size", p.Sizes, MaxObjects),
		checkRange("thread count", p.Threads, 1024),
		checkRange("sample count", []int{p.Count}, 1000),
	} {
		if err != nil {
			return err
		}
	}
	if len(p.groups()) == 0 {
		return errors.New("there is nothing to run; give at least one size, state and thread count")
	}
	return nil
}

func checkNames(what string, given, valid []string) error {
	for _, name := range given {
		if !slices.Contains(valid, name) {
			return fmt.Errorf("unknown %s %q; choose from %s", what, name, strings.Join(valid, ", "))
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

// group is the cases that differ only in layout, and so must agree.
type group struct {
	shared  Case
	layouts []Layout
}

func (p Plan) groups() (groups []group) {
	wanted := func(names []string, name string) bool { return len(names) == 0 || slices.Contains(names, name) }
	for _, workload := range Workloads() {
		layouts := slices.DeleteFunc(slices.Clone(workload.Layouts), func(l Layout) bool { return !wanted(p.Layouts, l.Name) })
		if !wanted(p.Workloads, workload.Name) || len(layouts) == 0 {
			continue
		}
		for _, n := range p.Sizes {
			for _, state := range p.States {
				for _, threads := range p.Threads {
					groups = append(groups, group{Case{Workload: workload.Name, N: n, State: state, Threads: threads}, layouts})
				}
			}
		}
	}
	return groups
}
