package facade

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/facade/internal/scripts"
)

// AddComponent attaches a component. A built-in one, but for a Joint, replaces any other of its type. A script gets Init
// and OnEnable before the call returns, or once the object is active.
func (o *GameObject) AddComponent(component Component) {
	o.mustBeAlive("AddComponent")
	o.scene.mustBeSerial("AddComponent")
	o.scene.checkAttachable("AddComponent", o.name, o, []Component{component})
	if script := o.attach(component); script != nil {
		o.scene.runHooks(script, (*lifecycle).sync)
	}
}

// RemoveComponent detaches a component, which can then be added again. A script gets OnDisable and
// OnDestroy first; a built-in one keeps its settings. A component that is not attached is ignored.
func (o *GameObject) RemoveComponent(component Component) {
	if isNil(component) || component.GetGameObject() == nil {
		return
	}
	if owner := component.GetGameObject(); owner != o {
		panic(fmt.Sprintf("facade: RemoveComponent on %q: the %T belongs to %q; call RemoveComponent on its GetGameObject()", o.name, component, owner.name))
	}
	o.scene.mustBeSerial("RemoveComponent")
	switch c := component.(type) {
	case *Transform:
		panic(fmt.Sprintf("facade: RemoveComponent on %q: an object always has a Transform; destroy the object instead", o.name))
	case *Joint:
		c.detach()
	case builtin:
		if withFuncs, ok := c.(controlProxy); ok {
			takeFuncs(withFuncs)
		}
		o.dropProxy(c.GetType())
		kindOf(c).removeRow(o)
	case scripted:
		if script := c.base().script; !script.removed {
			script.removed = true
			o.findFirstScript()
			o.scene.runHooks(script, (*lifecycle).remove)
		}
	}
}

// attacher is a built-in component that has more to do, when it is attached, than to store its value.
type attacher interface{ attach(*GameObject) }

// attach adds a checked component without running any hook. It returns the record of a script.
func (o *GameObject) attach(component Component) *script {
	switch c := component.(type) {
	case scripted:
		hooks := scriptInspector.KindOf(reflect.TypeOf(c)).Hooks
		if hooks.Has(scripts.Parallel) {
			o.GetTransform() // The script's update could not add a missing pose.
		}
		return o.attachScript(c, hooks)
	case attacher:
		c.attach(o)
	case builtin:
		attachProxy(c, o)
	}
	return nil
}

// checkAttachable panics, before anything has changed, unless every component can be attached. The owner is nil if it is yet to be made.
func (s *Scene) checkAttachable(call, object string, owner *GameObject, components []Component) {
	for i, component := range components {
		problem := attachProblem(component)
		if joint, isJoint := component.(*Joint); isJoint && problem == "" {
			problem = joint.attachProblem(owner, s)
		}
		if problem == "" && slices.Contains(components[:i], component) {
			problem = "it is given twice; make one value for each use"
		}
		if problem != "" {
			panic(fmt.Sprintf("facade: %s on %q: cannot add the %T: %s", call, object, component, problem))
		}
	}
}

// attachProblem says why a component cannot be attached, and how to mend that. It is empty if it can.
func attachProblem(component Component) string {
	if isNil(component) {
		return "it is nil; pass a new component, such as &Spinner{} or facade.NewCamera()"
	}
	if _, isScript := component.(scripted); isScript || !isBuiltinType(reflect.TypeOf(component)) {
		return scriptAttachProblem(component)
	}
	if owner := component.GetGameObject(); owner != nil {
		return alreadyAttached(owner)
	}
	// One that has been attached before comes back as it was, whatever a system did to it.
	if c, ok := component.(builtin); ok && c.proxyBase().self == nil {
		kind := kindOf(c)
		if err := kind.described.Check(kind.held(c)); err != nil {
			return fmt.Sprintf("make it with its New function, since %v", err)
		}
	}
	return ""
}

func scriptAttachProblem(component Component) string {
	if problem := scriptInspector.KindOf(reflect.TypeOf(component)).Problem; problem != "" {
		return problem
	}
	base := component.(scripted).base()
	owner := base.GetGameObject()
	switch {
	case base.isCopy() || owner == nil:
		return ""
	case base.script.removed:
		return fmt.Sprintf("its OnDestroy on %q has yet to finish; add it after the Tables loop or the hook, or make a new value", owner.name)
	}
	return alreadyAttached(owner)
}

func alreadyAttached(owner *GameObject) string {
	return fmt.Sprintf("it is already attached to %q; make one value for each object, or call RemoveComponent first", owner.name)
}

func isNil(component Component) bool {
	value := reflect.ValueOf(component)
	return component == nil || value.Kind() == reflect.Pointer && value.IsNil()
}
