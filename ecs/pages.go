package ecs

import (
	"sync/atomic"
	"unsafe"

	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/paged"
	"github.com/facet/facet/internal/values/rows"
)

// This file works out which pages of a column may have been written, so that Snapshot and Restore can leave the others alone.
//
// The record of changes knows of most writes. It does not see one through a pointer that was handed out earlier and is
// still valid, nor one to what a component refers to. A page where either can happen is open, and is copied every time.

// columnPages is a column's part in that. All but the first two are empty until the first Snapshot.
type columnPages struct {
	// pointedIn has the World.structureEpoch in which a pointer for writing was last handed out, by page.
	pointedIn    []uint32
	pinned       []bool // These pages have been written through a Ref, which outlasts structural changes.
	stamps       paged.Stamps
	open         rows.Set // It holds page numbers.
	loansStamped uint64
}

func (c *column) reservePages() {
	pages := (c.table.capacity + paged.PageLen - 1) / paged.PageLen
	c.pointedIn = grow.ToLen(c.pointedIn, pages)
	c.pinned = grow.ToLen(c.pinned, pages)
}

// notePointer notes that the caller may write to a row at any time until the next structural change.
// It has no bounds check, as every lookup for writing comes here.
func (c *column) notePointer(row uint32) {
	epoch := unsafe.Add(unsafe.Pointer(unsafe.SliceData(c.pointedIn)), uintptr(row/paged.PageLen)*4)
	*(*uint32)(epoch) = c.world.structureEpoch
}

// noteSharedPointer is notePointer for code that may run on several goroutines at once.
func (c *column) noteSharedPointer(row uint32) {
	if epoch := &c.pointedIn[row/paged.PageLen]; atomic.LoadUint32(epoch) != c.world.structureEpoch {
		atomic.StoreUint32(epoch, c.world.structureEpoch)
	}
}

// markAndPin notes a write through a Ref. It takes its first step as an argument, so that Ref.Write is inlined.
func (c *column) markAndPin(row uint32, mark func(*column, uint32)) {
	mark(c, row)
	c.pinned[row/paged.PageLen] = true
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
	for from, to := range c.table.stamps.Touched() {
		c.stamps.TouchRange(from, to)
	}
	for page := range c.open.All() {
		c.stamps.Touch(page * paged.PageLen)
	}

	c.open.Clear()
	c.open.Reserve(len(c.pointedIn))
	for from, to := range c.stamps.Touched() {
		c.openPages(from, to)
	}
}

// openPages opens those of the pages from one row up to another that can change without a mark.
func (c *column) openPages(from, to int) {
	first := from / paged.PageLen
	if !c.component.noKeptPointers {
		now := c.world.structureEpoch
		for i, epoch := range c.pointedIn[first : (to+paged.PageLen-1)/paged.PageLen] {
			if epoch == now || c.pinned[first+i] {
				c.open.Add(uint32(first + i))
			}
		}
	}
	if p := c.component.plan; !p.Flat {
		for row := from; row < to; row += paged.PageLen {
			if !deep.SelfContained(p, c.at(uint32(row)), c.rowsInPage(row)) {
				c.open.Add(uint32(row / paged.PageLen))
			}
		}
	}
}

func (c *column) rowsInPage(firstRow int) int {
	return min(paged.PageLen, len(c.table.entities)-firstRow)
}
