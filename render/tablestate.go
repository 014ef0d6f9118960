package render

import "github.com/facet/facet/ecs"

// Each table belongs to one of two instance caches. Scenery stays in the static one, and so costs nothing while other tables change.
const (
	static = iota
	dynamic
	cacheCount
)

// Moving a table back to the static cache refills all of that cache, so it must be likely to pay.
const (
	// settleFrames is how long a dynamic table must go unchanged. Each demotion makes that four times as long.
	settleFrames = 120
	maxDemotions = 8
	// minStaticRows is the size from which a table is worth moving.
	minStaticRows = 256
)

// tableState is what the extractor remembers of a table from frame to frame.
type tableState struct {
	rows                  int
	lastSeen, lastChanged uint64 // frame numbers
	cache                 int    // static or dynamic
	demotions             uint8  // how often it has changed while it was static
	interpolated          bool   // it has an interpolated pose, which moves in every frame
}

// settled reports whether a dynamic table is ready to become static.
func (t *tableState) settled(frame uint64) bool {
	if t.cache != dynamic || t.rows < minStaticRows {
		return false
	}
	idleFrames := frame - t.lastChanged
	return idleFrames>>(2*t.demotions) > settleFrames
}

// classifyTables assigns each table to a cache, and returns which caches must be refilled.
func (x *extractor) classifyTables() (dirty [cacheCount]bool) {
	x.frame++
	var survivors, counts [cacheCount]int // survivors were there in the last frame too
	anySettled := false
	x.eachTable(func(table ecs.Table, state *tableState) {
		isNew := state.lastSeen != x.frame-1
		if !isNew {
			survivors[state.cache]++
		}

		written := x.watch.Changed(table)
		if written || isNew || state.interpolated || state.rows != table.Len() {
			if state.cache == static && !isNew {
				dirty[static] = true
				state.demotions = min(state.demotions+1, maxDemotions)
			}
			// Only the tables of the first fill start as static. Those that appear later are mostly shots and effects.
			if x.caches[static].version > 0 {
				state.cache = dynamic
			}
			state.lastChanged = x.frame
			dirty[state.cache] = true
		}

		state.rows = table.Len()
		state.lastSeen = x.frame
		anySettled = anySettled || state.settled(x.frame)
		counts[state.cache]++
	})

	// A table that has become empty is not visited, so it shows only in the counts.
	for i := range dirty {
		if survivors[i] != x.tableCounts[i] {
			dirty[i] = true
		}
	}
	x.tableCounts = counts

	// A frame in which nothing has changed must cost nothing, so tables are promoted only when there is work anyway.
	if anySettled && dirty[dynamic] {
		x.promoteSettledTables()
		dirty[static] = true
	}
	return dirty
}

func (x *extractor) promoteSettledTables() {
	x.eachTable(func(_ ecs.Table, state *tableState) {
		if state.settled(x.frame) {
			state.cache = static
			x.tableCounts[static]++
			x.tableCounts[dynamic]--
		}
	})
}
