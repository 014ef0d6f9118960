package ecs

// Term is one condition of a query: a Column, or the result of With, Without, Changed or IncludeInactive.
type Term interface{ term() term }

type term struct {
	component       *component
	required        bool
	excluded        bool
	changed         bool
	includeInactive bool
}

func (t term) term() term { return t }

// With matches tables that have T, without reading it.
func With[T any](w *World) Term { return term{component: componentOf[T](w), required: true} }

// Without matches tables that lack T.
func Without[T any](w *World) Term { return term{component: componentOf[T](w), excluded: true} }

// Changed matches tables whose column of T was marked changed, or that gained a row, since the
// query last visited them. What the loop's body writes to the table in hand does not count.
// With several Changed terms, one changed column is enough.
func Changed[T any](w *World) Term {
	return term{component: componentOf[T](w), required: true, changed: true}
}

// IncludeInactive makes a query match inactive entities as well as active ones.
func IncludeInactive() Term { return term{includeInactive: true} }
