package scenefile

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/systems/transform"
)

// This file works out what an update writes to an object that stays. Where the old version of a value can no longer be read,
// as when its asset has gone, the new one is taken whole.

func (u *updater) later(change func()) { u.changes = append(u.changes, change) }

// same compares two values of a type, and goes by address for objects and assets.
func same(p *plan.Plan, a, b unsafe.Pointer) bool {
	sumOf := func(at unsafe.Pointer) uint64 {
		h := deep.Hasher{Identify: addressOf}
		h.Reset()
		h.Values(p, at, 1)
		return h.Sum()
	}
	isSame := sumOf(a) == sumOf(b)
	// A hash takes an empty map for a nil one, but only the first can be written to.
	p.Walk(0, func(part *plan.Plan, offset uintptr) (enter bool) {
		if part.Type.Kind() == reflect.Map {
			isNil := func(at unsafe.Pointer) bool { return reflect.NewAt(part.Type, unsafe.Add(at, offset)).Elem().IsNil() }
			isSame = isSame && isNil(a) == isNil(b)
		}
		return isSame
	})
	return isSame
}

// merge gives a live value each field of the next that differs from the previous. All three are pointers, and previous may be nil.
func (u *updater) merge(live, previous, next any) {
	p := plan.Of(reflect.TypeOf(next).Elem())
	to := reflect.ValueOf(live).UnsafePointer()
	from := reflect.ValueOf(next).UnsafePointer()
	old := reflect.New(p.Type).UnsafePointer()
	if previous != nil {
		old = reflect.ValueOf(previous).UnsafePointer()
	}
	p.Walk(0, func(part *plan.Plan, offset uintptr) (enter bool) {
		if part.Type == u.next.types.ScriptBase {
			return false
		}
		if u.next.HasFields(part.Type) {
			return true
		}
		if !same(part, unsafe.Add(old, offset), unsafe.Add(from, offset)) {
			reflect.NewAt(part.Type, unsafe.Add(to, offset)).Elem().Set(reflect.NewAt(part.Type, unsafe.Add(from, offset)).Elem())
		}
		return false
	})
}

func (u *updater) planSettings() {
	previous := u.previous
	next := u.next
	if previous.keys[keySettings].Kind() == jsonc.Null && next.keys[keySettings].Kind() == jsonc.Null {
		return
	}
	for _, l := range [...]*loader{previous, next} {
		if l.keys[keySettings].Kind() == jsonc.Null || l.readSettings() != nil {
			l.settings = defaultSettings()
		}
	}
	merged := settingsOf(next.world)
	u.merge(&merged, &previous.settings, &next.settings)
	if merged.check() != nil {
		merged = next.settings
	}
	u.later(func() { merged.apply(next.world) })
}

func (u *updater) planObject(index int) {
	l := u.next
	oldIndex := u.older[index]
	d := &l.drafts[index]
	old := &u.previous.drafts[oldIndex]
	_ = u.previous.prepare(oldIndex) // That reads no asset, and has gone well before.
	e := d.object.Entity()

	if name := l.nodes[index].name; name != u.previous.nodes[oldIndex].name {
		u.later(func() { l.into.Rename(d.object, name) })
	}
	if d.inactive != old.inactive {
		u.later(func() { transform.TreeOf(l.world).SetActive(e, !d.inactive) })
	}
	if d.inactiveTag != nil && (old.inactiveTag == nil || *old.inactiveTag != *d.inactiveTag) {
		u.later(func() { l.setInactiveTag(d) })
	}
	u.planPose(e, old.values, d.values)
	u.planComponents(index)
	u.planScripts(index)
}

func valueOfType(values []any, t reflect.Type) any {
	if i := slices.IndexFunc(values, func(value any) bool { return reflect.TypeOf(value) == t }); i >= 0 {
		return values[i]
	}
	return nil
}

func (u *updater) set(e ecs.Entity, value any) {
	u.later(func() { rows.Open(u.next.world).Set(uint64(e), value) })
}

func (u *updater) remove(e ecs.Entity, t reflect.Type) {
	u.later(func() { rows.Open(u.next.world).Remove(uint64(e), t) })
}

func (u *updater) planPose(e ecs.Entity, previous, next []any) {
	for _, column := range PoseColumns {
		t := reflect.TypeOf(column)
		switch value := valueOfType(next, t); value {
		case valueOfType(previous, t):
		case nil:
			u.remove(e, t)
		default:
			u.set(e, value)
		}
	}
}

