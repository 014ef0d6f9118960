package render

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/grow"
)

const (
	// jobTime is about how long a job of as many entities as its kind allows takes.
	jobTime = 20 * time.Microsecond
	// Each worker beyond the first adds jobsPerHelper to a round. More would even out the work, but their results
	// should still be in the processor's cache when they are stored.
	jobsPerHelper = 6
)

// extractionQueue extracts entities on all workers, each job into a Drawing of its own, and puts those into one cache.
type extractionQueue struct {
	extractor *extractor
	cache     *instanceCache

	jobs     []extractionJob
	cost     time.Duration
	round    []extractionJob // These are the jobs in hand, one for each of the first drawings.
	drawings []jobDrawing

	extract, store func(job, worker int) // They are kept because making them allocates.
}

// extractionJob is some rows of a table from one on, or else a list of entities.
type extractionJob struct {
	kind     *drawableKind
	table    ecs.Table
	from     int
	entities []ecs.Entity
}

type jobDrawing struct {
	Drawing
	rows    entityRows
	failure string // It describes the extractor's panic, if there was one.
}

func (q *extractionQueue) init(x *extractor, cache *instanceCache) {
	q.extractor = x
	q.cache = cache
	q.extract = q.extractJob
	q.store = q.storeJob
}

func (q *extractionQueue) addTable(kind *drawableKind, table ecs.Table) {
	for from := 0; from < table.Len(); from += kind.rowsPerJob {
		q.jobs = append(q.jobs, extractionJob{kind: kind, table: table, from: from})
	}
	q.addCost(kind, table.Len())
}

func (q *extractionQueue) addEntities(kind *drawableKind, entities []ecs.Entity) {
	for chunk := range slices.Chunk(entities, kind.rowsPerJob) {
		q.jobs = append(q.jobs, extractionJob{kind: kind, entities: chunk})
	}
	q.addCost(kind, len(entities))
}

func (q *extractionQueue) addCost(kind *drawableKind, entities int) {
	q.cost += jobTime * time.Duration(entities) / time.Duration(kind.rowsPerJob)
}

// run does the queued jobs, and empties the queue.
func (q *extractionQueue) run() {
	defer q.reset()
	team := &q.extractor.team
	for round := range slices.Chunk(q.jobs, 1+jobsPerHelper*(team.Workers()-1)) {
		q.round = round
		q.drawings = grow.ToLen(q.drawings, len(round))
		team.run(len(round), q.cost, q.extract)
		for i := range round {
			if failure := q.drawings[i].failure; failure != "" {
				panic(failure)
			}
		}
		for i := range round {
			q.cache.allot(round[i].kind, &q.drawings[i].Drawing)
		}
		team.Run(len(round), q.store)
	}
}

func (q *extractionQueue) reset() {
	for i := range q.drawings[:min(len(q.drawings), len(q.jobs))] {
		q.drawings[i].reset()
	}
	clear(q.jobs)
	q.jobs = q.jobs[:0]
	q.cost = 0
}

func (d *jobDrawing) reset() {
	d.Drawing.reset()
	d.rows = entityRows{}
	d.failure = ""
}

func (q *extractionQueue) extractJob(number, _ int) {
	x := q.extractor
	job := &q.round[number]
	d := &q.drawings[number]
	defer d.catch()
	d.reset()
	d.tree = x.tree
	d.interpolator = x.interpolator
	d.outlined = &x.outlined
	d.looks = &q.cache.looks
	d.cachePoses = &q.cache.poses
	d.vector = x.tree.UsesVectorKernels()
	d.traits = job.kind.traits

	if job.entities == nil {
		x.columns.inTable(&d.rows, job.table)
		job.kind.extractRows(&d.Drawing, &d.rows, job.table, job.from)
		return
	}
	for i := range job.entities {
		x.columns.ofEntity(&d.rows, &job.entities[i])
		job.kind.extractEntity(&d.Drawing, &d.rows)
	}
}

// catch is deferred, to keep a panic until the other workers are done.
func (d *jobDrawing) catch() {
	if recovered := recover(); recovered != nil {
		d.failure = fmt.Sprintf("render: an extractor panicked for %v: %v\n\n%s", d.entity, recovered, debug.Stack())
	}
}

func (q *extractionQueue) storeJob(number, _ int) { q.cache.store(&q.drawings[number].Drawing) }
