package ecs

import (
	"time"

	"github.com/facet/facet/internal/sys/workers"
)

// chunkRows is the most rows in one chunk of a parallel loop. It is fixed, so that what a loop
// computes for each chunk does not depend on the worker count.
const chunkRows = 1024

// Parallel calls each for every chunk of 1,024 rows in the matching tables, on several workers if that is worth it.
//
// A call may write its own chunk's rows, and read what no other chunk writes. For anything else it
// records Commands in the Context that it is given; they join the system's in table and row order.
// Go puts each on the heap, so to allocate nothing, make that function once, outside Run.
func (q *Query) Parallel(ctx *Context, each func(ctx *Context, chunk Table)) {
	if ctx.world != q.world {
		panic("ecs: Parallel: the Context and the query belong to different worlds")
	}
	if ctx.loop == nil || ctx.commands.locked {
		panic("ecs: Parallel was called inside a parallel loop; use Tables there")
	}
	l := ctx.loop
	l.each = each
	l.first = l.used
	for _, t := range q.matchingTables() {
		if q.due(t) {
			l.addChunks(ctx, t)
		}
	}
	chunks := l.chunks[l.first:l.used]
	l.run(ctx, chunks)
	for _, c := range chunks {
		if c.failure != nil {
			panic(c.failure)
		}
	}
	for _, c := range chunks {
		q.markSeen(c.rows.table)
		if len(c.context.commands.list) > 0 {
			ctx.commands.record(command{kind: applyChunk, operand: &c.context.commands})
		}
	}
}

// parallelLoop is what one system's parallel loops reuse from run to run.
type parallelLoop struct {
	pool     workers.Pool
	runChunk func(int)
	exited   SystemPanic // It is the failure of a call that never returns, as after runtime.Goexit.
	// chunks are held until the system's commands are applied, so a second loop takes further ones.
	chunks []*chunk
	used   int
	costs  []workers.Estimate // There is one for the system's first loop, its second, and so on.
	loops  int

	// These belong to the loop that is running.
	each  func(*Context, Table)
	first int
}

type chunk struct {
	context Context
	rows    Table
	failure failure
	took    time.Duration
}

func (l *parallelLoop) addChunks(ctx *Context, t *table) {
	for from := 0; from < len(t.entities); from += chunkRows {
		if l.used == len(l.chunks) {
			l.chunks = append(l.chunks, &chunk{context: Context{world: ctx.world, system: ctx.system}})
		}
		c := l.chunks[l.used]
		c.context.delta = ctx.delta
		c.rows = Table{t, uint32(from), uint32(min(from+chunkRows, len(t.entities)))}
		l.used++
	}
}

func (l *parallelLoop) run(ctx *Context, chunks []*chunk) {
	if l.runChunk == nil {
		l.runChunk = l.visit
	}
	l.loops++
	if l.loops > len(l.costs) {
		l.costs = append(l.costs, workers.Estimate{})
	}
	if len(chunks) == 0 {
		return
	}
	w := ctx.world
	cost := &l.costs[l.loops-1]
	workers := w.workersFor(cost.Get() / 2)

	// A flag that is set already is being read by other systems, and must not even be set again.
	if !w.shared {
		w.shared = true
		defer func() { w.shared = false }()
	}
	if !w.concurrent {
		w.loopsBegun++
		w.loneLoop = w.loopsBegun
		defer func() { w.loneLoop = 0 }()
	}
	if !w.concurrent && workers > 1 {
		w.concurrent = true
		defer func() { w.concurrent = false }()
	}
	ctx.commands.locked = true
	defer func() { ctx.commands.locked = false }()

	l.pool.Run(workers, len(chunks), l.runChunk)
	// The loop's own time would count the waking of workers, and so keep justifying it.
	var work time.Duration
	for _, c := range chunks {
		work += c.took
	}
	cost.Record(work)
}

func (l *parallelLoop) visit(i int) {
	c := l.chunks[l.first+i]
	c.failure = &l.exited
	defer catch(c.context.system, &c.failure)
	if guard := c.context.world.guard; guard != nil {
		guard.chunk = c.rows
		defer func() { guard.chunk = Table{} }()
	}
	start := workers.Now()
	l.each(&c.context, c.rows)
	c.took = workers.Now() - start
	c.failure = nil
}

func (l *parallelLoop) reset() {
	for _, c := range l.chunks[:l.used] {
		c.failure = nil
		c.context.commands.reset()
	}
	l.used = 0
	l.loops = 0
	l.each = nil
}
