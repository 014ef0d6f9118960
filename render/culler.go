package render

// culler brings a frame's visible sets up to date: those of the views, and of the shadow maps.
type culler struct {
	jobs    []cullJob
	scratch cullScratch
}

type cullJob struct {
	set    *visibleSet
	params cullParams
}

// add queues a set, whose blocks are ready after run.
func (c *culler) add(set *visibleSet, params cullParams) {
	c.jobs = append(c.jobs, cullJob{set, params})
}

// run culls the queued sets, and empties the queue.
func (c *culler) run(x *extractor) {
	for _, job := range c.jobs {
		job.set.update(&c.scratch, &x.caches, job.params)
	}
	clear(c.jobs)
	c.jobs = c.jobs[:0]
}
