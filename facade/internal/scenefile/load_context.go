package scenefile

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
)

// draftContext is the component.Context of an object that is being loaded. It reads a component as soon as
// another one asks for it, so the order in the file does not matter.
type draftContext struct {
	loader       *loader
	index, depth int
	err          error // It is the first error in a component that was asked for.
}

func (c *draftContext) World() *ecs.World { return c.loader.world }

func (c *draftContext) Sibling(name string) any { return c.component(c.index, name) }

func (c *draftContext) OfParent(name string) any {
	parent := c.loader.nodes[c.index].parent
	if parent == noParent {
		return nil
	}
	return c.component(parent, name)
}

func (c *draftContext) component(index int, name string) any {
	l := c.loader
	d := &l.drafts[index]
	c.err = cmp.Or(c.err, l.prepare(index))
	t, layers := l.findDescribed(d, name)
	if t == nil || c.err != nil {
		return nil
	}
	if early := d.readEarly.find(t); early != nil {
		return early
	}
	if done := d.pointerTo(t.GoType()); done != nil {
		d.readEarly = &earlyComponent{described: t, pointer: done, next: d.readEarly}
		return done
	}
	if c.depth >= maxContextDepth {
		c.err = l.atLast(layers, fmt.Errorf("stored forms wait for each other over %d deep, at %s; do not let two read each other", maxContextDepth, name))
		return nil
	}

	pointer, err := l.readDescribed(index, t, layers, c.depth+1)
	if err != nil {
		c.err = err
		return nil
	}
	d.readEarly = &earlyComponent{described: t, pointer: pointer, next: d.readEarly}
	return pointer
}

// findDescribed returns the described component of a name that a draft has in the file, perhaps under a former name.
func (l *loader) findDescribed(d *draft, name string) (*component.Type, []layer) {
	for _, given := range d.components {
		if t := l.byType[l.componentTypes[given.key]].described; t != nil && strings.EqualFold(t.Name(), name) {
			return t, given.layers
		}
	}
	return nil, nil
}

func (l *loader) hasDescribed(d *draft, name string) bool {
	t, _ := l.findDescribed(d, name)
	return t != nil
}

// earlyComponent is a list of the components that another has asked for, so that none is read again.
type earlyComponent struct {
	described *component.Type
	pointer   any
	next      *earlyComponent
}

func (e *earlyComponent) find(t *component.Type) any {
	for ; e != nil; e = e.next {
		if e.described == t {
			return e.pointer
		}
	}
	return nil
}

// pointerTo returns a pointer to a copy of a component that has been read in its turn, or nil.
func (d *draft) pointerTo(t reflect.Type) any {
	for _, value := range d.values {
		if reflect.TypeOf(value) == t {
			pointer := reflect.New(t)
			pointer.Elem().Set(reflect.ValueOf(value))
			return pointer.Interface()
		}
	}
	return nil
}
