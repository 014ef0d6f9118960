package facade

import (
	"fmt"
	"strings"

	"github.com/facet/facet/ecs"
)

// builtin is a built-in component other than the Transform.
type builtin interface {
	Component
	// attach writes the held settings into the object's row, in place of any that it had.
	attach(*GameObject)
	// bind makes this the object's one proxy of its type, wherever it was before.
	bind(self builtin, o *GameObject)
	// unbind takes the settings back out of the row, and leaves the row as it is.
	unbind()
	removeRow(*GameObject)
	heldProblem() error
	// isLoose reports whether it has never been attached.
	isLoose() bool
}

// proxy holds a component's settings until it is attached, and from then on reads and writes the row.
type proxy[T any] struct {
	object *GameObject
	held   T
	link   proxyLink
}

func (p *proxy[T]) isLoose() bool { return p.link.self == nil }

// proxyLink makes a list of an object's proxies that takes one word of the object, and no memory of its own.
type proxyLink struct {
	self builtin
	next *proxyLink
}

// proxy returns the object's proxy of a type, if it has been made.
func (o *GameObject) proxy(componentType ComponentType) builtin {
	for link := o.proxies; link != nil; link = link.next {
		if link.self.GetType() == componentType {
			return link.self
		}
	}
	return nil
}

func (*proxy[T]) isComponent() {}

// GetGameObject returns the owner, or nil.
func (p *proxy[T]) GetGameObject() *GameObject {
	if p.object == nil || !p.inRow(p.object) {
		return nil
	}
	return p.object
}

// GetTransform returns the owner's Transform.
func (p *proxy[T]) GetTransform() *Transform {
	return mustHaveOwner(p.object, "GetTransform").GetTransform()
}

func (p *proxy[T]) read(call string) T {
	if p.object == nil {
		return p.held
	}
	p.mustBeInRow(call)
	return *ecs.Read[T](p.object.scene.world).Of(p.object.entity)
}

func (p *proxy[T]) write(call string) *T {
	if p.object == nil {
		return &p.held
	}
	p.mustBeInRow(call)
	return ecs.Get[T](p.object.scene.world, p.object.entity)
}

// owner is for a call that needs the scene.
func (p *proxy[T]) owner(call string) *GameObject {
	mustHaveOwner(p.object, call)
	p.mustBeInRow(call)
	return p.object
}

func (p *proxy[T]) mustBeInRow(call string) {
	if !p.inRow(p.object) {
		p.object.mustBeAlive(call)
		panic(fmt.Sprintf("facade: %s: a system has removed the %T from %q; ask the object for the component again", call, p.held, p.object.name))
	}
}

// refuse panics over a bad argument to a setter.
func (p *proxy[T]) refuse(call, fix string, arguments ...any) {
	given := make([]string, len(arguments))
	for i, argument := range arguments {
		given[i] = fmt.Sprint(argument)
	}
	panic(fmt.Sprintf("facade: %s(%s) on %s: %s", call, strings.Join(given, ", "), describe(p.object), fix))
}

// checked is a pointer to a component that knows its own ranges.
type checked[T any] interface {
	*T
	Check() error
}

// change stores what edit makes of the component, or panics and stores nothing if that is out of range.
func change[T any, P checked[T]](p *proxy[T], call string, edit func(*T)) {
	row := p.write(call)
	before := *row
	edit(row)
	if err := P(row).Check(); err != nil {
		*row = before
		panic(fmt.Sprintf("facade: %s on %s: %v", call, describe(p.object), err))
	}
}

// heldProblem returns what is wrong with the settings that attaching would store, as with a proxy that no constructor made.
func (p *proxy[T]) heldProblem() error {
	if held, ok := any(&p.held).(interface{ Check() error }); ok {
		return held.Check()
	}
	return nil
}

func (p *proxy[T]) attachAs(self builtin, o *GameObject) {
	// The world may refuse, so the proxy is bound after that, but before any observer can ask for it.
	o.scene.world.Defer(func() {
		o.dropProxy(self.GetType())
		ecs.Set(o.scene.world, o.entity, p.held)
		p.bind(self, o)
	})
}

func (p *proxy[T]) bind(self builtin, o *GameObject) {
	if p.object != nil {
		p.object.dropProxy(self.GetType())
	}
	o.dropProxy(self.GetType())
	p.object, p.link, o.proxies = o, proxyLink{self, o.proxies}, &p.link
}

func (p *proxy[T]) unbind() {
	if p.inRow(p.object) {
		p.held = p.read("RemoveComponent")
	}
	p.object = nil
}

func (*proxy[T]) inRow(o *GameObject) bool { return ecs.Has[T](o.scene.world, o.entity) }
func (*proxy[T]) removeRow(o *GameObject)  { ecs.Remove[T](o.scene.world, o.entity) }

// proxyOf returns the object's one proxy C for the component T, making it if a system added the T.
func proxyOf[T, C any, P interface {
	*C
	builtin
}](o *GameObject) P {
	o.mustExist()
	if !ecs.Has[T](o.scene.world, o.entity) {
		return nil
	}
	for link := o.proxies; link != nil; link = link.next {
		if p, ok := link.self.(P); ok {
			return p
		}
	}
	p := P(new(C))
	p.bind(p, o)
	return p
}

func (o *GameObject) dropProxy(componentType ComponentType) {
	for at := &o.proxies; *at != nil; at = &(*at).next {
		if link := *at; link.self.GetType() == componentType {
			link.self.unbind()
			*at = link.next
			link.next = nil
			return
		}
	}
}

func mustHaveOwner(o *GameObject, call string) *GameObject {
	if o == nil {
		panic(fmt.Sprintf("facade: %s: the component is not attached to an object; add it with AddComponent, and do its setup in Init", call))
	}
	return o
}

func describe(o *GameObject) string {
	if o == nil {
		return "a component that is not attached"
	}
	return fmt.Sprintf("%q", o.name)
}
