package ecs

import "reflect"

// Term is one condition of a query, or one entry of a system's Access. Columns and the results of With,
// Without, Changed, IncludeInactive, CompareSlices and NoRewind serve as both. Resource handles, Senders and Receivers are for Access only.
type Term interface{ term() term }

type term struct {
	subject     *subject
	read, write bool

	component       *component
	required        bool
	excluded        bool
	changed         bool
	includeInactive bool
	comparesSlices  bool
	noRewind        bool
}

func (t term) term() term { return t }

// subject is what systems can conflict over: a component type, a resource or a kind of event.
type subject struct {
	world *World
	kind  string
	of    reflect.Type
}

func (s *subject) String() string { return s.kind + " " + s.of.String() }

func (c *component) term() term { return term{subject: &c.subject, component: c} }

// With matches tables that have T, without reading it.
func With[T any](w *World) Term {
	t := componentOf[T](w).term()
	t.required = true
	return t
}

// Without matches tables that lack T.
func Without[T any](w *World) Term {
	t := componentOf[T](w).term()
	t.excluded = true
	return t
}

// Changed matches tables whose column of T was marked changed, or that gained a row, since the
// query last visited them. What the loop's body writes to the table in hand does not count.
// With several Changed terms, one changed column is enough. Give each system its own such query.
// In Access it counts as reading T. Query.Changes tells which entities have changed.
func Changed[T any](w *World) Term {
	t := componentOf[T](w).term()
	t.required = true
	t.changed = true
	t.read = true
	return t
}

// IncludeInactive makes a query match inactive entities as well as active ones.
func IncludeInactive() Term { return term{includeInactive: true} }

// CompareSlices makes Query.Changes count, of a slice from Column.In, only the rows whose bytes have changed.
// The price is a copy and a comparison of each watched slice that is taken for writing.
func CompareSlices() Term { return term{comparesSlices: true} }

// NoRewind has Restore tell a query's Changes, or a Watch, of the entities that it alters, even if a system asks for them.
// It is for a reader whose own state is not part of snapshots, such as a cache or what has been sent to another machine.
func NoRewind() Term { return term{noRewind: true} }
