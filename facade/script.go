package facade

import (
	"cmp"
	"slices"

	"github.com/facet/facet/ecs"
)

// script is the scene's record of one attachment of a user's script.
type script struct {
	value         scripted
	base          *behaviour
	object        *GameObject
	order         int
	serial        uint64 // counts up in the order added
	subscriptions *subscription
	tasks         *task // its coroutines and timers

	places   [3]int32 // in the groups of the three update hooks
	touches  int32    // the Exit hooks that it is owed
	hooks    hookSet
	stage    stage
	disabled bool // by SetEnabled
	running  bool // between OnEnable and OnDisable
	queued   bool // for Start
	listed   bool // its update hooks are being called
	removed  bool // by RemoveComponent; getters no longer see it
	released bool // it no longer belongs to its object
}

// stage is how far through its once-only hooks a script is.
type stage uint8

const (
	asleep stage = iota
	initialising
	initialised
	started
	stopping // on its way out, and owed OnDestroy
	ended
)

func compareScripts(a, b *script) int {
	if a.order != b.order {
		return cmp.Compare(a.order, b.order)
	}
	return cmp.Compare(a.serial, b.serial)
}

func (s *script) listens() bool { return s.hooks&hasContactHook != 0 }

// hasLastWords reports whether ending the script may run any of the game's code.
func (s *script) hasLastWords() bool {
	return s.hooks&(hasOnDisable|hasOnDestroy) != 0 || s.touches > 0 || s.tasks != nil
}

// scriptedObject is an object, the record of its first script, and the list that has it, in one allocation.
type scriptedObject struct {
	object GameObject
	list   [1]*script
	first  script
}

// newObject returns one that is not in the index yet.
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

func (o *GameObject) attachScript(value scripted, hooks hookSet) *script {
	var s *script
	if len(o.scripts) == 0 && cap(o.scripts) > 0 {
		s = o.scripts[:1][0] // the room in its block; removing a script leaves nil here
	}
	if s == nil {
		s = new(script)
	}
	base := value.base()
	s.value, s.base, s.object, s.hooks, s.disabled = value, base, o, hooks, !base.IsEnabled()
	if hooks&hasOrder != 0 {
		s.order = value.(orderedScript).ExecutionOrder()
	}
	*base = behaviour{scene: o.scene, script: s}
	o.scripts = append(o.scripts, s)
	o.scene.scripts.add(s)
	o.scene.contacts.add(s)
	return s
}

// release cuts a script loose from its object.
func (s *script) release() {
	if !s.released {
		s.stage = ended
		s.running = false
		s.released = true
		if s.base.transform != nil {
			s.base.transform = nil
		}
		s.object.scene.scripts.remove(s)
		s.object.scene.contacts.remove(s)
		s.unsubscribe()
	}
}

// scriptBuffer keeps a usual object's list of scripts off the heap.
type scriptBuffer [8]*script

// orderedScripts returns a copy of the list in running order, for hooks may change the object's own.
func (o *GameObject) orderedScripts(buffer *scriptBuffer) []*script {
	scripts := append(buffer[:0], o.scripts...)
	if len(scripts) > 1 {
		slices.SortFunc(scripts, compareScripts)
	}
	return scripts
}
