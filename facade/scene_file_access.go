package facade

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade/internal/scenefile"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/private"
	"github.com/facet/facet/systems/animation"
)

// This file is how package scenefile reaches objects and scripts.

var fileTypes = sync.OnceValue(func() *scenefile.Types {
	types := &scenefile.Types{
		Object:     reflect.TypeFor[*GameObject](),
		Joint:      reflect.TypeFor[*Joint](),
		ScriptBase: reflect.TypeFor[behaviour](),
		Tasks:      taskTypes,
		IsHandle:   isDataHandle,
	}
	for i, kind := range builtinKinds {
		types.Proxies = append(types.Proxies, scenefile.Proxy{Name: ComponentType(i).String(), Type: reflect.TypeOf(kind.sample)})
	}
	return types
})

// fileSource is a scenefile.Source.
type fileSource struct{ scene *Scene }

func (f fileSource) Entities() []ecs.Entity      { return f.scene.entitiesByAge() }
func (f fileSource) Destroyed(e ecs.Entity) bool { return f.scene.isDestroyed(e) }
func (f fileSource) Unsaved(e ecs.Entity) bool   { return ecs.Has[Unsaved](f.scene.world, e) }

func (f fileSource) ScriptCount() int { return internalsOf(f.scene).updates.Len() }

func (f fileSource) Name(e ecs.Entity) string {
	if o := f.scene.objects.of(e); o != nil {
		return o.name
	}
	return ""
}

func (f fileSource) AppendScripts(into []scenefile.Script, e ecs.Entity) []scenefile.Script {
	o := f.scene.objects.of(e)
	if o == nil {
		return into
	}
	for _, s := range o.scripts {
		if !s.removed {
			into = append(into, scenefile.Script{Value: s.value, Serial: s.Serial, Enabled: !s.disabled})
		}
	}
	return into
}

func (f fileSource) Resolve(reference any) (e ecs.Entity, script any, err error) {
	const notAttached = "the %T is not attached to an object; attach it, or " + codec.LeaveOut
	var o *GameObject
	switch target := reference.(type) {
	case *GameObject:
		o = target
	case dataHandle:
		o = target.target()
	case scripted:
		record := target.base().script
		if record == nil || record.object == nil || target.base().isCopy() {
			return 0, nil, fmt.Errorf(notAttached, target)
		}
		if !record.removed {
			o = target.GetGameObject()
			script = record.value
		}
	case *Joint:
		if !target.wasAttached {
			return 0, nil, fmt.Errorf(notAttached, target)
		}
		o = target.GetGameObject()
	case Component:
		if c, ok := target.(builtin); ok && c.proxyBase().self == nil {
			return 0, nil, fmt.Errorf(notAttached, target)
		}
		o = target.GetGameObject()
	}

	if o.IsDestroyed() {
		return 0, script, nil
	}
	if o.scene != f.scene {
		return 0, script, fmt.Errorf("it refers to %q in another scene; %s", o.name, codec.LeaveOut)
	}
	return o.entity, script, nil
}

func (fileSource) JointIndex(reference any) int {
	if j, isJoint := reference.(*Joint); isJoint {
		return j.index
	}
	return -1
}

func (f fileSource) Alive(o scenefile.Object) bool { return !o.(*GameObject).IsDestroyed() }

func (f fileSource) Levels() (levels []*scenefile.Opened) {
	for _, file := range internalsOf(f.scene).files {
		if openedOf(file).IsLevel() {
			levels = append(levels, openedOf(file))
		}
	}
	return levels
}

// fileDestination is a scenefile.Destination. It lists the scripts that it attaches, to be woken when all is there.
type fileDestination struct {
	scene    *Scene
	attached []*script
	bones    []ecs.Entity // the loaded objects that follow bones
}

func (f *fileDestination) World() *ecs.World { return f.scene.world }

func (f *fileDestination) IsEditing() bool { return f.scene.editing }

func (*fileDestination) Alive(o scenefile.Object) bool { return !o.(*GameObject).IsDestroyed() }

func (f *fileDestination) NewObject(e ecs.Entity, name string) scenefile.Object {
	return f.scene.newObject(e, name, false)
}

func (*fileDestination) Proxy(o scenefile.Object, index int) any {
	return o.(*GameObject).futureComponent(ComponentType(index))
}

func (*fileDestination) Joint(o scenefile.Object, index int) any {
	return o.(*GameObject).firstJoints(index + 1)[index]
}

func (*fileDestination) Aim(handle any, o scenefile.Object) { handle.(dataHandle).aim(o.(*GameObject)) }

func (f *fileDestination) Add(o scenefile.Object) {
	object := o.(*GameObject)
	f.scene.objects.add(object)
	if ecs.Has[animation.Follower](f.scene.world, object.entity) {
		f.bones = append(f.bones, object.entity)
	}
}

func (f *fileDestination) ReserveScripts(n int) { f.attached = slices.Grow(f.attached, n) }

func (f *fileDestination) AttachScript(o scenefile.Object, value any, enabled bool) {
	hooks := scriptInspector.KindOf(reflect.TypeOf(value)).Hooks
	record := o.(*GameObject).attachScript(value.(scripted), hooks)
	record.disabled = !enabled
	f.attached = append(f.attached, record)
}

func (*fileDestination) RemoveScript(o scenefile.Object, value any) {
	if script := value.(scripted); script.GetGameObject() == o {
		script.GetGameObject().RemoveComponent(script)
	}
}

func (*fileDestination) EnableScript(o scenefile.Object, value any, enabled bool) {
	if script := value.(scripted); script.GetGameObject() == o {
		script.base().SetEnabled(enabled)
	}
}

func (*fileDestination) Rename(o scenefile.Object, name string) { o.(*GameObject).SetName(name) }

// fill runs a load or an update, and then wakes what that has added, even if an observer has panicked.
func (f *fileDestination) fill(load func() error) (err error) {
	defer func() {
		if err == nil {
			for _, bone := range f.bones {
				private.ResumeBone(f.scene.world, bone)
			}
			f.scene.wake(f.attached)
		}
	}()
	return load()
}
