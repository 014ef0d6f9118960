package facade

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/plan"
)

// The engine's own parts of a script and of a proxy are put back by savedScripts, and not with the fields around them.
func init() {
	plan.SetScriptBase(reflect.TypeFor[behaviour]())
	plan.LeaveOut(reflect.TypeFor[behaviour]())
	plan.LeaveOut(reflect.TypeFor[proxy]())
}

// scriptRoster lists the scripts of a scene that has WithScriptState.
type scriptRoster struct {
	scene   *Scene
	scripts []listedScript // They are in the order added, and some may have been released.
	// plans has that of each type that the scene has had a script of, by the pointer's type.
	plans map[reflect.Type]*plan.Plan
	// These are the built-in components and the scripts, attached to nothing, that the last call of record has come across.
	detached        []Component
	detachedScripts []detachedScript
	enters          func(any) bool
}

// detachedScript has the engine's part of a script that is attached to nothing, such as one in a pool.
type detachedScript struct {
	base     *behaviour
	then     behaviour
	disabled bool
}

// restore leaves alone a script that another scene has taken.
func (d *detachedScript) restore() {
	if d.base.isAttached() {
		return
	}
	*d.base = d.then
	if d.then.script != nil && !d.base.isCopy() {
		d.then.script.disabled = d.disabled
	}
}

type listedScript struct {
	*script
	plan *plan.Plan
	// cameDisabled is its flag from before it was added, which it gets back if a Restore undoes that.
	cameDisabled bool
}

// address returns that of the game's struct.
func (s *script) address() unsafe.Pointer { return wordOf(s.value) }

func (s *script) describe() string { return fmt.Sprintf("the %T on %q", s.value, s.object.name) }

func newRoster(s *Scene) *scriptRoster {
	r := &scriptRoster{scene: s, plans: map[reflect.Type]*plan.Plan{}}
	r.enters = r.isRecordedInPlace
	return r
}

func (r *scriptRoster) add(s *script) {
	if len(r.scripts) > 2*internalsOf(r.scene).updates.Len() {
		r.dropReleased()
	}
	r.scripts = append(r.scripts, listedScript{script: s, plan: r.planOf(reflect.TypeOf(s.value)), cameDisabled: s.disabled})
}

func (r *scriptRoster) planOf(pointer reflect.Type) *plan.Plan {
	if r.plans[pointer] == nil {
		r.plans[pointer] = plan.Of(pointer.Elem())
	}
	return r.plans[pointer]
}

func (r *scriptRoster) dropReleased() {
	r.scripts = slices.DeleteFunc(r.scripts, func(s listedScript) bool { return s.released })
}

// attached returns the scripts that the scene has now.
func (r *scriptRoster) attached() []listedScript {
	if len(r.scripts) != internalsOf(r.scene).updates.Len() {
		r.dropReleased()
	}
	return r.scripts
}

// indexOf returns an attached script's place in attached.
func (r *scriptRoster) indexOf(s *script) int {
	i, _ := slices.BinarySearchFunc(r.attached(), s.Serial, func(other listedScript, serial uint64) int { return cmp.Compare(other.Serial, serial) })
	return i
}

func (r *scriptRoster) shrink() {
	r.scripts = grow.Tight(r.attached())
	r.detached = nil
	r.detachedScripts = nil
}

// check returns what keeps the scripts from being saved or sent now, whatever their fields hold.
func (r *scriptRoster) check() error {
	for _, co := range r.scene.tasks.coroutines {
		if !co.IsDone() {
			return fmt.Errorf("%s has a coroutine running, whose place in its function cannot be copied; "+
				"keep its progress in fields, and go on in Update or with Invoke", co.script.describe())
		}
	}
	return nil
}

// record adds the scripts' fields to a snapshot's log.
func (r *scriptRoster) record(log *deep.Log) error {
	r.detached = refill(r.detached)
	r.detachedScripts = refill(r.detachedScripts)
	log.Enters = r.enters
	for _, s := range r.attached() {
		if err := log.Add(s.plan, s.address()); err != nil {
			return fmt.Errorf("in %s: %w", s.describe(), err)
		}
	}
	return r.check()
}

// isRecordedInPlace reports whether a pointer leads to a component that is attached to nothing, and so has only its own fields.
func (r *scriptRoster) isRecordedInPlace(pointer any) bool {
	if c, isScript := pointer.(scripted); isScript {
		b := c.base()
		if b.isAttached() {
			return false
		}
		r.detachedScripts = append(r.detachedScripts, detachedScript{b, *b, !b.IsEnabled()})
		return true
	}
	c, isComponent := pointer.(Component)
	if !isComponent || ownerOf(c) != nil {
		return false
	}
	r.detached = append(r.detached, c)
	return true
}

func (b *behaviour) isAttached() bool { return b.GetGameObject() != nil && !b.isCopy() }

// ownerOf returns the object that a built-in component is bound to, also if that is gone, or nil.
func ownerOf(c Component) *GameObject {
	switch c := c.(type) {
	case *Transform:
		return c.object
	case *Joint:
		return c.object
	case builtin:
		return c.proxyBase().object
	}
	return nil
}

// detachAgain takes a built-in component from the object that it has been given to since a snapshot. The log has its values.
func detachAgain(c Component) {
	o := ownerOf(c)
	if o == nil {
		return
	}
	switch c := c.(type) {
	case *Transform:
		o.transform = nil
		for _, s := range o.scripts {
			s.base.transform = nil
		}
	case builtin:
		o.dropProxy(c.GetType())
	}
}
