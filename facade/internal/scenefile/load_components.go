package scenefile

import (
	"reflect"
	"slices"
	"strings"

	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// readComponentsFromRoot reads an object's components after those of its ancestors, which a stored form may ask for.
func (l *loader) readComponentsFromRoot(index int) error {
	var buffer [16]int
	unread := buffer[:0]
	for at := index; at != noParent && !l.drafts[at].componentsRead; at = l.drafts[at].parent {
		unread = append(unread, at)
	}
	for _, at := range slices.Backward(unread) {
		if err := l.readComponents(at); err != nil {
			return objectError{err, at}
		}
		l.drafts[at].componentsRead = true
	}
	return nil
}

func (l *loader) readComponents(index int) error {
	d := &l.drafts[index]
	var buffer [16]reflect.Type
	given := buffer[:0]
	for key, source := range d.components.Members() {
		at, err := l.componentKeys.Find("component", key)
		if err != nil {
			return err
		}
		value, err := l.readComponent(index, at, source)
		if err != nil {
			return err
		}
		if slices.Contains(given, value.Type()) {
			return codec.Within(l.componentKeys[at], key.Errorf("it is given twice"))
		}
		given = append(given, value.Type())
		d.values = append(d.values, value.Interface())
		if err := checkJointEnds(d.values[len(d.values)-1], d.object.Entity()); err != nil {
			return codec.Within(jointsName, atLine(source, err))
		}
	}
	return nil
}

// readComponent takes an index in componentKeys.
func (l *loader) readComponent(index, at int, source jsonc.Value) (reflect.Value, error) {
	described := l.byType[l.componentTypes[at]].described
	if described == nil {
		value, err := l.readData(l.componentTypes[at], source)
		return value, codec.Within(l.componentKeys[at], err)
	}
	pointer, err := l.readDescribed(index, described, source, 0)
	if err != nil {
		return reflect.Value{}, err
	}
	return reflect.ValueOf(pointer).Elem(), nil
}

// copiesOfAComponent is how many times a component is in memory during a load: as decoded, as boxed, and in its table.
const copiesOfAComponent = 3

func (l *loader) readData(t reflect.Type, source jsonc.Value) (reflect.Value, error) {
	if err := l.Spend(source, t, copiesOfAComponent); err != nil {
		return reflect.Value{}, err
	}
	value := reflect.New(t).Elem()
	return value, l.Value(source, value)
}

// maxContextDepth bounds how many stored forms may be waiting for each other, as those that read each other would for ever.
const maxContextDepth = 64

// readDescribed returns a pointer to one component of a draft. The depth counts the stored forms that are waiting for it.
func (l *loader) readDescribed(index int, t *component.Type, source jsonc.Value, depth int) (any, error) {
	if early := l.drafts[index].readEarly.find(t); early != nil {
		return early, nil
	}
	if err := l.engine.CheckComponent(t); err != nil {
		return nil, atLine(source, err)
	}
	// The built-in components are small, and any file that the limits on its text let through may be full of them.
	if t.GoType().Size() > maxUncountedBytes {
		if err := l.Spend(source, t.GoType(), copiesOfAComponent); err != nil {
			return nil, codec.Within(t.Name(), err)
		}
	}
	stored := t.NewStored()
	if err := l.Value(source, reflect.ValueOf(stored).Elem()); err != nil {
		return nil, codec.Within(t.Name(), err)
	}

	outer := l.context
	l.context = draftContext{loader: l, index: index, depth: depth}
	pointer, err := t.Restore(&l.context, stored)
	inOther := l.context.err
	l.context = outer
	if inOther != nil {
		return nil, inOther // It is the cause of whatever else has gone wrong.
	}
	return pointer, codec.Within(t.Name(), atLine(source, err))
}

// maxUncountedBytes is the size up to which a described component does not count against the budget.
const maxUncountedBytes = 512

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
	parent := c.loader.drafts[c.index].parent
	if parent == noParent {
		return nil
	}
	return c.component(parent, name)
}

func (c *draftContext) component(index int, name string) any {
	l := c.loader
	d := &l.drafts[index]
	t, source := l.findDescribed(d, name)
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
		c.err = source.Errorf("stored forms wait for each other over %d deep, at %s; do not let two read each other", maxContextDepth, name)
		return nil
	}

	pointer, err := l.readDescribed(index, t, source, c.depth+1)
	if err != nil {
		c.err = err
		return nil
	}
	d.readEarly = &earlyComponent{described: t, pointer: pointer, next: d.readEarly}
	return pointer
}

// findDescribed returns the described component of a name that a draft has in the file, perhaps under a former name.
func (l *loader) findDescribed(d *draft, name string) (*component.Type, jsonc.Value) {
	for key, source := range d.components.Members() {
		at, err := l.componentKeys.Find("component", key)
		if err != nil {
			continue // The key is reported in its turn.
		}
		if t := l.byType[l.componentTypes[at]].described; t != nil && strings.EqualFold(t.Name(), name) {
			return t, source
		}
	}
	return nil, jsonc.Value{}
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