func (u *updater) planComponents(index int) {
	l := u.next
	d := &l.drafts[index]
	old := u.previous.drafts[u.older[index]].components
	find := func(list []givenComponent, key int) int {
		return slices.IndexFunc(list, func(c givenComponent) bool { return l.componentTypes[c.key] == l.componentTypes[key] })
	}
	for _, given := range old {
		if find(d.components, given.key) < 0 {
			u.remove(d.object.Entity(), l.componentTypes[given.key])
		}
	}
	for _, given := range d.components {
		value := valueOfType(d.values, l.componentTypes[given.key])
		if at := find(old, given.key); at >= 0 {
			value = u.mergedComponent(index, old[at], given, value)
		}
		if value != nil {
			u.set(d.object.Entity(), value)
		}
	}
}

// readForm returns a pointer to a component as the file has it, which for a described one is its stored form.
func (l *loader) readForm(index int, given givenComponent) (any, error) {
	t := l.componentTypes[given.key]
	if described := l.byType[t].described; described != nil {
		return l.readStored(index, described, given.layers)
	}
	value, err := l.readData(index, t, given.layers)
	if err != nil {
		return nil, err
	}
	return value.Addr().Interface(), nil
}

// mergedComponent returns what a component that both versions have is to become, or nil if it stays as it is. Whole is the new version's.
func (u *updater) mergedComponent(index int, old, given givenComponent, whole any) any {
	l := u.next
	t := l.componentTypes[given.key]
	previous, err := u.previous.readForm(u.older[index], old)
	next, otherErr := l.readForm(index, given)
	if err != nil || otherErr != nil {
		return whole
	}
	live := copyOfComponent(l.world, l.drafts[index].object.Entity(), t)
	if live == nil || same(plan.Of(reflect.TypeOf(next).Elem()), reflect.ValueOf(previous).UnsafePointer(), reflect.ValueOf(next).UnsafePointer()) {
		return nil
	}
	if l.into.IsEditing() {
		return whole
	}

	described := l.byType[t].described
	if described == nil {
		u.merge(live, previous, next)
		return reflect.ValueOf(live).Elem().Interface()
	}
	stored := described.Store(l.engine.ComponentContext(l.drafts[index].object.Entity()), live)
	u.merge(stored, previous, next)
	merged, err := l.restore(index, described, stored, given.layers, 0)
	if err != nil {
		return whole // The game's own changes do not go with the file's.
	}
	return reflect.ValueOf(merged).Elem().Interface()
}

// copyOfComponent returns a pointer to a shallow copy, or nil if the entity lacks the component.
func copyOfComponent(w *ecs.World, e ecs.Entity, t reflect.Type) any {
	for pointer := range w.Components(e) {
		if value := reflect.ValueOf(pointer).Elem(); value.Type() == t {
			copied := reflect.New(t)
			copied.Elem().Set(value)
			return copied.Interface()
		}
	}
	return nil
}

func (u *updater) planScripts(index int) {
	l := u.next
	d := &l.drafts[index]
	oldIndex := u.older[index]
	old := u.previous.drafts[oldIndex].scripts
	find := func(list []draftScript, live any) int {
		return slices.IndexFunc(list, func(s draftScript) bool { return s.live == live })
	}
	count := func(list []draftScript, like any) (n int) {
		for _, s := range list {
			if reflect.TypeOf(s.value) == reflect.TypeOf(like) {
				n++
			}
		}
		return n
	}
	for _, script := range old {
		if find(d.scripts, script.live) < 0 {
			u.later(func() { l.into.RemoveScript(d.object, script.live) })
		}
	}
	for i, script := range d.scripts {
		at := find(old, script.live)
		// The object may be from a save that had lost the script, or had one already.
		isLost := !l.into.IsEditing() && count(d.scripts[:i+1], script.value) <= count(old, script.value)
		if at < 0 && (isLost || script.live != script.value) {
			continue
		}
		if at < 0 {
			u.later(func() { l.into.AttachScript(d.object, script.live, script.enabled) })
			continue
		}
		previous := old[at].value
		if u.previous.readLayers(oldIndex, old[at].fields, reflect.ValueOf(previous).Elem()) != nil {
			previous = nil
		}
		u.later(func() { u.merge(script.live, previous, script.value) })
		if script.enabled != old[at].enabled {
			u.later(func() { l.into.EnableScript(d.object, script.live, script.enabled) })
		}
	}
}
