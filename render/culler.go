package render

import (
	"time"

	"github.com/facet/facet/internal/sys/workers"
	"github.com/facet/facet/internal/values/grow"
)

const (
	visitsPerJob = 64
	wordsPerJob  = 32 // of a block's stale places

	// These are about how long each stage takes for one of its things.
	searchTime = time.Microsecond
	visitTime  = 50 * time.Nanosecond
	copyTime   = 5 * time.Nanosecond
)

// culler brings a frame's visible sets up to date: those of the views, and of the shadow maps. It takes them all through
// the same stages, and cuts the long stages into jobs. So the workers share one large view as well as many small ones.
type culler struct {
	sets []queuedSet

	team    lazyTeam
	vector  bool
	scratch []cullScratch // It goes by worker.
	parts   []partUpdate
	spans   []partSpan

	// These are the stages, in their order. They are kept because making them allocates.
	search, test, arrange, copy, publish func(job, worker int)
}

type queuedSet struct {
	set    *visibleSet
	params cullParams
	parts  []partUpdate // These are the ones that may have changed.
}

// partSpan is one job of a long stage.
type partSpan struct {
	update   *partUpdate
	from, to int
}

// add queues a set, whose blocks are ready after run.
func (c *culler) add(set *visibleSet, params cullParams) {
	c.sets = append(c.sets, queuedSet{set: set, params: params})
}

// run culls the queued sets, and empties the queue.
func (c *culler) run(x *extractor) {
	if c.team.Team == nil {
		c.init(x.world.Workers())
	}
	defer c.finish()
	c.vector = x.tree.UsesVectorKernels()
	c.listParts(&x.caches)
	for i := range c.scratch {
		c.scratch[i].reserve(&x.caches)
	}

	c.team.run(len(c.parts), time.Duration(len(c.parts))*searchTime, c.search)
	visits := c.listSpans(visitsPerJob, func(u *partUpdate) int { return len(u.visits) })
	c.team.run(len(c.spans), time.Duration(visits)*visitTime, c.test)
	c.team.run(len(c.parts), time.Duration(visits)*visitTime, c.arrange)

	c.listSpans(wordsPerJob, (*partUpdate).staleWords)
	copies := 0
	translucent := 0
	for i := range c.parts {
		copies += c.parts[i].copies
		translucent += c.parts[i].translucentCount
	}
	c.team.run(len(c.spans), time.Duration(copies)*copyTime, c.copy)
	c.team.run(len(c.sets), time.Duration(translucent)*visitTime, c.publish)
}

func (c *culler) init(workerCount int) {
	c.team.Team = workers.NewTeam(workerCount)
	c.scratch = grow.ToLen(c.scratch, workerCount)
	c.search = func(job, _ int) { c.parts[job].findVisits(c.vector) }
	c.test = func(job, _ int) {
		span := &c.spans[job]
		span.update.testVisits(span.from, span.to, c.vector)
	}
	c.arrange = func(job, worker int) { c.parts[job].takeVisits(&c.scratch[worker]) }
	c.copy = func(job, _ int) {
		span := &c.spans[job]
		span.update.copyInstances(span.from, span.to)
	}
	c.publish = func(job, _ int) { c.sets[job].set.publish(c.sets[job].parts) }
}

// listParts lists the parts of the queued sets whose cache or parameters have changed.
func (c *culler) listParts(caches *[cacheCount]instanceCache) {
	for i := range caches {
		caches[i].regions.views = 0
	}
	c.parts = resized(c.parts, cacheCount*len(c.sets))[:0] // The sets point into it, so it must not move.
	for i := range c.sets {
		queued := &c.sets[i]
		first := len(c.parts)
		c.parts = queued.set.appendUpdates(c.parts, caches, &queued.params)
		queued.parts = c.parts[first:]
	}
}

// listSpans cuts some length of each part into jobs, and returns the sum of those lengths.
func (c *culler) listSpans(perJob int, lengthOf func(*partUpdate) int) (total int) {
	c.spans = c.spans[:0]
	for i := range c.parts {
		length := lengthOf(&c.parts[i])
		for from := 0; from < length; from += perJob {
			c.spans = append(c.spans, partSpan{update: &c.parts[i], from: from, to: min(from+perJob, length)})
		}
		total += length
	}
	return total
}

// finish lets go of the sets, so that those of cameras and lights that have gone can be freed.
func (c *culler) finish() {
	c.team.stop()
	clear(c.sets)
	c.sets = c.sets[:0]
	clear(c.parts)
}
