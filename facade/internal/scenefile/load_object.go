package scenefile

import (
	"cmp"
	"reflect"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// readOutline reads all of an object that refers to nothing, and makes the object and its scripts for references to lead to.
func (l *loader) readOutline(index int, entity ecs.Entity) error {
	d := &l.drafts[index]
	var keys [objectKeyCount]jsonc.Value
	if err := objectKeys.Sort(d.source, keys[:]); err != nil {
		return err
	}
	id := ""
	active := true
	err := cmp.Or(
		read(l, objectKeys[keyName], keys[keyName], &d.name),
		read(l, objectKeys[keyID], keys[keyID], &id),
		read(l, objectKeys[keySiblingIndex], keys[keySiblingIndex], &d.siblingIndex),
		read(l, objectKeys[keyWidgetIndex], keys[keyWidgetIndex], &d.widgetIndex),
		read(l, objectKeys[keyActive], keys[keyActive], &active),
		read(l, objectKeys[keyInactiveTag], keys[keyInactiveTag], &d.inactiveTag),
		expectOrNull(keys[keyComponents], jsonc.Object),
		expectOrNull(keys[keyScripts], jsonc.Array),
		l.readPose(d, &keys),
	)
	if err != nil {
		return err
	}
	d.object = l.into.NewObject(entity, d.name)
	d.inactive = !active
	d.components = keys[keyComponents]

	if other, taken := l.byID[id]; taken {
		return keys[keyID].Errorf("the object at line %d has that id too", l.drafts[other].source.Line())
	}
	if id != "" {
		l.byID[id] = index
	}
	if _, taken := l.byName[d.name]; taken {
		l.byName[d.name] = ambiguous
	} else {
		l.byName[d.name] = index
	}

	d.firstScript = len(l.scripts)
	for _, source := range keys[keyScripts].Elements() {
		if err := l.makeScript(index, source); err != nil {
			return err
		}
	}
	return nil
}

// makeScript makes a zero script of the type that the file names. Its fields are read later.
func (l *loader) makeScript(owner int, source jsonc.Value) error {
	var keys [scriptKeyCount]jsonc.Value
	if err := scriptKeys.Sort(source, keys[:]); err != nil {
		return err
	}
	if keys[keyType].Missing() {
		return source.Errorf(`a script needs a "type"`)
	}
	pointer, err := l.Scripts.find("script", "WithScript", keys[keyType])
	if err != nil {
		return err
	}
	script := draftScript{owner: int32(owner), fields: keys[keyFields], addedIndex: noIndex, enabled: true}
	err = cmp.Or(
		l.Spend(source, pointer.Elem(), 1),
		read(l, scriptKeys[keyAddedIndex], keys[keyAddedIndex], &script.addedIndex),
		read(l, scriptKeys[keyEnabled], keys[keyEnabled], &script.enabled),
	)
	if err != nil {
		return err
	}
	script.value = reflect.New(pointer.Elem()).Interface()
	l.scripts = append(l.scripts, script)
	return nil
}

func (l *loader) scriptsOf(index int) []draftScript {
	end := len(l.scripts)
	if index+1 < len(l.drafts) {
		end = l.drafts[index+1].firstScript
	}
	return l.scripts[l.drafts[index].firstScript:end]
}

func (l *loader) readScripts(index int) error {
	for _, script := range l.scriptsOf(index) {
		if err := l.Value(script.fields, reflect.ValueOf(script.value).Elem()); err != nil {
			return codec.Within(l.scriptName(script.value), err)
		}
	}
	return nil
}

func (l *loader) readParent(index int) (err error) {
	d := &l.drafts[index]
	if parent := member(d.source, objectKeys[keyParent]); parent.Kind() != jsonc.Null {
		d.parent, err = l.findObject(parent)
	}
	return codec.Within(objectKeys[keyParent], err)
}

// checkNoCycle climbs from an object until it meets one that any climb has visited, so that all climbs together take linear time.
// visitedFrom has for each object the index, plus one, of the object from which it was first reached.
func (l *loader) checkNoCycle(index int, visitedFrom []int32) error {
	thisClimb := int32(index + 1)
	at := index
	for at != noParent && visitedFrom[at] == 0 {
		visitedFrom[at] = thisClimb
		at = l.drafts[at].parent
	}
	if at != noParent && visitedFrom[at] == thisClimb {
		parent := member(l.drafts[index].source, objectKeys[keyParent])
		return parent.Errorf("its parents make a cycle: %s is beneath itself", l.describe(at))
	}
	return nil
}
