package ecs

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// segment is a run of systems between two points at which commands are applied.
type segment struct {
	tasks  []*task   // in order
	stages [][]*task // the same, in sets that may run side by side
}

// planOf depends on the systems alone, and never on the worker count.
func planOf(tasks []*task) ([]*segment, error) {
	if err := checkNames(tasks); err != nil {
		return nil, err
	}
	var plan []*segment
	for _, t := range ordered(tasks) {
		if len(plan) == 0 || !plan[len(plan)-1].admits(t) {
			plan = append(plan, &segment{})
		}
		plan[len(plan)-1].add(t)
	}
	return plan, nil
}

func (g *segment) admits(t *task) bool {
	return !t.alone() && !slices.ContainsFunc(g.tasks, func(earlier *task) bool { return earlier.alone() || earlier.precedes(t) })
}

// add puts t in the first stage that comes after all it conflicts with.
func (g *segment) add(t *task) {
	stage := len(g.stages)
	for stage > 0 && !slices.ContainsFunc(g.stages[stage-1], t.conflicts) {
		stage--
	}
	if stage == len(g.stages) {
		g.stages = append(g.stages, nil)
	}
	g.tasks = append(g.tasks, t)
	g.stages[stage] = append(g.stages[stage], t)
}

// ordered obeys Before and After, and within that keeps conflicting systems in the order added.
func ordered(tasks []*task) []*task {
	// Bit i of earlier[j] says that task i must come before task j.
	earlier := make([]big.Int, len(tasks))
	require := func(first, second int) {
		for i := range earlier {
			if i == second || earlier[i].Bit(second) == 1 {
				earlier[i].SetBit(&earlier[i], first, 1).Or(&earlier[i], &earlier[first])
			}
		}
	}
	for i, first := range tasks {
		for j, second := range tasks {
			if first.precedes(second) {
				require(i, j)
			}
		}
	}
	for j := range tasks {
		for i := j - 1; i >= 0; i-- {
			if earlier[j].Bit(i) == 0 && earlier[i].Bit(j) == 0 && tasks[i].conflicts(tasks[j]) {
				require(i, j)
			}
		}
	}

	var order []*task
	var placed, waitingFor big.Int
	for len(order) < len(tasks) {
		next := 0
		for placed.Bit(next) == 1 || waitingFor.AndNot(&earlier[next], &placed).Sign() != 0 {
			next++
		}
		placed.SetBit(&placed, next, 1)
		order = append(order, tasks[next])
	}
	return order
}

func checkNames(tasks []*task) error {
	for _, t := range tasks {
		for _, name := range slices.Concat(t.Before, t.After) {
			if !slices.ContainsFunc(tasks, func(other *task) bool { return other.Name == name }) {
				return fmt.Errorf("system %q is ordered against %q, but no system of its phase has that name; they are %s", t.Name, name, joinNames(tasks, ", "))
			}
		}
	}
	return nil
}

// cycleThrough returns a chain of Before and After that leads from start back to it, or nil.
func cycleThrough(start *task, tasks []*task) []*task {
	visited := map[*task]bool{}
	var search func(path []*task) []*task
	search = func(path []*task) []*task {
		for _, next := range tasks {
			if !path[len(path)-1].precedes(next) || visited[next] {
				continue
			}
			visited[next] = true
			if next == start {
				return append(path, next)
			}
			if cycle := search(append(path, next)); cycle != nil {
				return cycle
			}
		}
		return nil
	}
	return search([]*task{start})
}

func joinNames(tasks []*task, separator string) string {
	names := make([]string, len(tasks))
	for i, t := range tasks {
		names[i] = strconv.Quote(t.Name)
	}
	return strings.Join(names, separator)
}
