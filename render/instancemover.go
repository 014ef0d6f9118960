package render

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/transform"
)

const (
	movesPerJob = 2048
	moveTime    = 6 * time.Nanosecond
)

// instanceMover gives rigid items that have moved their new boxes, which is several times quicker than extracting them again.
// It does not copy their matrices. A frame in which all move is bound by memory, so those go straight from the tables to the blocks.
type instanceMover struct {
	cache  *instanceCache
	placer culling.Placer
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
	// fallingPairs counts those of a sample of neighbouring rows whose items are in falling order. There is a pair for each kernel call.
	fallingPairs int
	escaped      []int32 // These have left their regions' boxes.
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

func (m *instanceMover) hasJobsFor(cache *instanceCache) bool { return cache == m.cache && m.count > 0 }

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
	*job = moveJob{kind: kind, entities: entities, matrices: matrices, rows: rows, moved: job.moved, escaped: job.escaped, unfit: job.unfit}
	m.count += len(rows)
}

// run moves the items, tells the regions of them, and adds the unfit entities to those that have changed.
func (m *instanceMover) run(team *lazyTeam, vector bool) {
	m.vector = vector
	cache := m.cache
	regions := &cache.regions
	cache.anyMoved = true
	cache.movedTo = grow.ToLen(cache.movedTo, cap(cache.items))
	m.placer = culling.Placer{
		Shapes:   cache.looks.shapes,
		Fences:   regions.bounds,
		Boxes:    cache.boxes,
		Matrices: cache.movedTo,
		ShapeOf:  cache.lookOf,
		Slots:    regions.slots,
	}
	moved := 0
	for _, jobs := range [...][]moveJob{m.tableJobs, m.interpolatedJobs} {
		m.running = jobs
		team.run(len(jobs), time.Duration(m.count)*moveTime, m.move)
		for i := range jobs {
			job := &jobs[i]
			job.kind.changed = append(job.kind.changed, job.unfit...)
			moved += len(job.moved)
			for _, item := range job.escaped {
				regions.noteEscaped(item)
			}
		}
	}

	if regions.areMost(moved) {
		regions.noteAllMoved()
		cache.isScrambled = m.foundScrambled()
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

// foundScrambled reports whether the items have lost the order of their rows, as they do when many entities come and go.
// Then each move misses the processor's cache, and a refill soon repays itself.
func (m *instanceMover) foundScrambled() bool {
	const (
		fallingShare = 8
		slack        = 32 // So small a scene stays in the cache anyway.
	)
	var falling, pairs int
	for i := range m.tableJobs {
		falling += m.tableJobs[i].fallingPairs
		pairs += len(m.tableJobs[i].rows) / culling.LaneCount
	}
	return falling > pairs/fallingShare+slack
}

func (m *instanceMover) runJob(number, _ int) {
	job := &m.running[number]
	cache := m.cache
	job.moved = resized(job.moved, len(job.rows))[:0]
	job.escaped = resized(job.escaped, len(job.rows))[:0]
	for rows := range slices.Chunk(job.rows, culling.LaneCount) {
		items := job.findItems(rows, cache.movedTo)
		if len(items) > 1 && items[0] > items[1] {
			job.fallingPairs++
		}
		flipped, escaped := m.placer.PlaceAll(m.vector, items)
		for lane := range (flipped | escaped).All() {
			item := items[lane]
			finite := cache.boxes[item].Within(&culling.Everywhere)
			if !finite {
				// If the entity now draws nothing, the box stays as a hole, which is sorted with the rest.
				cache.boxes[item] = culling.Box{}
			}
			if flipped>>lane&1 != 0 || !finite {
				job.unfit = append(job.unfit, cache.entities[item])
			} else {
				job.escaped = append(job.escaped, item)
			}
		}
	}
}

// findItems adds the items of some rows to those that have moved, notes where their matrices are, and returns them.
func (job *moveJob) findItems(rows []int32, movedTo []*mgl32.Mat3x4) []int32 {
	spans := job.kind.itemSpans
	entities := job.entities
	matrices := job.matrices[:len(entities)]
	items := job.moved[len(job.moved):][:len(rows)]
	count := 0
	for _, row := range rows {
		if index := uint(entities[row].Index()); index < uint(len(spans)) && spans[index].count != 0 {
			item := spans[index].first
			movedTo[item] = (*mgl32.Mat3x4)(&matrices[row])
			items[count] = item
			count++
		}
	}
	job.moved = job.moved[:len(job.moved)+count]
	return items[:count]
}

// reset drops the last frame's jobs. Rows may have moved since, so nothing must point into the tables any more.
func (m *instanceMover) reset() {
	if m.count == 0 {
		return
	}
	allMoved := m.cache.regions.allMoved
	if allMoved {
		clear(m.cache.movedTo)
	}
	for _, jobs := range [...]*[]moveJob{&m.tableJobs, &m.interpolatedJobs} {
		for i := range *jobs {
			job := &(*jobs)[i]
			for j := 0; !allMoved && j < len(job.moved); j++ {
				m.cache.movedTo[job.moved[j]] = nil
			}
			*job = moveJob{moved: job.moved[:0], escaped: job.escaped[:0], unfit: job.unfit[:0]}
		}
		*jobs = (*jobs)[:0]
	}
	m.rows = m.rows[:0]
	m.count = 0
	m.placer = culling.Placer{}
}

// shrink frees the memory that reset keeps.
func (m *instanceMover) shrink() { *m = instanceMover{cache: m.cache, move: m.move} }
