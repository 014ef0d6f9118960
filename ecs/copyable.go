package ecs

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/paged"
	"github.com/facet/facet/internal/values/plan"
)

// stateRun is some values of one type that lie side by side, and that a snapshot holds.
type stateRun struct {
	subject *subject
	plan    *plan.Plan
	values  unsafe.Pointer
	n       int
	column  *column // It is nil for a resource or for events.
}

// checkCopyable returns why a snapshot cannot be made, or nil. It must follow touchWritten.
func (w *World) checkCopyable() error {
	dynamic, err := w.checkTypes()
	if err != nil || !dynamic && !w.anchors.Log.FollowsPointers() {
		return err
	}
	checker := deep.Checker{Anchors: &w.anchors}
	w.eachState(func(run stateRun) {
		if problem := run.addTo(&checker); err == nil && problem != nil {
			err = fmt.Errorf("in the %v: %w", run.subject, problem)
		}
	})
	return cmp.Or(err, checker.Finish())
}

// checkTypes returns what the types alone tell, and whether the values need a look too.
func (w *World) checkTypes() (dynamic bool, err error) {
	w.eachState(func(run stateRun) {
		dynamic = dynamic || run.plan.Dynamic()
		if problem := run.plan.Problem(); err == nil && problem != nil {
			err = fmt.Errorf("in the %v: %w", run.subject, problem)
		}
	})
	return dynamic, err
}

// addTo goes through only the open pages of a column, as the others refer to nothing.
func (run stateRun) addTo(checker *deep.Checker) error {
	c := run.column
	if c == nil {
		return checker.Add(run.plan, run.values, run.n)
	}
	checker.AddRegion(run.plan, run.values, run.n)
	if run.plan.Flat {
		return nil
	}
	for page := range c.open.All() {
		row := page * paged.PageLen
		if err := checker.Add(run.plan, c.at(uint32(row)), c.rowsInPage(row)); err != nil {
			return err
		}
	}
	return nil
}

func (w *World) eachState(visit func(stateRun)) {
	for _, t := range w.order {
		if len(t.entities) == 0 {
			continue
		}
		for _, column := range t.columns {
			if c := column.component; !c.isLocal() {
				visit(stateRun{&c.subject, c.plan, column.Base, len(t.entities), column})
			}
		}
	}
	for _, r := range w.resources {
		if r.saved() {
			visit(stateRun{&r.subject, r.plan, r.value, 1, nil})
		}
	}
	for _, c := range w.channels {
		if events, n := c.unreadState(); n > 0 {
			visit(stateRun{&c.subject, c.plan, events, n, nil})
		}
	}
}
