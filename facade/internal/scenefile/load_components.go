package scenefile

import (
	"reflect"
	"slices"

	"github.com/facet/facet/component"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// readComponentsFromRoot reads an object's components after those of its ancestors, which a stored form may ask for.
func (l *loader) readComponentsFromRoot(index int) error {
	var buffer [16]int
	unread := buffer[:0]
	for at := index; at != noParent && l.drafts[at].isWanted && !l.drafts[at].componentsRead; at = l.nodes[at].parent {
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

// givenComponent is one that an object has, and the layers that say something of it.
type givenComponent struct {
	key    int // It is an index in componentKeys.
	layers []layer
}

// listComponents adds the components that one of an object's layers gives, and takes off those that it is without.
func (l *loader) listComponents(d *draft, from layer, keys *[objectKeyCount]jsonc.Value) error {
	has := func(t reflect.Type) int {
		return slices.IndexFunc(d.components, func(c givenComponent) bool { return l.componentTypes[c.key] == t })
	}
	for _, name := range keys[keyWithout].Elements() {
		if isPoseKey(name) {
			continue
		}
		key, err := l.componentKeys.Find("part of a pose, or component", name)
		if err != nil {
			return err
		}
		if i := has(l.componentTypes[key]); i >= 0 {
			d.components = slices.Delete(d.components, i, i+1)
		}
	}

	var buffer [16]reflect.Type
	given := buffer[:0]
	d.components = slices.Grow(d.components, keys[keyComponents].Len()/2)
	for name, source := range keys[keyComponents].Members() {
		key, err := l.componentKeys.Find("component", name)
		if err != nil {
			return err
		}
		t := l.componentTypes[key]
		if slices.Contains(given, t) {
			return codec.Within(l.componentKeys[key], name.Errorf("it is given twice"))
		}
		given = append(given, t)
		if i := has(t); i >= 0 {
			d.components[i].layers = append(d.components[i].layers, from.part(source))
		} else {
			d.components = append(d.components, givenComponent{key, l.oneLayer(from.part(source))})
		}
	}
	return nil
}

func (l *loader) readComponents(index int) error {
	d := &l.drafts[index]
	for _, given := range d.components {
		value, err := l.readComponent(index, given)
		if err != nil {
			return err
		}
		d.values = append(d.values, value.Interface())
		if err := checkJointEnds(d.values[len(d.values)-1], d.object.Entity()); err != nil {
			return codec.Within(jointsName, l.atLast(given.layers, err))
		}
	}
	return nil
}

func (l *loader) readComponent(index int, given givenComponent) (reflect.Value, error) {
	t := l.componentTypes[given.key]
	described := l.byType[t].described
	if described == nil {
		value, err := l.readData(index, t, given.layers)
		return value, codec.Within(l.componentKeys[given.key], err)
	}
	pointer, err := l.readDescribed(index, described, given.layers, 0)
	if err != nil {
		return reflect.Value{}, err
	}
	return reflect.ValueOf(pointer).Elem(), nil
}

// copiesOfAComponent is how many times a component is in memory during a load: as decoded, as boxed, and in its table.
const copiesOfAComponent = 3

func (l *loader) readData(index int, t reflect.Type, layers []layer) (reflect.Value, error) {
	if err := l.Spend(layers[0].value, t, copiesOfAComponent); err != nil {
		return reflect.Value{}, err
	}
	value := reflect.New(t).Elem()
	return value, l.readLayers(index, layers, value)
}

// maxContextDepth bounds how many stored forms may be waiting for each other, as those that read each other would for ever.
const maxContextDepth = 64

// readDescribed returns a pointer to one component of a draft. The depth counts the stored forms that are waiting for it.
func (l *loader) readDescribed(index int, t *component.Type, layers []layer, depth int) (any, error) {
	if early := l.drafts[index].readEarly.find(t); early != nil {
		return early, nil
	}
	stored, err := l.readStored(index, t, layers)
	if err != nil {
		return nil, err
	}
	return l.restore(index, t, stored, layers, depth)
}

// readStored returns a pointer to a component's stored form.
func (l *loader) readStored(index int, t *component.Type, layers []layer) (any, error) {
	if err := l.engine.CheckComponent(t); err != nil {
		return nil, l.atLast(layers, err)
	}
	// The built-in components are small, and any file that the limits on its text let through may be full of them.
	if t.GoType().Size() > maxUncountedBytes {
		if err := l.Spend(layers[0].value, t.GoType(), copiesOfAComponent); err != nil {
			return nil, codec.Within(t.Name(), err)
		}
	}
	stored := t.NewStored()
	return stored, codec.Within(t.Name(), l.readLayers(index, layers, reflect.ValueOf(stored).Elem()))
}

func (l *loader) restore(index int, t *component.Type, stored any, layers []layer, depth int) (any, error) {
	outer := l.context
	l.context = draftContext{loader: l, index: index, depth: depth}
	pointer, err := t.Restore(&l.context, stored)
	inOther := l.context.err
	l.context = outer
	if inOther != nil {
		return nil, inOther // It is the cause of whatever else has gone wrong.
	}
	return pointer, codec.Within(t.Name(), l.atLast(layers, err))
}

// maxUncountedBytes is the size up to which a described component does not count against the budget.
const maxUncountedBytes = 512
