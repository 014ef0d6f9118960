package ecs

import (
	"sync/atomic"

	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/paged"
	"github.com/facet/facet/internal/values/rows"
)

// This file works out which pages of a column may have been written, so that Snapshot and Restore can leave the others alone.
//
// The record of changes knows of most writes. It does not see one through a pointer that was handed out earlier and is
// still valid, nor one to what a component refers to. A page where either can happen is open, and is copied every time.

// columnPages is a column's part in that. All but pointedIn are empty until the first Snapshot.
type columnPages struct {
	// pointedIn has the World.structureEpoch in which a pointer for writing was last handed out, by page.
	pointedIn    []uint32
	stamps       paged.Stamps
	open         rows.Set // It holds page numbers.
	loansStamped uint64
}

func (c *column) reservePages() {
	pages := (c.table.capacity + paged.PageLen - 1) / paged.PageLen
	c.pointedIn = grow.ToLen(c.pointedIn, pages)
}

// notePointer notes that the caller may write to a row at any time until the next structural change.
func (c *column) notePointer(row uint32) {
	c.pointedIn[row/paged.PageLen] = c.world.structureEpoch
}

// noteSharedPointer is notePointer for code that may run on several goroutines at once.
func (c *column) noteSharedPointer(row uint32) {
	if epoch := &c.pointedIn[row/paged.PageLen]; atomic.LoadUint32(epoch) != c.world.structureEpoch {
		atomic.StoreUint32(epoch, c.world.structureEpoch)
	}
}

func (c *column) touchRows(written *rows.Set) {
	if c.stamps.InUse() {
		for word := range written.Words() {
			c.stamps.Touch(64 * word)
		}
	}
}

func (w *World) touchSlots(entities []Entity) {
	if w.slotStamps.InUse() {
		for _, e := range entities {
			w.slotStamps.Touch(e.Index())
		}
	}
}

// touchWritten touches every page that may have changed since the last Snapshot or Restore.
func (w *World) touchWritten() {
	for _, t := range w.order {
		t.stamps.SetLen(len(t.entities))
		for _, column := range t.columns {
			if column.size > 0 {
				column.touchWritten()
			}
		}
	}
}

func (c *column) touchWritten() {
	c.track()
	c.passMarksOn()
	if c.loans != c.loansStamped {
		c.loansStamped = c.loans
		c.stamps.TouchAll()
	}
	c.stamps.SetLen(len(c.table.entities))
	for row := range c.table.stamps.Touched() {
		c.stamps.Touch(row)
	}
	for page := range c.open.All() {
		c.stamps.Touch(page * paged.PageLen)
	}

	c.open.Clear()
	c.open.Reserve(len(c.pointedIn))
	for row := range c.stamps.Touched() {
		c.checkPage(row)
	}
}

// checkPage opens the page that begins at a row, if it can change without a mark.
func (c *column) checkPage(row int) {
	page := row / paged.PageLen
	pointedTo := c.pointedIn[page] == c.world.structureEpoch && !c.component.noKeptPointers
	if p := c.component.plan; pointedTo || !p.Flat && !deep.SelfContained(p, c.at(uint32(row)), c.rowsInPage(row)) {
		c.open.Add(uint32(page))
	}
}

func (c *column) rowsInPage(firstRow int) int {
	return min(paged.PageLen, len(c.table.entities)-firstRow)
}
