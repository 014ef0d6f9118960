package facade

import (
	"fmt"
	"strings"
)

// builtin is the proxy of a built-in component other than the Transform. Each is a struct that embeds proxy, and has
// a field held for the component's value. Nothing here is a generic type, or a method of one: Go would compile
// those again in every package that mentions a GameObject.
type builtin interface {
	Component
	proxyBase() *proxy
}

// proxyFor is a builtin whose component is a T.
type proxyFor[T any] interface {
	builtin
	// heldValue returns where the component is kept while the proxy is not attached.
	heldValue() *T
}

// proxy is what all builtins share. Once attached, a builtin reads and writes its object's row.
type proxy struct {
	object *GameObject
	kind   *builtinKind
	self   builtin // It is nil until the proxy is first attached.
	next   *proxy  // An object's proxies make a list, which takes one word of the object and no memory of its own.
}

func (*proxy) isComponent()        {}
func (p *proxy) proxyBase() *proxy { return p }

// GetGameObject returns the owner, or nil.
func (p *proxy) GetGameObject() *GameObject {
	if p.object == nil || !p.kind.has(p.object) {
		return nil
	}
	return p.object
}

// GetTransform returns the owner's Transform.
func (p *proxy) GetTransform() *Transform {
	return mustHaveOwner(p.object, "GetTransform").GetTransform()
}

// owner is for a call that needs the scene, and may change it or read other objects.
func (p *proxy) owner(call string) *GameObject {
	p.ownerToRead(call).scene.mustBeSerial(call)
	return p.object
}

// ownerToRead is for a call that only reads, and so may come from a parallel script.
func (p *proxy) ownerToRead(call string) *GameObject {
	mustHaveOwner(p.object, call)
	p.row(call, false)
	return p.object
}

// row returns a pointer to the attached component, and panics if that is gone.
func (p *proxy) row(call string, write bool) any {
	row := p.kind.row(p.object, write)
	if row == nil {
		p.object.mustBeAlive(call)
		panic(fmt.Sprintf("facade: %s: a system has removed the %v from %q; ask the object for the component again",
			call, p.kind.described.GoType(), p.object.name))
	}
	return row
}

// read returns the component, for reading only. The call is named in a panic.
func read[T any](c proxyFor[T], call string) *T {
	if p := c.proxyBase(); p.object != nil {
		return p.row(call, false).(*T)
	}
	return c.heldValue()
}

// write returns the component, to set a field that no value can put out of range.
func write[T any](c proxyFor[T], call string) *T {
	if p := c.proxyBase(); p.object != nil {
		return p.row(call, true).(*T)
	}
	return c.heldValue()
}

// change edits the component. If the result fails the check of its description, it panics and stores nothing.
// The edit may be called a second time, on another value.
func change[T any](c proxyFor[T], call string, edit func(*T)) {
	p := c.proxyBase()
	kind := p.kind
	var row *T
	if p.object != nil {
		row = p.row(call, true).(*T)
	} else {
		kind = kindOf(c)
		row = c.heldValue()
	}
	before := *row
	edit(row)
	problem := kind.described.Check(row)
	if problem == nil {
		return
	}

	after := *row
	*row = before
	if p.object != nil && kind.described.Check(row) != nil {
		// A system has put the row out of range, which is not this call's mistake. So the edit is judged on a default.
		probe := kind.described.New().(*T)
		if kind.described.Check(probe) == nil {
			edit(probe)
			problem = kind.described.Check(probe)
		}
	}
	if problem != nil {
		panic(fmt.Sprintf("facade: %s on %s: %v", call, describe(p.object), problem))
	}
	*row = after
}

// refuse panics over a bad argument that the component's check would not see.
func (p *proxy) refuse(call, fix string, arguments ...any) {
	given := make([]string, len(arguments))
	for i, argument := range arguments {
		given[i] = fmt.Sprint(argument)
	}
	panic(fmt.Sprintf("facade: %s(%s) on %s: %s", call, strings.Join(given, ", "), describe(p.object), fix))
}

// mustNotBeZero guards a field in which 0 stands for the default, so that a setter would not keep what it was given.
func (p *proxy) mustNotBeZero(call string, value float32) {
	if value == 0 {
		p.refuse(call, "give a value above 0", value)
	}
}

// attachProxy writes the held value into the object's row, in place of any that it had.
func attachProxy(c builtin, o *GameObject) {
	// The world may refuse, so the proxy is bound after that, but before any observer can ask for it.
	o.scene.world.Defer(func() {
		o.dropProxy(c.GetType())
		kindOf(c).addRow(c, o)
		bindProxy(c, o)
	})
}

// bindProxy makes c the object's one proxy of its type, wherever it was before.
func bindProxy(c builtin, o *GameObject) {
	p := c.proxyBase()
	if p.object != nil {
		p.object.dropProxy(c.GetType())
	}
	o.dropProxy(c.GetType())
	*p = proxy{object: o, kind: kindOf(c), self: c, next: o.proxies}
	o.proxies = p
	o.touch()
}

// findProxy returns the object's proxy of a type, if one has been made.
func (o *GameObject) findProxy(componentType ComponentType) builtin {
	for p := o.proxies; p != nil; p = p.next {
		if p.kind == &builtinKinds[componentType] {
			return p.self
		}
	}
	return nil
}

// dropProxy detaches the object's proxy of a type, which keeps a copy of the component. The row stays as it is.
func (o *GameObject) dropProxy(componentType ComponentType) {
	for link := &o.proxies; *link != nil; link = &(*link).next {
		p := *link
		if p.kind == &builtinKinds[componentType] {
			p.kind.copyFromRow(p.self, o)
			*link = p.next
			o.touch()
			p.object = nil
			p.next = nil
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

// describe names a component's owner for a panic.
func describe(o *GameObject) string {
	if o == nil {
		return "a component that is not attached"
	}
	return fmt.Sprintf("%q", o.name)
}
