package facade

import (
	"reflect"
	"unsafe"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/internal/values/wire"
	"github.com/facet/facet/systems/physics"
)

// sceneState is a scene as its world's hashes, snapshots and states see it.
type sceneState struct{ scene *Scene }

func (x sceneState) Record(log *deep.Log) error {
	if x.scene.roster == nil {
		log.Enters = func(any) bool { return false }
		return nil
	}
	return x.scene.roster.record(log)
}

// Settle stops the coroutines before anything is put back, so that what their deferred calls do is undone too.
func (x sceneState) Settle() { x.scene.tasks.stopCoroutines() }

func (x sceneState) NameOf(entity uint64) string {
	if o := x.scene.objects.of(ecs.Entity(entity)); o != nil {
		return o.name
	}
	return ""
}

func (x sceneState) Identifier() func(any) uint64 {
	if x.scene.roster == nil {
		return nil
	}
	return identify
}

// identify returns a number for what a pointer into a scene leads to, which is the same in every run, or else 0.
func identify(pointer any) uint64 {
	// It is odd, so that it spreads the small numbers that it multiplies.
	const spread = 0x9E3779B97F4A7C15
	identifyObject := func(o *GameObject) uint64 {
		if o == nil {
			return 0
		}
		return uint64(o.identity)
	}
	switch p := pointer.(type) {
	case *GameObject:
		return identifyObject(p)
	case *Timer:
		if !p.IsDone() {
			return p.serial * spread
		}
	case scripted:
		if p.base().isAttached() {
			return p.base().script.Serial * spread
		}
	case *Joint:
		if p.object != nil {
			return identifyObject(p.object) + uint64(p.index)*spread
		}
	case Component:
		return identifyObject(ownerOf(p))
	}
	return 0
}

// Hash leaves out the contacts that only need another look, which changes no hook.
func (x sceneState) Hash(h *deep.Hasher) {
	if x.scene.roster == nil {
		return
	}
	var saved savedScripts
	saved.fill(x.scene)
	saved.sort()
	numbers := func(list ...uint64) {
		for _, n := range list {
			h.Number(n)
		}
	}

	numbers(uint64(len(saved.scripts)), saved.lastSerial, saved.taskSerial, uint64(saved.rowOrder.moves))
	flagsPlan := plan.Of(reflect.TypeFor[scriptFlags]())
	for i := range saved.scripts {
		s := &saved.scripts[i]
		h.Text(plan.Name(s.plan.Type))
		numbers(uint64(s.object.entity), s.Serial, uint64(s.Order))
		h.Values(flagsPlan, unsafe.Pointer(&s.scriptFlags), 1)
		h.Values(s.plan, s.address(), 1)
	}
	for _, t := range saved.timers {
		numbers(t.script.Serial, t.timer.serial, uint64(t.due), uint64(t.timer.interval))
	}
	for _, t := range saved.topics {
		h.Text(t.topic.name)
	}
	for _, s := range saved.subscriptions {
		h.Text(s.topic.name)
		numbers(s.script.Serial, uint64(s.missed))
	}
	for _, event := range saved.heldEvents {
		h.Text(event.name)
		numbers(event.script.Serial)
	}

	contactPlan := plan.Of(reflect.TypeFor[physics.Contact]())
	for i := range saved.exits {
		exit := &saved.exits[i]
		h.Values(contactPlan, unsafe.Pointer(&exit.contact), 1)
		numbers(exit.script.Serial, uint64(exit.other.identity))
	}
	h.Values(contactPlan, unsafe.Pointer(unsafe.SliceData(saved.waiting)), len(saved.waiting))
	for _, e := range x.scene.destroyQueue.marked {
		numbers(uint64(e))
	}
}

// AddTypes adds those that the options name, those of the scripts that the scene has had, and those in its named prefabs.
func (x sceneState) AddTypes(types *wire.Types) {
	catalog := catalogOf(x.scene)
	for t, name := range catalog.Scripts.Written() {
		addScriptType(types, t)
		if name != assetfile.LeftOut {
			types.AddHeld(t.Elem(), name)
		}
	}
	for name, t := range catalog.Scripts.All() {
		types.AddHeld(t.Elem(), name)
	}
	for t := range catalog.Data.Written() {
		types.Add(t)
	}
	for name, t := range catalog.Data.All() {
		types.Add(t, name)
	}
	if x.scene.roster != nil {
		for t := range x.scene.roster.plans {
			addScriptType(types, t)
		}
	}
	for _, named := range assetfile.Of(x.scene.engine).NamedValues() {
		if prefab, is := named.(*Prefab); is {
			prefab.addTypes(types)
		}
	}

	types.Add(reflect.TypeFor[Callbacks]())
	types.Add(reflect.TypeFor[Unsaved]())
	for _, value := range [...]any{(*GameObject)(nil), (*Joint)(nil), (*Timer)(nil)} {
		types.AddHeld(reflect.TypeOf(value))
	}
	for i := range builtinKinds {
		types.AddHeld(reflect.TypeOf(builtinKinds[i].sample))
	}
}

func (p *Prefab) addTypes(types *wire.Types) {
	for _, node := range p.nodes {
		for _, value := range node.values {
			types.Add(reflect.TypeOf(value))
		}
	}
	for _, s := range p.scripts {
		addScriptType(types, reflect.PointerTo(s.value.Type()))
	}
}

// addScriptType also adds the scripts that it embeds, and each event that the script has a method for, which no script here may have subscribed to yet.
func addScriptType(types *wire.Types, pointer reflect.Type) {
	plan.Of(pointer.Elem()).Walk(0, func(part *plan.Plan, _ uintptr) bool {
		if plan.IsScript(part.Type) {
			types.AddHeld(part.Type)
		}
		return plan.IsScript(part.Type)
	})
	for method := range pointer.Methods() {
		if method.Type.NumIn() == 2 && method.Type.NumOut() == 0 {
			types.Add(method.Type.In(1))
		}
	}
}
