package facade

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/systems/transform"
)

type namedComponent struct {
	name  string
	kind  *storedKind // nil for the game's own data
	value any
}

func (v *saver) object(entry *saveEntry) error {
	s := v.scene
	w := v.Writer
	e := entry.entity
	w.Open('{', false)
	w.Key(objectKeys[keyName])
	w.String(entry.name())
	entry.page = len(v.pages)
	entry.idFrom = len(w.Text)
	if parent := s.tree.Parent(e); parent != 0 {
		w.Key(objectKeys[keyParent])
		w.String(v.idOf(v.entryOf(parent)))
	}
	if entry.siblingIndex >= 0 {
		w.Key(objectKeys[keySiblingIndex])
		v.Int(entry.siblingIndex)
	}
	if entry.widgetIndex >= 0 {
		w.Key(objectKeys[keyWidgetIndex])
		v.Int(entry.widgetIndex)
	}
	if !s.tree.Active(e) {
		w.Key(objectKeys[keyActive])
		w.Word([]byte("false"))
	}
	err := cmp.Or(jsonc.CheckText(entry.name()), v.pose(e), v.writeComponents(e), v.scripts(entry.object))
	w.Close()
	return err
}

func (v *saver) pose(e ecs.Entity) error {
	world := v.scene.world
	w := v.Writer
	pose := v.scene.tree.LocalPose(e)
	p := pose.Position
	r := pose.Rotation
	s := pose.Scale
	for i, numbers := range [...][]float32{p[:], {r.V[0], r.V[1], r.V[2], r.W}, s[:]} {
		if !finite(numbers...) {
			return fmt.Errorf("its %s is %v", poseKeys[i], slices.Clone(numbers))
		}
		if !slices.Equal(numbers, [...][]float32{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}[i]) {
			w.Key(poseKeys[i])
			v.Floats(numbers...)
		}
	}
	has := [...]bool{ecs.Has[transform.Position](world, e), ecs.Has[transform.Rotation](world, e), ecs.Has[transform.Scale](world, e), ecs.Has[transform.WorldMatrix](world, e)}
	if slices.Contains(has[:], false) {
		w.Key(objectKeys[keyWithout])
		w.Open('[', true)
		for i := range has {
			if !has[i] {
				w.String(poseKeys[i])
			}
		}
		w.Close()
	}
	return nil
}

func (v *saver) writeComponents(e ecs.Entity) error {
	s := v.scene
	v.components = v.components[:0]
	for component := range s.world.Components(e) {
		t := reflect.TypeOf(component).Elem()
		if kind := storedKindOf[t]; kind != nil {
			v.components = append(v.components, namedComponent{kind.name, kind, component})
		} else if name := s.catalog.data.first[t]; name != "" && name != leftOut {
			v.components = append(v.components, namedComponent{name, nil, component})
		} else if name == "" && !transform.IsBookkeeping(component) && !slices.ContainsFunc(newObjectColumns, func(column any) bool { return reflect.TypeOf(column) == t }) {
			return fmt.Errorf(`its component %v has no name; give the scene the option facade.WithData[%[1]v](%q), or the name "-" to leave it out`, t, t.Name())
		}
	}
	if len(v.components) == 0 {
		return nil
	}
	slices.SortFunc(v.components, func(a, b namedComponent) int { return cmp.Compare(a.name, b.name) })
	at := storage{s, animatedModel(s.world, e), animatedModel(s.world, s.tree.Parent(e))}
	v.Writer.Key(objectKeys[keyComponents])
	v.Writer.Open('{', false)
	defer v.Writer.Close()
	for _, c := range v.components {
		v.Writer.Key(c.name)
		if err := v.component(at, c); err != nil {
			return codec.Within(c.name, err)
		}
	}
	return nil
}

func (v *saver) component(at storage, c namedComponent) error {
	if c.kind == nil {
		return v.Value(reflect.ValueOf(c.value).Elem())
	}
	stored, err := c.kind.store(at, c.value)
	if err != nil {
		return err
	}
	if value := reflect.ValueOf(stored).Elem(); value.Kind() != reflect.Struct {
		return v.Value(value)
	}
	return v.Fields(reflect.ValueOf(stored).Elem(), c.kind.defaults)
}

func (v *saver) scripts(o *GameObject) error {
	w := v.Writer
	opened := false
	for s := range v.scriptsOf(o) {
		t := reflect.TypeOf(s.value)
		name := v.scene.catalog.scripts.first[t]
		if name == "" {
			return fmt.Errorf(`its script %v has no name; give the scene the option facade.WithScript[%[1]v](%q), or the name "-" to leave it out`, t, t.Elem().Name())
		}
		if !opened {
			w.Key(objectKeys[keyScripts])
			w.Open('[', false)
			opened = true
		}
		w.Open('{', false)
		w.Key(scriptKeys[keyType])
		w.String(name)
		if v.added[0] >= 0 {
			w.Key(scriptKeys[keyAddedIndex])
			v.Int(v.added[0])
		}
		v.added = v.added[1:]
		if s.disabled {
			w.Key(scriptKeys[keyEnabled])
			w.Word([]byte("false"))
		}
		w.Key(scriptKeys[keyFields])
		v.Hold(reflect.ValueOf(s.value))
		if err := v.Fields(reflect.ValueOf(s.value).Elem(), reflect.Value{}); err != nil {
			return codec.Within(name, err)
		}
		w.Close()
	}
	if opened {
		w.Close()
	}
	return nil
}
