package render

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/systems/transform"
)

const (
	movesPerJob = 2048
	moveTime    = 6 * time.Nanosecond
)

// instanceMover gives rigid items their entities' new matrices, which is several times quicker than extracting them again.
type instanceMover struct {
	cache  *instanceCache
	vector bool

	// The interpolated jobs run after the others, as both may have the same entity.
	tableJobs, interpolatedJobs []moveJob
	running                     []moveJob
	rows                        []int32 // It is the memory of the jobs' rows.
	count                       int

	move func(job, worker int) // It is kept because making it allocates.
}

type moveJob struct {
	kind     *drawableKind
	entities []ecs.Entity
	matrices []transform.WorldMatrix
	rows     []int32 // They are indices into both.

	moved []int32
	// unfit are the entities that must be extracted after all, as they are or were not finite, or have turned inside out.
	unfit []ecs.Entity
}

// allRows is the rows of a job that takes them all. It is only read.
var allRows = func() (rows [movesPerJob]int32) {
	for i := range rows {
		rows[i] = int32(i)
	}
	return rows
}()

func (m *instanceMover) init(cache *instanceCache) {
	m.cache = cache
	m.move = m.runJob
}

func (m *instanceMover) hasJobs() bool { return m.count > 0 }

func (m *instanceMover) addRows(kind *drawableKind, entities []ecs.Entity, matrices []transform.WorldMatrix, rows ecs.RowSet) {
	if rows.Len() == len(entities) {
		m.addAll(&m.tableJobs, kind, entities, matrices)
		return
	}
	first := len(m.rows)
	for row := range rows.All() {
		m.rows = append(m.rows, int32(row))
	}
	for chunk := range slices.Chunk(m.rows[first:], movesPerJob) {
		m.addJob(&m.tableJobs, kind, entities, matrices, chunk)
	}
}

func (m *instanceMover) addInterpolated(kind *drawableKind, interpolator *poseInterpolator) {
	m.addAll(&m.interpolatedJobs, kind, interpolator.entities, interpolator.matrices)
}

func (m *instanceMover) addAll(jobs *[]moveJob, kind *drawableKind, entities []ecs.Entity, matrices []transform.WorldMatrix) {
	for from := 0; from < len(entities); from += movesPerJob {
		m.addJob(jobs, kind, entities[from:], matrices[from:], allRows[:min(movesPerJob, len(entities)-from)])
	}
}

// addJob keeps the memory of the job that was last in that place.
func (m *instanceMover) addJob(jobs *[]moveJob, kind *drawableKind, entities []ecs.Entity, matrices []transform.WorldMatrix, rows []int32) {
	*jobs = growByOne(*jobs)
	job := &(*jobs)[len(*jobs)-1]
	*job = moveJob{kind: kind, entities: entities, matrices: matrices, rows: rows, moved: job.moved, unfit: job.unfit[:0]}
	m.count += len(rows)
}

// run moves the items, tells the regions of them, and adds the unfit entities to those that have changed.
func (m *instanceMover) run(team *lazyTeam, vector bool) {
	m.vector = vector
	regions := &m.cache.regions
	moved := 0
	for _, jobs := range [...][]moveJob{m.tableJobs, m.interpolatedJobs} {
		m.running = jobs
		team.run(len(jobs), time.Duration(m.count)*moveTime, m.move)
		for i := range jobs {
			job := &jobs[i]
			job.kind.changed = append(job.kind.changed, job.unfit...)
			moved += len(job.moved)
		}
	}

	if regions.areMost(moved) {
		regions.noteAllMoved()
		return
	}
	for _, jobs := range [...][]moveJob{m.tableJobs, m.interpolatedJobs} {
		for i := range jobs {
			for _, item := range jobs[i].moved {
				regions.noteMoved(item)
			}
		}
	}
}

func (m *instanceMover) runJob(number, _ int) {
	job := &m.running[number]
	cache := m.cache
	moved := resized(job.moved, len(job.rows))
	done := 0
	var placements [culling.LaneCount]culling.Placement
	for rows := range slices.Chunk(job.rows, culling.LaneCount) {
		lanes := m.listPlacements(&placements, moved[done:], job, rows)
		flipped, notFinite := culling.Place(m.vector, placements[:lanes])
		for lane := range (flipped | notFinite).All() {
			job.unfit = append(job.unfit, cache.entities[moved[done+lane]])
		}
		done += lanes
	}
	job.moved = moved[:done]
}

// listPlacements fills in a placement and an item for each of some rows that has a drawn item, and returns how many those are.
func (m *instanceMover) listPlacements(placements *[culling.LaneCount]culling.Placement, items []int32, job *moveJob, rows []int32) (lanes int) {
	cache := m.cache
	for _, row := range rows {
		span := job.kind.itemsOf(job.entities[row])
		if span.count == 0 {
			continue
		}
		look := cache.items[span.first].look
		if look == noLook {
			job.unfit = append(job.unfit, job.entities[row])
			continue
		}
		p := &placements[lanes]
		p.Shape = &cache.looks.entries[look].shape
		p.Matrix = (*mgl32.Mat3x4)(&job.matrices[row])
		p.MatrixCopy = &cache.instances[span.first].Matrix
		p.Box = &cache.boxes[span.first]
		items[lanes] = span.first
		lanes++
	}
	return lanes
}

// reset drops the jobs, and lets go of the tables.
func (m *instanceMover) reset() {
	for _, jobs := range [...]*[]moveJob{&m.tableJobs, &m.interpolatedJobs} {
		for i := range *jobs {
			job := &(*jobs)[i]
			*job = moveJob{moved: job.moved, unfit: job.unfit}
		}
		*jobs = (*jobs)[:0]
	}
	m.rows = m.rows[:0]
	m.count = 0
}

// shrink frees the memory that reset keeps.
func (m *instanceMover) shrink() { *m = instanceMover{cache: m.cache, move: m.move} }
