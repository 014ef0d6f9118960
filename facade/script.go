package facade

import (
	"slices"
	"unsafe"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade/internal/scripts"
	"github.com/facet/facet/internal/sys/calls"
)

// script is the scene's record of one attachment of a user's script.
type script struct {
	scripts.Entry // It comes first, for scriptOf.

	value         any // It is the pointer that was added.
	base          *behaviour
	object        *GameObject
	subscriptions *subscription
	tasks         *task // These are its coroutines and timers.

	openContacts int32 // It is owed this many Exit hooks.
	stage        stage
	disabled     bool // SetEnabled has turned it off.
	running      bool // It is between OnEnable and OnDisable.
	queued       bool // It is waiting for Start.
	removed      bool // RemoveComponent has been called, and getters no longer see it.
	released     bool // It no longer belongs to its object.
}

// scriptOf returns the record that an entry is the first field of.
func scriptOf(e *scripts.Entry) *script { return (*script)(unsafe.Pointer(e)) }

// stage is how far through its once-only hooks a script is.
type stage uint8

const (
	uninitialised stage = iota
	initialising
	initialised
	started
	stopping // It is on its way out, and is owed OnDestroy.
	ended
)

func compareScripts(a, b *script) int { return scripts.Compare(&a.Entry, &b.Entry) }

func (s *script) listens() bool { return s.Hooks.Has(scripts.AnyContact) }

// runsCodeOnTeardown reports whether ending the script may run any of the game's code.
func (s *script) runsCodeOnTeardown() bool {
	return s.Hooks.Has(scripts.OnDisable|scripts.OnDestroy) || s.openContacts > 0 || s.tasks != nil
}

// scriptedObject is an object, the record of its first script, and the list that has it, in one allocation.
type scriptedObject struct {
	object GameObject
	list   [1]*script
	first  script
}

// newObject returns an object that is not in the scene's index yet. One that is to have a script gets room for its record.
func (s *Scene) newObject(e ecs.Entity, name string, scripted bool) (o *GameObject) {
	if scripted {
		block := new(scriptedObject)
		o = &block.object
		block.list[0] = &block.first
		o.scripts = block.list[:0]
	} else {
		o = new(GameObject)
	}
	o.scene = s
	o.entity = e
	o.identity = e
	o.name = name
	return o
}

// attachScript makes a script's record, and runs no hook.
func (o *GameObject) attachScript(value scripted, hooks scripts.Hooks) *script {
	var s *script
	if len(o.scripts) == 0 && cap(o.scripts) > 0 {
		// This is the record in the object's scriptedObject, or nil if a script has had it and been removed.
		s = o.scripts[:1][0]
	}
	if s == nil {
		s = new(script)
	}
	base := value.base()
	s.value = value
	s.base = base
	s.object = o
	s.Hooks = hooks
	s.disabled = !base.IsEnabled()
	if hooks.Has(scripts.ExecutionOrder) {
		s.Order = value.(orderedScript).ExecutionOrder()
	}
	*base = behaviour{scene: o.scene, script: s}
	o.scripts = append(o.scripts, s)
	if len(o.scripts) == 1 {
		o.firstScript = s.value
	}
	if hooks.Has(scripts.Parallel) {
		s.Lane = o.freeLane()
		o.scene.parallel.noteAttached(o)
	}
	s.enlist()
	if o.scene.roster != nil {
		o.scene.roster.add(s)
	}
	return s
}

// enlist gives a script its place in the running order, and among the listeners to contacts.
func (s *script) enlist() {
	internalsOf(s.object.scene).updates.Add(&s.Entry, (*calls.Head)(unsafe.Pointer(s.base)))
	s.object.scene.contacts.add(s)
}

// findFirstScript sets firstScript after a script has been removed.
func (o *GameObject) findFirstScript() {
	o.firstScript = nil
	if len(o.scripts) > 0 && !o.scripts[0].removed && o.alive() {
		o.firstScript = o.scripts[0].value
	}
}

// release cuts a script loose from its object.
func (s *script) release() {
	if s.released {
		return
	}
	s.stage = ended
	s.running = false
	s.released = true
	if s.base.transform != nil { // Asking first spares a write barrier.
		s.base.transform = nil
	}
	internalsOf(s.object.scene).updates.Remove(&s.Entry)
	s.object.scene.contacts.remove(s)
	s.unsubscribe()
}

// scriptBuffer keeps a usual object's list of scripts off the heap.
type scriptBuffer [8]*script

// orderedScripts returns a copy of the list in running order, for hooks may change the object's own.
func (o *GameObject) orderedScripts(buffer *scriptBuffer) []*script {
	ordered := append(buffer[:0], o.scripts...)
	if len(ordered) > 1 {
		slices.SortFunc(ordered, compareScripts)
	}
	return ordered
}
