package facade

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/paged"
)

// objectIndex holds a scene's GameObjects.
type objectIndex struct {
	byEntity []*GameObject // They go by entity index.
	byAge    []*GameObject // It has a tombstone for some that are gone.
	gone     int
	stamps   paged.Stamps // They go by age, and tell snapshots which objects to look at.
}

// touch notes a change to an object's row, or to what a savedObject holds of it.
func (o *GameObject) touch() {
	if !o.gone() {
		o.scene.objects.stamps.Touch(int(o.age))
	}
}

// of returns the object of an entity that still has its row, or nil.
func (x *objectIndex) of(e ecs.Entity) *GameObject {
	if e.Index() < len(x.byEntity) {
		if o := x.byEntity[e.Index()]; o != nil && o.entity == e {
			return o
		}
	}
	return nil
}

func (x *objectIndex) add(o *GameObject) {
	x.byAge = append(x.byAge, nil)
	x.put(o, int32(len(x.byAge)-1))
	o.touch()
}

func (x *objectIndex) put(o *GameObject, age int32) {
	x.byEntity = grow.ToLen(x.byEntity, o.entity.Index()+1)
	x.byEntity[o.entity.Index()] = o
	x.byAge[age] = o
	o.age = age
}

// tombstone keeps the place of an object that is gone, whose memory can then be freed.
var tombstone = &GameObject{destroyed: true}

func (x *objectIndex) remove(e ecs.Entity) {
	o := x.byEntity[e.Index()]
	x.byAge[o.age] = tombstone
	x.stamps.Touch(int(o.age))
	x.byEntity[e.Index()] = nil
	x.gone++
	if 4*x.gone > len(x.byAge) {
		x.dropTombstones()
	}
}

func (x *objectIndex) dropTombstones() {
	x.byAge = slices.DeleteFunc(x.byAge, func(o *GameObject) bool { return o == tombstone })
	x.gone = 0
	x.stamps.TouchAll()
	for i, o := range x.byAge {
		o.age = int32(i)
	}
}

func (x *objectIndex) shrink() {
	x.dropTombstones()
	x.byAge = grow.Tight(x.byAge)
	x.byEntity = grow.Trimmed(x.byEntity)
}

func (x *objectIndex) filter(keep func(*GameObject) bool) (found []*GameObject) {
	for _, o := range x.byAge {
		if !o.IsDestroyed() && keep(o) {
			found = append(found, o)
		}
	}
	return found
}
