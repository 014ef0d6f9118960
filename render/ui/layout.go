package ui

import (
	"errors"

	"github.com/facet/facet/component"
)

// maxColumns bounds the columns of a grid.
const maxColumns = 1024

// Flow is how a widget arranges the widgets beneath it.
type Flow uint8

// The flows.
const (
	// Free leaves each child where its anchor and offset put it.
	Free Flow = iota
	Row
	Column
	// Grid fills rows of Layout.Columns cells from the top left.
	Grid
)

// Layout is a component that says how its entity's Widget arranges its children, and how it stretches in its parent.
// Where the widget's Size is 0 it fills its cell, or outside a row, column or grid fits its contents.
// The names of its fields are part of the scene file format.
type Layout struct {
	Flow Flow
	// Columns is how many a Grid has.
	Columns int
	// Padding lies between the widget's edges and its children or its text, and Gap between cells.
	Padding Insets
	Gap     float32
	// Grow is the widget's share of the room that its siblings leave in a row, a column or the columns of a grid.
	// Its Size is then its least. With any other parent, it fills that parent where its Size is 0.
	Grow float32
	// Clip hides what its descendants have outside its rectangle, from the pointer too.
	Clip bool
}

// Describe implements component.Described.
func (Layout) Describe() component.Description {
	return component.Description{
		Name:    "Layout",
		Default: Layout{},
		Hints: []component.Hint{
			{Field: "Flow", Enum: []string{"Free", "Row", "Column", "Grid"}},
			{Field: "Padding", Unit: "pt"},
			{Field: "Gap", Unit: "pt"},
		},
	}
}

// Check returns an error if a field is out of range.
func (l *Layout) Check() error {
	switch {
	case l.Flow > Grid:
		return errors.New("the flow is unknown; use a constant such as ui.Row")
	case l.Columns < 0 || l.Columns > maxColumns || l.Flow == Grid && l.Columns == 0:
		return errors.New("the number of columns is out of range; give a grid from 1 to 1,024")
	case !l.Padding.inRange() || !within(0, maxPoints, l.Gap, l.Grow):
		return errors.New("the padding, the gap or the growth is out of range; give numbers from 0 to a million")
	}
	return nil
}
