package render

import (
	"cmp"
	"slices"
	"time"

	"github.com/facet/facet/internal/sys/workers"
	"github.com/facet/facet/internal/values/grow"
)

const (
	visitsPerJob = 64
	wordsPerJob  = 8 // of a placeSet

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
	update    *partUpdate
	from, to  int
	firstItem int32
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
	visits := c.listTests()
	c.team.run(len(c.spans), time.Duration(visits)*visitTime, c.test)
	c.team.run(len(c.parts), time.Duration(visits)*visitTime, c.arrange)

	copies := c.listCopies()
	c.team.run(len(c.spans), time.Duration(copies)*copyTime, c.copy)

	translucent := 0
	for i := range c.parts {
		translucent += c.parts[i].translucentCount
	}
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
		span.update.copyInstances(span.from, span.to, c.vector)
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

// listTests cuts the visits into jobs, and returns how many visits there are.
func (c *culler) listTests() (visits int) {
	c.spans = c.spans[:0]
	for i := range c.parts {
		u := &c.parts[i]
		for from := 0; from < len(u.visits); from += visitsPerJob {
			c.addSpan(partSpan{update: u, from: from, to: min(from+visitsPerJob, len(u.visits))})
		}
		visits += len(u.visits)
	}
	return visits
}

// listCopies cuts the blocks into jobs, and returns about how many instances those must copy.
func (c *culler) listCopies() (copies int) {
	c.spans = c.spans[:0]
	for i := range c.parts {
		u := &c.parts[i]
		for from := 0; u.copies > 0 && from < len(u.stale); from += wordsPerJob {
			if to := min(from+wordsPerJob, len(u.stale)); u.mustCopy(from, to) {
				c.addSpan(partSpan{update: u, from: from, to: to, firstItem: u.itemAt[from*placesPerWord]})
			}
		}
		copies += u.copies
	}
	// Each batch has its items mostly in rising order. Taking turns, the batches and the views read each matrix from memory only once.
	slices.SortFunc(c.spans, func(a, b partSpan) int { return cmp.Compare(a.firstItem, b.firstItem) })
	return copies
}

func (c *culler) addSpan(span partSpan) {
	c.spans = roomy(c.spans, len(c.spans)+1)
	c.spans[len(c.spans)-1] = span
}

// finish lets go of the sets, so that those of cameras and lights that have gone can be freed.
func (c *culler) finish() {
	c.team.stop()
	clear(c.sets)
	c.sets = c.sets[:0]
	clear(c.parts)
}
