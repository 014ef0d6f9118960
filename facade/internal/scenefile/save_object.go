package scenefile

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/private"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// namedComponent is a pointer to a component, with its key in the file.
type namedComponent struct {
	name      string
	described *component.Type // It is nil for plain data.
	value     any
}

func (s *saver) writeObject(e *entry) error {
	w := s.Writer
	w.Open('{', false)
	defer w.Close()
	w.Key(objectKeys[keyName])
	w.String(e.name)
	e.idPage = int32(len(s.pages))
	e.idOffset = int32(len(w.Text))

	if parent := s.tree.Parent(e.entity); parent != 0 {
		w.Key(objectKeys[keyParent])
		w.String(s.idOf(s.entryOf(parent)))
	}
	s.writeIndex(objectKeys[keySiblingIndex], e.siblingIndex)
	s.writeIndex(objectKeys[keyWidgetIndex], e.widgetIndex)
	s.writeIfFalse(objectKeys[keyActive], !s.tree.SwitchedOff(e.entity))
	if tagged := ecs.Has[ecs.Inactive](s.world, e.entity); tagged != e.switchedOff {
		w.Key(objectKeys[keyInactiveTag])
		w.Word(strconv.AppendBool(nil, tagged))
	}
	return cmp.Or(jsonc.CheckText(e.name), s.writePose(e.entity), s.writeComponents(e.entity), s.writeScripts(e))
}

func (s *saver) writeIndex(key string, index int) {
	if index != noIndex {
		s.Writer.Key(key)
		s.Int(index)
	}
}

func (s *saver) writeIfFalse(key string, flag bool) {
	if !flag {
		s.Writer.Key(key)
		s.Writer.Word([]byte("false"))
	}
}

func (s *saver) writeComponents(e ecs.Entity) error {
	if err := s.listComponents(e); err != nil || len(s.components) == 0 {
		return err
	}
	at := s.engine.ComponentContext(e)
	s.Writer.Key(objectKeys[keyComponents])
	s.Writer.Open('{', false)
	defer s.Writer.Close()
	for _, c := range s.components {
		s.Writer.Key(c.name)
		if err := s.writeComponent(at, e, c); err != nil {
			return codec.Within(c.name, err)
		}
	}
	return nil
}

// listComponents fills s.components with what the file holds of an entity, in the order of their names.
func (s *saver) listComponents(e ecs.Entity) error {
	s.components = s.components[:0]
	for value := range s.world.Components(e) {
		t := reflect.TypeOf(value).Elem()
		c := s.byType[t]
		c.value = value
		if c.name == "" && (isPoseColumn(t) || transform.IsBookkeeping(value)) {
			continue
		}
		if c.name == "" && component.TypeOf(t) != nil {
			return fmt.Errorf("no plugin of the scene lists its component %v, so Load would fail; "+
				"add it to the Components of one that is given to systems.WithPlugins", t)
		}
		if c.name == "" {
			return fmt.Errorf(`its component %v has no name; `+
				`give the scene the option facade.WithData[%[1]v](%q), or the name "-" to leave it out`, t, t.Name())
		}
		if c.name != assetfile.LeftOut {
			s.components = append(s.components, c)
		} else if c.described != nil && s.assets.Doubt == "" {
			// Another component's stored form may need it.
			s.assets.Doubt = "the component " + c.described.Name() + " is left out"
		}
	}
	s.listPendingOffset(e)
	slices.SortFunc(s.components, func(a, b namedComponent) int { return cmp.Compare(a.name, b.name) })
	return nil
}

// listPendingOffset lists the offset of a bone that has been moved since edits were last applied, which a load would otherwise lose.
func (s *saver) listPendingOffset(e ecs.Entity) {
	offset, found := private.PendingBoneOffset(s.world, e)
	if !found {
		return
	}
	c := s.byType[reflect.TypeFor[animation.BoneOffset]()]
	if c.name == "" || c.name == assetfile.LeftOut {
		return
	}
	c.value = offset
	s.components = slices.DeleteFunc(s.components, func(old namedComponent) bool { return old.name == c.name })
	s.components = append(s.components, c)
}

func (s *saver) writeComponent(at component.Context, e ecs.Entity, c namedComponent) (err error) {
	if joints, areJoints := c.value.(*physics.Joints); areJoints {
		c.value, err = s.savedJoints(joints, e)
		if err != nil {
			return err
		}
	}
	t := reflect.TypeOf(c.value).Elem()
	if c.described == nil || t.Size() > maxUncountedBytes {
		s.Spend(t, copiesOfAComponent)
	}
	// The game does not choose what a character touches, and scenery that it builds anew is often Unsaved.
	s.dropsUnsaved = t == reflect.TypeFor[physics.Character]()
	defer func() { s.dropsUnsaved = false }()
	if c.described == nil {
		return s.Value(reflect.ValueOf(c.value).Elem())
	}
	stored, err := c.described.StoreChecked(at, c.value)
	if err != nil {
		return err
	}
	value := reflect.ValueOf(stored).Elem()
	if !s.HasFields(value.Type()) {
		return s.Value(value)
	}
	defaults, known := s.storedDefaults[c.described]
	if !known {
		defaults = reflect.ValueOf(c.described.NewStored()).Elem()
		s.storedDefaults[c.described] = defaults
	}
	return s.Fields(value, defaults)
}

func (s *saver) writeScripts(e *entry) error {
	if e.scriptCount == 0 {
		return nil
	}
	s.Writer.Key(objectKeys[keyScripts])
	s.Writer.Open('[', false)
	defer s.Writer.Close()
	for i, script := range s.scriptsOf(e) {
		if err := s.writeScript(script, s.addedIndices[int(e.firstScript)+i]); err != nil {
			return err
		}
	}
	return nil
}

func (s *saver) writeScript(script Script, addedIndex int) error {
	pointer := reflect.ValueOf(script.Value)
	name := s.scriptName(script.Value)
	if name == "" {
		return fmt.Errorf(`its script %v has no name; `+
			`give the scene the option facade.WithScript[%[1]v](%q), or the name "-" to leave it out`,
			pointer.Type(), pointer.Type().Elem().Name())
	}
	w := s.Writer
	w.Open('{', false)
	defer w.Close()
	w.Key(scriptKeys[keyType])
	w.String(name)
	s.writeIndex(scriptKeys[keyAddedIndex], addedIndex)
	s.writeIfFalse(scriptKeys[keyEnabled], script.Enabled)
	w.Key(scriptKeys[keyFields])
	s.Hold(pointer)
	s.Spend(pointer.Type().Elem(), 1)
	return codec.Within(name, s.Fields(pointer.Elem(), reflect.Value{}))
}
