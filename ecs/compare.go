package ecs

import (
	"bytes"
	"slices"
	"sync/atomic"

	"github.com/facet/facet/internal/values/grow"
)

// comparison finds the rows that were really written through a slice, for queries that have CompareSlices.
// It copies the rows when they are handed out, and the copy counts only until the slice is no longer valid.
type comparison struct {
	before []byte
	copied []bool // It has a flag for each chunk, so that the chunks of a parallel loop share nothing.
	open   atomic.Bool
}

// compare gives the column a comparison, if it has none.
func (c *column) compare() {
	if c.comparison != nil {
		return
	}
	c.comparison = &comparison{}
	c.comparison.reserve(c)
	if c.borrowed() {
		c.table.lent.Store(true)
		c.keepCopy(c.table.whole())
	}
}

func (c *column) stopComparingIfUnused() {
	if !slices.ContainsFunc(c.subscribers, func(s *subscription) bool { return s.reader.comparesSlices }) {
		c.comparison = nil
	}
}

// borrowed reports whether a slice for writing may still be in use.
func (c *column) borrowed() bool {
	return atomic.LoadUint64(&c.borrowedIn) == c.component.world.borrowEpoch
}

// reserve sizes the flags. The copy itself waits until a slice is taken, which most columns never see.
func (x *comparison) reserve(c *column) {
	x.copied = grow.ToLen(x.copied, (c.table.capacity+chunkRows-1)/chunkRows)
}

func (c *column) keepCopy(part Table) {
	x := c.comparison
	if !x.open.Load() {
		w := c.component.world
		w.lockRecord()
		if !x.open.Load() {
			x.before = grow.ToLen(x.before, len(c.table.entities)*int(c.size))
			x.open.Store(true)
		}
		w.unlockRecord()
	}
	for chunk := int(part.from) / chunkRows; chunk*chunkRows < int(part.to); chunk++ {
		if !x.copied[chunk] {
			x.copied[chunk] = true
			copy(c.chunkBytes(chunk))
		}
	}
}

// chunkBytes returns the copy of a chunk's rows, and the rows themselves.
func (c *column) chunkBytes(chunk int) (before, now []byte) {
	from := uintptr(chunk*chunkRows) * c.size
	to := uintptr(min((chunk+1)*chunkRows, len(c.table.entities))) * c.size
	return c.comparison.before[from:to], bytesAt(c.Base, to)[from:]
}

// passDifferencesOn tells the subscribers that compare slices which rows differ from the copy.
func (c *column) passDifferencesOn() {
	x := c.comparison
	if !x.open.Load() {
		return
	}
	for chunk, copied := range x.copied {
		if copied {
			c.compareChunk(chunk)
		}
	}
	if !c.borrowed() {
		x.end()
	}
}

func (c *column) compareChunk(chunk int) {
	before, now := c.chunkBytes(chunk)
	size := int(c.size)
	// Long runs are compared first, since most are equal.
	const runRows = 64
	for from := 0; from < len(now); from += runRows * size {
		to := min(from+runRows*size, len(now))
		if bytes.Equal(before[from:to], now[from:to]) {
			continue
		}
		for at := from; at < to; at += size {
			if !bytes.Equal(before[at:at+size], now[at:at+size]) {
				c.reportDifference(uint32(chunk*chunkRows + at/size))
			}
		}
		copy(before[from:to], now[from:to])
	}
}

func (c *column) reportDifference(row uint32) {
	for _, s := range c.subscribers {
		if s.reader.comparesSlices {
			s.changed.Add(row)
		}
	}
}

func (x *comparison) end() {
	x.open.Store(false)
	clear(x.copied)
}
