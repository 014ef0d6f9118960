package scenefile

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/values/plan"
)

// target is where a reference leads. With no entry it leads nowhere, as to something that has been destroyed.
type target struct {
	entry *entry
	// These are indices among Types.Proxies, and among the entry's scripts and joints. All are -1 for the object itself.
	proxy, script, joint int
}

// idOf returns an object's name if that tells it apart, and otherwise the name with a number.
func (s *saver) idOf(e *entry) string {
	if e.id != "" {
		return e.id
	}
	e.id = e.name
	if e.name == "" || s.nameCounts[e.name] > 1 || strings.Contains(e.name, "#") {
		s.idCounts[e.name]++
		e.id += "#" + strconv.Itoa(s.idCounts[e.name])
	}
	return e.id
}

// referenceIn returns the entity, or the pointer for Source.Resolve, that a value holds. It reports false if
// the value does not lead into a scene. An interface that holds a nil pointer counts as the zero Entity.
func (s *saver) referenceIn(value reflect.Value) (reference any, isReference bool) {
	if value.Kind() == reflect.Interface && value.Elem().Kind() == reflect.Pointer && value.Elem().IsNil() {
		return ecs.Entity(0), true
	}
	if s.types.IsHandle(value.Type()) {
		return value.Addr().Interface(), true
	}
	reference = value.Interface()
	t := reflect.TypeOf(reference)
	return reference, t == entityType || s.types.leadsIntoScene(t)
}

// resolve takes a result of referenceIn.
func (s *saver) resolve(reference any) (to target, err error) {
	var script any
	e, isEntity := reference.(ecs.Entity)
	if !isEntity {
		e, script, err = s.source.Resolve(reference)
	}
	if s.listLate != nil && e != 0 {
		s.listLate()
	}
	switch {
	case script != nil && s.scriptName(script) == assetfile.LeftOut:
		return to, fmt.Errorf("it refers to a %T, which files leave out; %s", reference, codec.LeaveOut)
	case err != nil:
		return to, err
	case !s.world.Alive(e) || s.source.Destroyed(e):
		return to, nil
	case s.entryAt[e.Index()] == unsaved && s.dropsUnsaved:
		return to, nil
	case s.entryAt[e.Index()] == unsaved:
		return to, fmt.Errorf("it refers to an object that is Unsaved; %s, and find the object again in Start", codec.LeaveOut)
	}
	to.entry = s.entryOf(e)
	to.proxy = s.types.proxyIndex(reflect.TypeOf(reference))
	to.joint = s.source.JointIndex(reference)
	to.script = slices.IndexFunc(s.scriptsOf(to.entry), func(other Script) bool { return other.Value == script })
	return to, nil
}

// rank orders the references that are keys of a map, as their targets lie in the file. It is the Encoder's Rank.
func (s *saver) rank(value reflect.Value) int {
	if value.IsZero() {
		return 0
	}
	reference, isReference := s.referenceIn(value)
	if !isReference {
		return s.assets.RankOf(value)
	}
	to, err := s.resolve(reference)
	if err != nil {
		return s.assets.RankOf(value) // Any rank will do, since writing the key fails.
	}
	if to.entry == nil {
		return -1
	}

	const ranksPerObject = 256
	within := 1 + to.proxy
	if to.script >= 0 {
		within = min(1+len(s.types.Proxies)+to.script, ranksPerObject-1)
	} else if to.joint >= 0 {
		within = min(1+len(s.types.Proxies)+int(to.entry.scriptCount)+to.joint, ranksPerObject-1)
	}
	return int(s.entryAt[to.entry.entity.Index()])*ranksPerObject + within
}

// writeReference is the Encoder's Reference. It reports false for a pointer to plain data, which it leaves to the Encoder.
func (s *saver) writeReference(value reflect.Value) (written bool, err error) {
	reference, isReference := s.referenceIn(value)
	if !isReference {
		return s.writeAsset(value)
	}
	to, err := s.resolve(reference)
	inInterface := value.Kind() == reflect.Interface
	switch {
	case err != nil:
		return true, err
	case to.entry == nil:
		s.Null()
	case inInterface && value.Elem().Type() == entityType:
		return true, fmt.Errorf("an interface that holds a %v cannot be saved; give the field that type", entityType)
	case !inInterface && to.script <= 0 && to.joint <= 0:
		s.Writer.String(s.idOf(to.entry)) // The field's type says which part of the object is meant.
	default:
		s.writeFullReference(to)
	}
	return true, nil
}

func (s *saver) writeFullReference(to target) {
	w := s.Writer
	w.Open('{', true)
	w.Key(referenceKeys[keyObject])
	w.String(s.idOf(to.entry))
	if to.script >= 0 {
		w.Key(referenceKeys[keyScript])
		s.Int(to.script)
	} else if to.joint >= 0 {
		w.Key(referenceKeys[keyJoint])
		s.Int(to.joint)
	} else if to.proxy >= 0 {
		w.Key(referenceKeys[keyComponent])
		w.String(s.types.Proxies[to.proxy].Name)
	}
	w.Close()
}

// writeAsset writes a pointer or an interface that does not lead into the scene. It reports false for a pointer to plain data.
func (s *saver) writeAsset(value reflect.Value) (written bool, err error) {
	held := value.Interface()
	if s.assets.WriteNamed(held) {
		return true, nil
	}
	if value.Kind() == reflect.Interface {
		return true, fmt.Errorf("an interface that holds a %T cannot be saved; give the field that type, or %s", held, codec.LeaveOut)
	}
	if written, err := s.assets.WriteAsset(held); written {
		return true, err
	}
	switch {
	case slices.Contains(s.types.Tasks, value.Type()):
		return true, fmt.Errorf("a %T cannot be saved; %s, and start it again in OnEnable", held, codec.LeaveOut)
	case plan.IsOutside(value.Type().Elem()):
		return true, s.assets.NeedsName(value.Type())
	case value.Elem().Kind() == reflect.Map && value.Elem().Len() == 1:
		s.assets.Doubt = `a pointer to a map whose only key is "asset" reads as a named asset`
	}
	return false, nil
}
