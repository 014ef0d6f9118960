package ecs_test

import (
	"slices"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestMayHaveChangedHoldsWhileASliceIsOut(t *testing.T) {
	w := ecs.NewWorld()
	w.Spawn(1)
	numbers := ecs.Write[int](w)
	query := w.Query(numbers)
	watch := w.Watch(numbers)
	var answers []bool
	ask := func() {
		for table := range query.Tables() {
			answers = append(answers, watch.MayHaveChanged(table))
		}
	}
	ask()
	ask()
	expect.Equal(t, answers, []bool{true, false})
	for table := range query.Tables() {
		numbers.In(table)
		ask()
		ask()
	}
	ask() // the last writes may have come after the last question
	ask()
	expect.Equal(t, answers[2:], []bool{true, true, true, false})
}

func TestPendingListsWhatTheLoopHasChanged(t *testing.T) {
	w := ecs.NewWorld()
	all := w.SpawnN(3, 1)
	w.Defer(func() {
		w.Despawn(all[0])
		ecs.Set(w, all[1], 2)
		ecs.Set(w, all[2], "more")
		born := w.Spawn(3)
		expect.Equal(t, slices.Collect(w.Pending()), []ecs.Entity{all[0], all[2], born})
	})
	expect.Equal(t, len(slices.Collect(w.Pending())), 0)
}

func TestABreakLosesNoChangeInTheRestOfTheTable(t *testing.T) {
	w := ecs.NewWorld()
	w.SpawnN(10, 0)
	changed := w.Query(ecs.Changed[int](w))
	visit := func(most int) (visited int) {
		for range changed.Entities() {
			visited++
			if visited == most {
				break
			}
		}
		return visited
	}
	expect.Equal(t, []int{visit(3), visit(10), visit(10)}, []int{3, 10, 0})
}
