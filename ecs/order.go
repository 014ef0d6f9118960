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
	tasks  []*task   // They are in running order.
	stages [][]*task // They are the same tasks, in sets that may run side by side.
}

// segmentsOf puts systems in running order. The result depends on the systems alone, and never on the worker count.
func segmentsOf(tasks []*task) ([]*segment, error) {
	if err := checkNames(tasks); err != nil {
		return nil, err
	}
	var segments []*segment
	var current *segment
	for _, t := range ordered(tasks) {
		if current == nil || !current.admits(t) {
			current = &segment{}
			segments = append(segments, current)
		}
		current.add(t)
	}
	return segments, nil
}

// admits reports whether t can run before the commands of the segment's systems are applied.
func (g *segment) admits(t *task) bool {
	for _, earlier := range g.tasks {
		if t.alone() || earlier.alone() || earlier.precedes(t) || earlier.last != t.last {
			return false
		}
	}
	return true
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

// ordered obeys Before and After, and within that keeps systems in the order of the list wherever it matters.
func ordered(tasks []*task) []*task {
	order := make(partialOrder, len(tasks))
	for i, first := range tasks {
		for j, second := range tasks {
			if first.precedes(second) {
				order.require(i, j)
			}
		}
	}
	// The systems of AddLast are settled first, among themselves and then against the rest. So a system
	// that names one of them in After moves alone: it neither reorders them nor drags later systems along.
	split := firstOfLast(tasks)
	for j := split; j < len(tasks); j++ {
		order.keepBefore(j, tasks, split, j)
	}
	for j := split; j < len(tasks); j++ {
		order.keepBefore(j, tasks, 0, split)
	}
	for j := range split {
		order.keepBefore(j, tasks, 0, j)
	}

	var sorted []*task
	for _, i := range order.sort() {
		sorted = append(sorted, tasks[i])
	}
	return sorted
}

// firstOfLast returns where the systems of AddLast begin.
func firstOfLast(tasks []*task) int {
	if i := slices.IndexFunc(tasks, func(t *task) bool { return t.last }); i >= 0 {
		return i
	}
	return len(tasks)
}

// partialOrder has a set of bits for each task: bit i of element j says that task i must come before task j.
type partialOrder []big.Int

func (o partialOrder) before(i, j int) bool { return o[j].Bit(i) == 1 }

// require puts first, and all that comes before it, before second and all that comes after that.
func (o partialOrder) require(first, second int) {
	for i := range o {
		if i == second || o.before(second, i) {
			o[i].SetBit(&o[i], first, 1)
			o[i].Or(&o[i], &o[first])
		}
	}
}

// keepBefore puts a range of tasks before task j, where their order matters and is still open.
func (o partialOrder) keepBefore(j int, tasks []*task, from, to int) {
	for i := to - 1; i >= from; i-- {
		open := !o.before(i, j) && !o.before(j, i)
		matters := tasks[i].conflicts(tasks[j]) || tasks[i].last != tasks[j].last
		if open && matters {
			o.require(i, j)
		}
	}
}

// sort returns the tasks' indices in an order that obeys o, and otherwise has the lowest first.
func (o partialOrder) sort() (indices []int) {
	var placed, waitingFor big.Int
	for len(indices) < len(o) {
		next := 0
		for placed.Bit(next) == 1 || waitingFor.AndNot(&o[next], &placed).Sign() != 0 {
			next++
		}
		placed.SetBit(&placed, next, 1)
		indices = append(indices, next)
	}
	return indices
}

// checkNames returns an error if a Before or After names no system.
func checkNames(tasks []*task) error {
	names := namesOf(tasks)
	for _, t := range tasks {
		for _, name := range slices.Concat(t.Before, t.After) {
			if !slices.Contains(names, name) {
				return fmt.Errorf("system %q is ordered against %q, but no system of its phase has that name; they are %s",
					t.Name, name, joinNames(tasks, ", "))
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

func namesOf(tasks []*task) (names []string) {
	for _, t := range tasks {
		names = append(names, t.Name)
	}
	return names
}
