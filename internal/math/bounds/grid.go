package bounds

import (
	"math"
	"math/bits"

	"github.com/facet/facet/internal/sys/prefetch"
	"github.com/facet/facet/internal/values/paged"
)

const (
	// finestCell is the side of a cell at level 0, in metres. Each level's is twice the last.
	finestCell = 0.25
	levels     = 64
)

// Grid holds boxes by number, and finds those that overlap one. Moving a box takes the same short time however many there are,
// which a Tree cannot offer; in return it cannot follow a ray. The zero value is empty.
//
// A box is filed once, under the cell of its low corner, at the finest level whose cells are twice its size.
// Cells are hashed, so space has no bounds.
type Grid struct {
	entries paged.Slice[gridEntry] // by item; the first is not used
	buckets paged.Slice[int32]
	members [levels]paged.Slice[int32]
	used    uint64 // a bit for each level that has members
}

type gridEntry struct {
	box      Box
	next     int32 // in its bucket
	previous int32
	member   int32 // its index in its level's members, plus one
	level    int32
}

// CopyFrom makes g equal to from, reusing its memory. It copies only the pages in which they differ.
func (g *Grid) CopyFrom(from *Grid) {
	g.entries.CopyFrom(&from.entries)
	g.buckets.CopyFrom(&from.buckets)
	for used := g.used | from.used; used != 0; used &= used - 1 {
		level := bits.TrailingZeros64(used)
		g.members[level].CopyFrom(&from.members[level])
	}
	g.used = from.used
}

// Box returns an item's box, for reading, or nil if it has none.
func (g *Grid) Box(item int32) *Box {
	if entries := g.entries.Items(); int(item) < len(entries) && entries[item].member != 0 {
		return &entries[item].box
	}
	return nil
}

// Put gives an item, which is above 0, its box.
func (g *Grid) Put(item int32, box Box) {
	if int(item) >= g.entries.Len() {
		g.grow(int(item) + 1)
	}
	e := g.entries.Edit(int(item))
	level := levelOf(&box)
	if e.member != 0 && e.level == level {
		g.unlink(item)
	} else {
		g.Remove(item)
		g.members[level].Append(item)
		g.used |= 1 << level
		e.member = int32(g.members[level].Len())
		e.level = level
	}
	e.box = box
	g.link(item)
}

// Remove takes an item out, if it is in.
func (g *Grid) Remove(item int32) {
	if g.Box(item) == nil {
		return
	}
	g.unlink(item)
	e := g.entries.Edit(int(item))
	members := &g.members[e.level]
	last := *members.At(members.Len() - 1)
	*members.Edit(int(e.member - 1)) = last
	g.entries.Edit(int(last)).member = e.member
	members.Resize(members.Len() - 1)
	if members.Len() == 0 {
		g.used &^= 1 << e.level
	}
	*e = gridEntry{}
}

// Prefetch loads the grid into the cache, if that pays for the given number of searches.
func (g *Grid) Prefetch(searches int) { prefetch.ForLookups(g.entries.Items(), 32*searches) }

// AppendOverlapping appends the items whose boxes overlap the given one. An item may come more than once.
func (g *Grid) AppendOverlapping(found []int32, box *Box) []int32 {
	entries := g.entries.Items()
	buckets := g.buckets.Items()
	// The cells of a box that is NaN or far away cannot be counted.
	countable := box.isSound()
	for used := g.used; used != 0; used &= used - 1 {
		level := int32(bits.TrailingZeros64(used))
		// A box is filed under its low corner, and is at most half a cell long, so the search starts half a cell lower.
		low := cellOf(box.low, level, -0.5)
		high := cellOf(box.high, level, 0)

		// If the level has few members for the cells to be searched, it is faster to test them all.
		cells := float64(high.x-low.x+1) * float64(high.y-low.y+1) * float64(high.z-low.z+1)
		if !countable || 2*cells > float64(g.members[level].Len()) {
			for _, item := range g.members[level].Items() {
				if entries[item].box.Overlaps(box) {
					found = append(found, item)
				}
			}
			continue
		}

		for z := low.z; z <= high.z; z++ {
			for y := low.y; y <= high.y; y++ {
				for x := low.x; x <= high.x; x++ {
					for item := buckets[g.bucket(cell{x, y, z}, level)]; item != 0; item = entries[item].next {
						if entries[item].box.Overlaps(box) {
							found = append(found, item)
						}
					}
				}
			}
		}
	}
	return found
}

type cell struct{ x, y, z int64 }

func levelOf(box *Box) int32 {
	side := box.high.vec().Sub(box.low.vec())
	_, exponent := math.Frexp(max(side.X, side.Y, side.Z) * (2 / finestCell))
	return int32(min(max(exponent, 0), levels-1))
}

// cellOf returns the cell of a point that has been shifted by a share of a cell.
func cellOf(c corner, level int32, shift float64) cell {
	// The bits are those of 2 to the power of -level.
	k := math.Float64frombits(uint64(1023-level)<<52) / finestCell
	return cell{
		int64(math.Floor(float64(c.x)*k + shift)),
		int64(math.Floor(float64(c.y)*k + shift)),
		int64(math.Floor(float64(c.z)*k + shift)),
	}
}

// bucket returns the index of the head of a cell's list. The cells of a row along X get adjacent buckets, because they are read together.
func (g *Grid) bucket(c cell, level int32) int {
	row := (uint64(c.y)*0x9E3779B97F4A7C15 + uint64(c.z)*0xC2B2AE3D27D4EB4F + uint64(level)*0x165667B19E3779F9) >> 32
	return int((row + uint64(c.x)) & uint64(g.buckets.Len()-1))
}

func (g *Grid) bucketOf(e *gridEntry) int { return g.bucket(cellOf(e.box.low, e.level, 0), e.level) }

func (g *Grid) link(item int32) {
	e := g.entries.Edit(int(item))
	first := g.buckets.Edit(g.bucketOf(e))
	e.previous = 0
	e.next = *first
	if e.next != 0 {
		g.entries.Edit(int(e.next)).previous = item
	}
	*first = item
}

func (g *Grid) unlink(item int32) {
	e := g.entries.At(int(item))
	if e.previous == 0 {
		*g.buckets.Edit(g.bucketOf(e)) = e.next
	} else {
		g.entries.Edit(int(e.previous)).next = e.next
	}
	if e.next != 0 {
		g.entries.Edit(int(e.next)).previous = e.previous
	}
}

// grow makes room for a number of entries, and rehashes if they outnumber the buckets.
func (g *Grid) grow(entries int) {
	g.entries.Resize(entries)
	if entries <= g.buckets.Len() {
		return
	}
	g.buckets.Resize(0)
	g.buckets.Resize(2 << bits.Len(uint(entries)))
	for item := range g.entries.Len() {
		if g.entries.At(item).member != 0 {
			g.link(int32(item))
		}
	}
}
