package bounds

import (
	"errors"
	"fmt"
	"math/bits"
)

// maxCoordinate keeps the number of a cell, and the difference of two, far from overflowing.
const maxCoordinate = 1e15

// Check returns an error unless the grid, which may have been forged, is one that Put and Remove could have made.
// It calls admits for each item that has a box.
func (g *Grid) Check(admits func(item int32) bool) error {
	entries := g.entries.Items()
	if buckets := g.buckets.Len(); buckets < len(entries) || bits.OnesCount(uint(buckets)) > 1 {
		return fmt.Errorf("the grid has %d buckets for %d entries", buckets, len(entries))
	}
	filed := 0
	for item := range entries {
		e := &entries[item]
		if e.member == 0 {
			continue
		}
		filed++
		switch {
		case item == 0 || !admits(int32(item)):
			return fmt.Errorf("the grid has a box for item %d, which does not exist", item)
		case !e.box.isSound() || e.level != levelOf(&e.box):
			return fmt.Errorf("the grid's box for item %d is out of range, or at the wrong level", item)
		case uint(e.member-1) >= uint(g.members[e.level].Len()) || *g.members[e.level].At(int(e.member - 1)) != int32(item):
			return fmt.Errorf("the grid's item %d is not among the members of its level", item)
		}
	}
	if err := g.checkLevels(filed); err != nil {
		return err
	}
	return g.checkBuckets(filed)
}

func (a *Box) isSound() bool {
	return a.low.x <= a.high.x && a.low.y <= a.high.y && a.low.z <= a.high.z && allSpace.Contains(a)
}

var allSpace = Box{low: corner{-maxCoordinate, -maxCoordinate, -maxCoordinate}, high: corner{maxCoordinate, maxCoordinate, maxCoordinate}}

func (g *Grid) checkLevels(filed int) error {
	var used uint64
	members := 0
	for level := range g.members {
		if count := g.members[level].Len(); count > 0 {
			used |= 1 << level
			members += count
		}
	}
	if used != g.used || members != filed {
		return errors.New("the grid's levels do not agree with its entries")
	}
	return nil
}

func (g *Grid) checkBuckets(filed int) error {
	entries := g.entries.Items()
	linked := 0
	for bucket, first := range g.buckets.Items() {
		// The loop ends, because an item that came twice would need two previous ones.
		var previous int32
		for item := first; item != 0; item = entries[item].next {
			if item < 0 || g.Box(item) == nil || entries[item].previous != previous || g.bucketOf(&entries[item]) != bucket {
				return fmt.Errorf("the grid's bucket %d has a broken list", bucket)
			}
			previous = item
			linked++
		}
	}
	if linked != filed {
		return errors.New("the grid has an item that is in no bucket")
	}
	return nil
}
