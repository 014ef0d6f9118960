package render

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/sys/workers"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/animation"
)

const (
	// modelsPerJob is how many models a worker poses at a time.
	modelsPerJob = 16
	// leastSharedModels is the fewest animated models that repay waking other workers.
	leastSharedModels = 64
)

// modelQueue poses animated models on all workers, ahead of the extraction, which then takes them in the same order.
// So the cache is the same at any number of workers.
type modelQueue struct {
	skeletons animation.Skeletons
	models    []queuedModel
	next      int
	jobs      []posingJob
	pool      workers.Pool
	runJob    func(int) // It is kept because making it allocates.
}

type queuedModel struct {
	entity     ecs.Entity
	renderer   *ModelRenderer
	animator   *animation.Animator
	start, end posedMark // its part of the job's results
}

type posingJob struct {
	modelPoser
	poses Poses
}

// posedMark is the lengths of a job's results at some moment.
type posedMark struct{ parts, joints, morphs int }

func (j *posingJob) mark() posedMark {
	return posedMark{parts: len(j.parts), joints: len(j.poses.Joints), morphs: len(j.poses.Morphs)}
}

// add queues an entity's model. The renderer may be nil.
func (q *modelQueue) add(e ecs.Entity, renderer *ModelRenderer, animator *animation.Animator) {
	if renderer == nil {
		renderer = &defaultModelRenderer
	}
	q.models = append(q.models, queuedModel{entity: e, renderer: renderer, animator: animator})
}

// poseAll poses the queued models, or forgets them if they are too few to share.
func (q *modelQueue) poseAll(workerCount int) {
	if len(q.models) < leastSharedModels {
		q.reset()
		return
	}
	if q.runJob == nil {
		q.runJob = q.poseJob
	}
	count := workers.Jobs(len(q.models), modelsPerJob)
	q.jobs = grow.ToLen(q.jobs, count)
	q.jobs = slices.Delete(q.jobs, count, len(q.jobs))
	q.pool.Run(workerCount, count, q.runJob)
}

func (q *modelQueue) poseJob(number int) {
	job := &q.jobs[number]
	job.parts = job.parts[:0]
	job.poses = Poses{Joints: job.poses.Joints[:0], Morphs: job.poses.Morphs[:0]}
	from, to := workers.Span(number, len(q.models), modelsPerJob)
	for i := from; i < to; i++ {
		m := &q.models[i]
		m.start = job.mark()
		job.appendParts(&job.poses, &q.skeletons, m.entity, m.renderer, m.animator)
		m.end = job.mark()
	}
}

// take returns the index of an entity's model if it is the next in the queue, and otherwise -1.
func (q *modelQueue) take(e ecs.Entity) int {
	if q.next == len(q.models) || q.models[q.next].entity != e {
		return -1
	}
	q.next++
	return q.next - 1
}

// copyOut appends the joints and morphs of a posed model to a cache's, and returns its parts, which then refer to those.
func (q *modelQueue) copyOut(index int, poses *Poses) []posedPart {
	m := &q.models[index]
	job := &q.jobs[index/modelsPerJob]
	parts := job.parts[m.start.parts:m.end.parts]
	for i := range parts {
		parts[i].firstMorph += int32(len(poses.Morphs) - m.start.morphs)
		if parts[i].look.Skinned {
			parts[i].firstJoint += int32(len(poses.Joints) - m.start.joints)
		}
	}
	poses.Joints = append(poses.Joints, job.poses.Joints[m.start.joints:m.end.joints]...)
	poses.Morphs = append(poses.Morphs, job.poses.Morphs[m.start.morphs:m.end.morphs]...)
	return parts
}

// reset empties the queue, and lets go of the tables' rows and of the assets.
func (q *modelQueue) reset() {
	for i := range q.jobs {
		q.jobs[i].forgetAssets()
	}
	clear(q.models)
	q.models = q.models[:0]
	q.next = 0
}
