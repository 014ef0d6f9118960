package ecs

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/plan"
)

// WithAccessChecks makes a system panic if it touches what its Access does not list, or writes through Read.
// It is for debugging: systems run one at a time, and the whole world is hashed before and after each.
func WithAccessChecks() Option { return func(w *World) { w.checkAccess = true } }

// guard watches the running system for WithAccessChecks.
type guard struct {
	task        *task
	chunk       Table        // In a parallel loop, these are the rows that the running call may write.
	confinement *confinement // It is set while a parallel script runs.
}

// confinement is what a parallel script may touch.
type confinement struct {
	entity Entity
	isBusy func(entity uint64) bool // It says whether another script of the same lane may be writing to an entity.
}

func (c *confinement) lookUp(s *subject, e Entity, write bool) {
	switch {
	case e == c.entity:
	case write:
		panic(scriptRefusal(fmt.Sprintf("writing the %v of another object", s)))
	case c.isBusy(uint64(e)):
		panic(scriptRefusal(fmt.Sprintf("reading the %v of an object whose own parallel script is running", s)))
	}
}

// mustNotBeConfined stops a parallel script from reaching many entities at once.
func (w *World) mustNotBeConfined(what string) {
	if w.guard != nil && w.guard.confinement != nil {
		panic(scriptRefusal(what))
	}
}

func (w *World) touch(s *subject, write bool) {
	if w.guard != nil {
		w.guard.touch(s, write)
	}
}

func (g *guard) touch(s *subject, write bool) {
	switch {
	case g.task.alone():
	case !slices.Contains(g.task.reads, s):
		panic(fmt.Sprintf("ecs: undeclared access to the %v; add it to the system's Access", s))
	case write && !slices.Contains(g.task.writes, s):
		panic(fmt.Sprintf("ecs: undeclared write access to the %v, which Access lists only for reading; "+
			"declare the write, or read through that handle, since Get and Set count as writing", s))
	}
}

func (g *guard) lookUp(c *component, e Entity, write bool) {
	g.touch(&c.subject, write)
	if g.confinement != nil {
		g.confinement.lookUp(&c.subject, e, write)
	}
	if write && g.chunk.table != nil && !slices.Contains(g.chunk.Entities(), e) {
		panic(fmt.Sprintf("ecs: write access to the %v of an entity outside the parallel loop's chunk; use SetLater", &c.subject))
	}
}

// touchShared is touch for what all of a parallel loop's chunks have in common: a resource or a kind of event.
func (w *World) touchShared(s *subject, write bool) {
	if g := w.guard; g != nil {
		g.touchShared(s, write)
	}
}

func (g *guard) touchShared(s *subject, write bool) {
	g.touch(s, write)
	if write && g.confinement != nil {
		panic(scriptRefusal(fmt.Sprintf("write access to the %v", s)))
	}
	if write && g.chunk.table != nil {
		panic(fmt.Sprintf("ecs: write access to the %v inside a parallel loop; read through ReadResource, and send with SendLater", s))
	}
}

// fingerprint is the hash of a column or a resource. New content is allowed only with new change marks or rows.
type fingerprint struct {
	content, marks uint64
	rows           int
}

// runGuarded finds writes by their effect, so it also sees those through a slice or pointer that was kept.
func (w *World) runGuarded(t *task) {
	hasher := deep.Hasher{Anchors: &w.anchors}
	sum := func(p *plan.Plan, at unsafe.Pointer, n int) uint64 {
		hasher.Reset()
		hasher.Values(p, at, n)
		return hasher.Sum()
	}
	type check struct {
		take    func() fingerprint
		before  fingerprint
		subject *subject
	}
	var checks []check
	add := func(s *subject, take func() fingerprint) { checks = append(checks, check{take, take(), s}) }
	for _, table := range w.order {
		for _, column := range table.columns {
			add(&column.component.subject, func() fingerprint {
				rows := len(table.entities)
				return fingerprint{sum(column.component.plan, column.Base, rows), column.version() + table.arrivals, rows}
			})
		}
	}
	for _, r := range w.resources {
		if !t.alone() && r.present && !r.outside && !slices.Contains(t.writes, &r.subject) {
			add(&r.subject, func() fingerprint { return fingerprint{content: sum(r.plan, r.value, 1)} })
		}
	}

	w.guard = &guard{task: t}
	defer func() { w.guard = nil }()
	t.runTimed(0)

	for _, c := range checks {
		if after := c.take(); after.content != c.before.content && after.marks == c.before.marks && after.rows == c.before.rows {
			panic(fmt.Sprintf("ecs: the %v was written through Read, or through a pointer that was kept; write through ecs.Write or ecs.WriteResource", c.subject))
		}
	}
}
