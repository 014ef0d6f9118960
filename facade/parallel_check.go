package facade

import (
	"fmt"
	"hash/maphash"
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/rows"
)

// runChecked calls a lane's scripts one at a time, for systems.WithAccessChecks. The world watches each one's
// use of the tables. Writes to other scripts and to resources are found by their effect.
func (r *parallelRun) runChecked(world rows.World) {
	var order []waitingSlot
	for slot := range r.lane.Len() {
		if r.lane.Entry(slot).Active() {
			order = append(order, waitingSlot{slot, r.busyAncestors(slot)})
		}
	}
	slices.SortFunc(order, compareWaiting)

	// With no short path, every use of a Transform comes past the world's checks.
	fields := fieldSums{seed: maphash.MakeSeed(), sums: map[*script]uint64{}}
	for _, o := range r.scene.objects.byAge {
		if o.transform != nil {
			o.transform.forgetRow()
		}
		fields.take(o)
	}
	resources := world.HashResources()

	var current int
	for _, next := range order {
		o := scriptOf(r.lane.Entry(next.slot)).object
		r.checkFields(&fields, o)
		r.checked = o
		world.Confine(uint64(o.entity), func(e uint64) bool { return r.isBusy(e) && !r.scene.isWithin(o.entity, ecs.Entity(e)) })
		r.call(next.slot, next.slot+1, &current)
		fields.take(o)
	}
	r.checked = nil

	for _, o := range r.scene.objects.byAge {
		r.checkFields(&fields, o)
	}
	if world.HashResources() != resources && len(order) > 0 {
		r.accuse(scriptOf(r.lane.Entry(order[0].slot)), "it or another parallel script has changed a resource, such as the scene's Random")
	}
}

// checkFields finds a change to an object's scripts that its own script cannot have made.
func (r *parallelRun) checkFields(fields *fieldSums, o *GameObject) {
	for _, s := range o.scripts {
		if fields.sums[s] != fields.sum(s) {
			r.accuse(s, "its fields were written by a parallel script of another object")
		}
	}
}

func (r *parallelRun) accuse(s *script, what string) {
	problem := fmt.Sprintf("facade: %s; hand that to Later, or embed MonoBehaviour instead", what)
	r.postpone(postponed{script: s, failure: hookPanic(problem, s.object, s.typeName(), r.lane.Hook())})
}

// fieldSums has a hash of each script's own bytes. What those point to is left to the race detector.
type fieldSums struct {
	seed maphash.Seed
	sums map[*script]uint64
}

func (f *fieldSums) take(o *GameObject) {
	for _, s := range o.scripts {
		f.sums[s] = f.sum(s)
	}
}

func (f *fieldSums) sum(s *script) uint64 {
	value := reflect.ValueOf(s.value)
	return maphash.Bytes(f.seed, unsafe.Slice((*byte)(value.UnsafePointer()), value.Type().Elem().Size()))
}

// mustBeOwn stops a parallel script from changing an object that is not its own. Only the access checks know
// whose script is running. Without them it can tell just that the object has no script in the lane.
func (o *GameObject) mustBeOwn(call string) {
	r := &o.scene.parallel
	if r.running && (r.checked != nil && r.checked != o || !r.isBusy(uint64(o.entity))) {
		o.scene.mustBeSerial(fmt.Sprintf("%s of another object", call))
	}
}
