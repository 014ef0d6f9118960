package ecs

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/facet/facet/internal/values/grow"
)

// CleanUp says what becomes of a relation's source when its target is despawned.
type CleanUp uint8

const (
	// RemoveRelation takes the component from the source, as suits a target that is being chased.
	RemoveRelation CleanUp = iota
	// DespawnSource despawns the source too, in the same batch, as suits an owner's belongings.
	DespawnSource
)

// Relation looks up who points to an entity, and cleans up after one that is despawned.
//
// The pointing itself is an ordinary component with an Entity in it, which is set, queried, saved, copied by prefabs and
// rolled back like any other. So it makes no table for each target. In a system's Access a Relation counts as reading that component.
type Relation struct {
	world     *World
	component *component
	targetOf  func(source Entity) Entity
	query     *Query

	updating sync.Mutex // Systems that run side by side may all ask.
	// The sources of one target make a doubly linked list. A link is an entity's index plus one.
	sources []relationSource // They go by entity index.
	first   map[Entity]uint32
	// latest were the last to be written. A pointer to the component of one may still be in use, so each lookup reads them again.
	latest [8]Entity
	oldest int // It is an index in latest.
}

type relationSource struct {
	source, target Entity
	previous, next uint32
}

// NewRelation makes the component T a relation, for the life of the world. Target returns the entity that a T points to, or zero.
//
//	owners := ecs.NewRelation(w, func(o *Owner) ecs.Entity { return o.Entity }, ecs.DespawnSource)
func NewRelation[T any](w *World, target func(*T) Entity, cleanUp CleanUp) *Relation {
	if target == nil {
		panic("ecs: NewRelation: the function is nil; give one that returns the entity that the component points to")
	}
	column := Read[T](w)
	targetOf := func(source Entity) Entity {
		if value := column.Of(source); value != nil {
			return target(value)
		}
		return 0
	}
	return w.newRelation(column.component, targetOf, cleanUp)
}

func (w *World) newRelation(c *component, targetOf func(Entity) Entity, cleanUp CleanUp) *Relation {
	w.mustBeAlone("NewRelation", setUpFirst)
	if c.relation != nil {
		panic(fmt.Sprintf("ecs: NewRelation: %v is a relation already; keep the first, or give each relation a component type of its own", c.typ))
	}
	if cleanUp > DespawnSource {
		panic(fmt.Sprintf("ecs: NewRelation: there is no CleanUp %d; give ecs.RemoveRelation or ecs.DespawnSource", cleanUp))
	}
	changed := c.term()
	changed.required = true
	changed.changed = true
	r := &Relation{world: w, component: c, targetOf: targetOf, first: map[Entity]uint32{}}
	r.query = w.Query(changed, IncludeInactive(), CompareSlices())
	c.relation = r

	tracker := Tracker{Shrink: r.shrink}
	if cleanUp == DespawnSource {
		tracker.Dependents = func(target Entity, into []Entity) []Entity { return r.AppendSources(into, target) }
	} else {
		w.looseRelations = append(w.looseRelations, r)
	}
	w.Track(tracker)
	return r
}

// OutsideSnapshots lets a component or resource point to the relation.
func (*Relation) OutsideSnapshots() {}

func (r *Relation) term() term {
	t := r.component.term()
	t.required = true
	t.read = true
	return t
}

// Target returns the entity that a source points to, or zero.
func (r *Relation) Target(source Entity) Entity { return r.targetOf(source) }

// AppendSources appends the entities that point to a target, active or not, in rising order. It takes time by their number.
func (r *Relation) AppendSources(into []Entity, target Entity) []Entity {
	r.updating.Lock()
	defer r.updating.Unlock()
	r.update()
	start := len(into)
	for at := r.first[target]; at != 0; at = r.sources[at-1].next {
		// A source may have been written to since its pointer was handed out.
		if s := &r.sources[at-1]; r.targetOf(s.source) == target {
			into = append(into, s.source)
		}
	}
	slices.Sort(into[start:])
	return into
}

func (r *Relation) update() {
	changes := r.query.PossibleChanges()
	for _, entities := range [...][]Entity{changes.Removed, changes.Added, changes.Changed, r.latest[:]} {
		for _, e := range entities {
			r.read(e)
		}
	}
	for _, entities := range [...][]Entity{changes.Added, changes.Changed} {
		for _, e := range entities[max(len(entities)-len(r.latest), 0):] {
			r.latest[r.oldest] = e
			r.oldest = (r.oldest + 1) % len(r.latest)
		}
	}
}

// read brings one source's entry up to date.
func (r *Relation) read(source Entity) {
	target := r.targetOf(source)
	i := source.Index()
	if i < len(r.sources) && r.sources[i].source != 0 {
		known := &r.sources[i]
		if known.source == source && known.target == target || known.source != source && target == 0 {
			return
		}
		r.unlink(known)
	}
	if target == 0 {
		return
	}

	r.sources = grow.ToLen(r.sources, i+1)
	next := r.first[target]
	r.sources[i] = relationSource{source: source, target: target, next: next}
	if next != 0 {
		r.sources[next-1].previous = uint32(i + 1)
	}
	r.first[target] = uint32(i + 1)
}

func (r *Relation) unlink(s *relationSource) {
	switch {
	case s.previous != 0:
		r.sources[s.previous-1].next = s.next
	case s.next != 0:
		r.first[s.target] = s.next
	default:
		delete(r.first, s.target)
	}
	if s.next != 0 {
		r.sources[s.next-1].previous = s.previous
	}
	*s = relationSource{}
}

// removeFromSources takes the component from those that point to entities whose rows have just gone.
func (r *Relation) removeFromSources(targets []Entity) {
	w := r.world
	for _, target := range targets {
		w.dependents = r.AppendSources(w.dependents, target)
	}
	for _, source := range w.dependents {
		w.remove(source, w.tableOf(source), r.component)
	}
	w.dependents = w.dependents[:0]
}

func (r *Relation) shrink() {
	r.update()
	r.sources = grow.Trimmed(r.sources)
	r.first = maps.Collect(maps.All(r.first))
}
