package facade

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade/internal/scripts"
	"github.com/facet/facet/internal/sys/workers"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/rows"
)

// parallelRun calls one lane of parallel scripts on several workers.
//
// A script that works in world space reads its ancestors' poses. So the lane runs in waves: first the scripts that have
// no ancestor in the lane, then those that have one, and so on. Nearly always there is only the first wave.
type parallelRun struct {
	running bool
	inUse   bool // The scene has had a parallel script.
	mayNest bool // An object with one has had an ancestor with one.
	scene   *Scene
	lane    scripts.Lane
	tables  *ecs.Query
	pool    workers.Pool
	runJob  func(int)

	// These describe the wave that is running. In the first, the jobs share out slots, and in later ones, wave.
	wave          []waitingSlot
	size, jobSize int
	cursors       []jobCursor
	work          atomic.Int64 // It is the nanoseconds that the jobs have taken.

	checked *GameObject // With access checks, its script is the one that is running.

	collecting sync.Mutex
	waiting    []waitingSlot
	postponed  []postponed
}

// jobCursor is the slot that a job is calling. It is written for each script, and so has a pair of cache lines to itself.
type jobCursor struct {
	slot int
	_    [120]byte
}

// waitingSlot is a script that must wait for those of so many ancestors.
type waitingSlot struct{ slot, ancestors int }

// postponed is a call of Later, or else a panic.
type postponed struct {
	script  *script
	call    func()
	failure *HookPanic
}

// jobsPerWorker is enough for the workers to finish together, even if some scripts take longer than others.
const jobsPerWorker = 16

func (r *parallelRun) install(s *Scene) {
	r.scene = s
	r.tables = s.world.Query(ecs.IncludeInactive())
	r.runJob = r.job
	treeOf(s).OnReparent(r.noteReparented)
}

// runParallel is not a method of Scene, for the reason given at sceneInternals.
func runParallel(s *Scene, lane scripts.Lane) {
	r := &s.parallel
	r.lane = lane
	defer r.finish()
	r.runWaves()
}

func (r *parallelRun) runWaves() {
	world := rows.Open(r.scene.world)
	workerCount := world.Share(r.lane.Cost().Get() / 2)
	defer world.EndShare()
	if workerCount > 1 {
		r.scene.objects.stamps.TouchAll() // After this, touching an object writes nothing that workers share.
		r.holdMarks()
		defer r.releaseMarks()
	}
	r.running = true
	defer func() { r.running = false }()
	if world.ChecksAccess() {
		r.runChecked(world)
		return
	}

	r.work.Store(0)
	r.wave = nil
	r.spread(workerCount, r.lane.Len())
	slices.SortFunc(r.waiting, compareWaiting)
	for rest := r.waiting; len(rest) > 0; rest = rest[len(r.wave):] {
		size := 1
		for size < len(rest) && rest[size].ancestors == rest[0].ancestors {
			size++
		}
		r.wave = rest[:size]
		r.spread(workerCount, size)
	}
	r.waiting = r.waiting[:0]
	// The lane's own time would count the waking of workers, and so keep justifying it.
	r.lane.Cost().Record(time.Duration(r.work.Load()))
}

func compareWaiting(a, b waitingSlot) int {
	return cmp.Or(cmp.Compare(a.ancestors, b.ancestors), cmp.Compare(a.slot, b.slot))
}

// holdMarks also makes the poseTables that workers may need.
func (r *parallelRun) holdMarks() {
	for table := range r.tables.Tables() {
		r.scene.posesOf(uint32(table.Index())).holdMarks(table.Len())
	}
}

func (r *parallelRun) releaseMarks() {
	for _, poses := range r.scene.poses {
		if poses != nil {
			poses.releaseMarks()
		}
	}
}

// mayCache reports whether a call may store what it has looked up in an object, which no other worker can then be reading.
// That is so for one with a script in the lane, unless it may be an ancestor of another. The access checks need every call to take the long path.
func (r *parallelRun) mayCache(o *GameObject) bool {
	return !r.running || r.checked == nil && !r.mayNest && r.isBusy(uint64(o.entity))
}

