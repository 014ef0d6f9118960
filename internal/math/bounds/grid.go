package bounds

import (
	"math"
	"math/bits"
	"slices"

	"github.com/facet/facet/internal/sys/prefetch"
	"github.com/facet/facet/internal/values/grow"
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
	entries []gridEntry // by item; the first is not used
	buckets []int32
	members [levels][]int32
	used    uint64 // a bit for each level that has members
}

type gridEntry struct {
	box      Box
	next     int32 // in its bucket
	previous int32
	member   int32 // its index in its level's members, plus one
	level    int32
}

// CopyFrom makes g equal to from, reusing its memory.
func (g *Grid) CopyFrom(from *Grid) {
	g.entries = append(g.entries[:0], from.entries...)
	g.buckets = append(g.buckets[:0], from.buckets...)
	g.used = from.used
	for level := range g.members {
		g.members[level] = append(g.members[level][:0], from.members[level]...)
	}
}

// Box returns an item's box, for reading, or nil if it has none.
func (g *Grid) Box(item int32) *Box {
	if int(item) < len(g.entries) && g.entries[item].member != 0 {
		return &g.entries[item].box
	}
	return nil
}

// Put gives an item, which is above 0, its box.
func (g *Grid) Put(item int32, box Box) {
	if int(item) >= len(g.entries) {
		g.grow(int(item) + 1)
	}
	e := &g.entries[item]
	level := levelOf(&box)
	if e.member != 0 && e.level == level {
		g.unlink(item)
	} else {
		g.Remove(item)
		g.members[level] = append(g.members[level], item)
		g.used |= 1 << level
		e.member = int32(len(g.members[level]))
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
	e := &g.entries[item]
	members := g.members[e.level]
	last := members[len(members)-1]
	members[e.member-1] = last
	g.entries[last].member = e.member
	g.members[e.level] = members[:len(members)-1]
	if len(members) == 1 {
		g.used &^= 1 << e.level
	}
	*e = gridEntry{}
}

// Prefetch loads the grid into the cache, if that pays for the given number of searches.
func (g *Grid) Prefetch(searches int) { prefetch.ForLookups(g.entries, 32*searches) }

// AppendOverlapping appends the items whose boxes overlap the given one. An item may come more than once.
func (g *Grid) AppendOverlapping(found []int32, box *Box) []int32 {
	for used := g.used; used != 0; used &= used - 1 {
		level := int32(bits.TrailingZeros64(used))
		// A box is filed under its low corner, and is at most half a cell long, so the search starts half a cell lower.
		low := cellOf(box.low, level, -0.5)
		high := cellOf(box.high, level, 0)

		// If the level has few members for the cells to be searched, it is faster to test them all.
		cells := float64(high.x-low.x+1) * float64(high.y-low.y+1) * float64(high.z-low.z+1)
		if 2*cells > float64(len(g.members[level])) {
			for _, item := range g.members[level] {
				if g.entries[item].box.Overlaps(box) {
					found = append(found, item)
				}
			}
			continue
		}

		for z := low.z; z <= high.z; z++ {
			for y := low.y; y <= high.y; y++ {
				for x := low.x; x <= high.x; x++ {
					for item := *g.bucket(cell{x, y, z}, level); item != 0; item = g.entries[item].next {
						if g.entries[item].box.Overlaps(box) {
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

// bucket returns the head of a cell's list. The cells of a row along X get adjacent buckets, because they are read together.
func (g *Grid) bucket(c cell, level int32) *int32 {
	row := (uint64(c.y)*0x9E3779B97F4A7C15 + uint64(c.z)*0xC2B2AE3D27D4EB4F + uint64(level)*0x165667B19E3779F9) >> 32
	return &g.buckets[(row+uint64(c.x))&uint64(len(g.buckets)-1)]
}

func (g *Grid) bucketOf(e *gridEntry) *int32 { return g.bucket(cellOf(e.box.low, e.level, 0), e.level) }

func (g *Grid) link(item int32) {
	e := &g.entries[item]
	first := g.bucketOf(e)
	e.previous = 0
	e.next = *first
	if e.next != 0 {
		g.entries[e.next].previous = item
	}
	*first = item
}

func (g *Grid) unlink(item int32) {
	e := &g.entries[item]
	if e.previous == 0 {
		*g.bucketOf(e) = e.next
	} else {
		g.entries[e.previous].next = e.next
	}
	if e.next != 0 {
		g.entries[e.next].previous = e.previous
	}
}

// grow makes room for a number of entries, and rehashes if they outnumber the buckets.
func (g *Grid) grow(entries int) {
	g.entries = grow.ToLen(g.entries, entries)
	if entries <= len(g.buckets) {
		return
	}
	buckets := 2 << bits.Len(uint(entries))
	g.buckets = slices.Grow(g.buckets[:0], buckets)[:buckets]
	clear(g.buckets)
	for item := range g.entries {
		if g.entries[item].member != 0 {
			g.link(int32(item))
		}
	}
}