// prepare opens the short path for a script that mayCache would not let do so itself.
func (r *parallelRun) prepare(s *script) {
	t := s.object.ownTransform()
	s.base.transform = t
	if t.table == nil {
		t.findRow()
	}
}

func (r *parallelRun) spread(workerCount, size int) {
	r.size = size
	r.jobSize = size
	if workerCount > 1 {
		r.jobSize = max(size/(workerCount*jobsPerWorker), 1)
	}
	jobs := (size + r.jobSize - 1) / r.jobSize
	r.cursors = grow.ToLen(r.cursors, jobs)
	r.pool.Run(workerCount, jobs, r.runJob)
}

func (r *parallelRun) job(i int) {
	start := workers.Now()
	from := i * r.jobSize
	to := min(from+r.jobSize, r.size)
	current := &r.cursors[i].slot
	switch {
	case !r.mayNest:
		r.call(from, to, current)
	case r.wave == nil:
		r.callFirstWave(from, to, current)
	default:
		for _, waiting := range r.wave[from:to] {
			r.call(waiting.slot, waiting.slot+1, current)
		}
	}
	r.work.Add(int64(workers.Now() - start))
}

// callFirstWave calls the scripts of some slots, but for those that must wait for a later wave.
func (r *parallelRun) callFirstWave(from, to int, current *int) {
	for slot := from; slot < to; slot++ {
		if entry := r.lane.Entry(slot); entry.Active() {
			r.prepare(scriptOf(entry))
		}
		if ancestors := r.busyAncestors(slot); ancestors > 0 {
			r.call(from, slot, current)
			from = slot + 1
			r.collecting.Lock()
			r.waiting = append(r.waiting, waitingSlot{slot, ancestors})
			r.collecting.Unlock()
		}
	}
	r.call(from, to, current)
}

// busyAncestors returns how many of a script's ancestors have a script in the lane.
func (r *parallelRun) busyAncestors(slot int) (ancestors int) {
	if !r.lane.Entry(slot).Active() {
		return 0
	}
	s := scriptOf(r.lane.Entry(slot))
	tree := treeOf(r.scene)
	for e := tree.Parent(s.object.entity); e != 0; e = tree.Parent(e) {
		if r.isBusy(uint64(e)) {
			ancestors++
		}
	}
	return ancestors
}

// isBusy reports whether an entity has a script in the lane.
func (r *parallelRun) isBusy(entity uint64) bool {
	o := r.scene.objects.of(ecs.Entity(entity))
	return o != nil && slices.ContainsFunc(o.scripts, func(s *script) bool { return r.lane.Has(&s.Entry) })
}

// call calls the scripts of some slots, whichever of them panic.
func (r *parallelRun) call(from, to int, current *int) {
	for next := from; next < to; {
		next = r.callUntilPanic(next, to, current)
	}
}

func (r *parallelRun) callUntilPanic(from, to int, current *int) (next int) {
	defer func() {
		if recovered := recover(); recovered != nil {
			s := scriptOf(r.lane.Entry(*current))
			r.postpone(postponed{script: s, failure: hookPanic(recovered, s.object, s.typeName(), r.lane.Hook())})
			next = *current + 1
		}
	}()
	r.lane.Run(from, to, current)
	return to
}

func (r *parallelRun) postpone(p postponed) {
	r.collecting.Lock()
	r.postponed = append(r.postponed, p)
	r.collecting.Unlock()
}

// finish makes the calls of Later and passes the panics on, in an order that does not depend on the workers.
func (r *parallelRun) finish() {
	slices.SortStableFunc(r.postponed, func(a, b postponed) int { return cmp.Compare(a.script.Serial, b.script.Serial) })
	var life lifecycle
	for _, p := range r.postponed {
		if p.failure != nil {
			life.keep(p.failure, r.scene)
		} else {
			callHook(&life, p.script, "Later", func(any) { p.call() })
		}
	}
	clear(r.postponed)
	r.postponed = r.postponed[:0]
	r.lane = nil
	life.raise()
}
