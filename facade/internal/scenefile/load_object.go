package scenefile

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

type draftScript struct {
	// value is what the fields are read into. Live is the same, unless the object has the script already.
	value, live any
	fields      []layer
	addedIndex  int
	owner       int32 // It is an index in loader.drafts.
	enabled     bool
	removed     bool
}

// prepare reads all of an object that refers to nothing, and makes its scripts for references to lead to. It does so only once.
func (l *loader) prepare(index int) error {
	d := &l.drafts[index]
	if d.isPrepared {
		return nil
	}
	d.isPrepared = true
	d.widgetIndex = noIndex
	pose := PoseColumns
	for _, from := range l.nodes[index].layers {
		if err := l.prepareLayer(index, from, &pose); err != nil {
			return from.locate(err)
		}
	}
	d.values = make([]any, 0, poseCount+len(d.components))
	for _, column := range pose {
		if column != nil {
			d.values = append(d.values, column)
		}
	}
	l.findLiveScripts(d)
	return nil
}

func (l *loader) prepareLayer(index int, from layer, pose *[poseCount]any) error {
	d := &l.drafts[index]
	var keys [objectKeyCount]jsonc.Value
	_ = objectKeys.Sort(from.value, keys[:]) // The outline has done so too.
	active := !d.inactive
	err := cmp.Or(
		assetfile.Read(&l.Decoder, objectKeys[keyWidgetIndex], keys[keyWidgetIndex], &d.widgetIndex),
		assetfile.Read(&l.Decoder, objectKeys[keyActive], keys[keyActive], &active),
		assetfile.Read(&l.Decoder, objectKeys[keyInactiveTag], keys[keyInactiveTag], &d.inactiveTag),
		assetfile.ExpectOrNull(keys[keyComponents], jsonc.Object),
		assetfile.ExpectOrNull(keys[keyScripts], jsonc.Array),
		l.readPose(pose, &keys),
	)
	d.inactive = !active
	if err != nil || l.nodes[index].isBare {
		return err
	}
	return cmp.Or(l.listScripts(index, from, keys[keyScripts]), l.listComponents(d, from, &keys))
}

// listScripts lays a layer's scripts over a draft's. Its nth of a type is the nth that the draft has of that type, or else a new one.
func (l *loader) listScripts(index int, from layer, list jsonc.Value) error {
	d := &l.drafts[index]
	unmatched := len(d.scripts)
	matched := make([]bool, unmatched)
	d.scripts = slices.Grow(d.scripts, list.Len())
	for _, source := range list.Elements() {
		var keys [scriptKeyCount]jsonc.Value
		pointer, err := l.scriptType(source, &keys)
		if err != nil {
			return err
		}
		at := 0
		for at < unmatched && (matched[at] || reflect.TypeOf(d.scripts[at].value) != pointer) {
			at++
		}
		if at < unmatched {
			matched[at] = true
			d.scripts[at].fields = append(d.scripts[at].fields, from.part(keys[keyFields]))
		} else {
			if err := l.Spend(source, pointer.Elem(), 1); err != nil {
				return err
			}
			at = len(d.scripts)
			value := reflect.New(pointer.Elem()).Interface()
			fields := l.oneLayer(from.part(keys[keyFields]))
			d.scripts = append(d.scripts, draftScript{value: value, fields: fields, owner: int32(index), addedIndex: noIndex, enabled: true})
		}
		if err := l.readScriptFlags(&d.scripts[at], from, &keys); err != nil {
			return err
		}
	}
	d.scripts = slices.DeleteFunc(d.scripts, func(s draftScript) bool { return s.removed })
	return nil
}

func (l *loader) scriptType(source jsonc.Value, keys *[scriptKeyCount]jsonc.Value) (reflect.Type, error) {
	if err := scriptKeys.Sort(source, keys[:]); err != nil {
		return nil, err
	}
	if keys[keyType].Missing() {
		return nil, source.Errorf(`a script needs a "type"`)
	}
	return l.Scripts.Find("script", "the scene's option WithScript", keys[keyType])
}

func (l *loader) readScriptFlags(script *draftScript, from layer, keys *[scriptKeyCount]jsonc.Value) error {
	err := cmp.Or(
		assetfile.Read(&l.Decoder, scriptKeys[keyAddedIndex], keys[keyAddedIndex], &script.addedIndex),
		assetfile.Read(&l.Decoder, scriptKeys[keyEnabled], keys[keyEnabled], &script.enabled),
		assetfile.Read(&l.Decoder, scriptKeys[keyScriptRemoved], keys[keyScriptRemoved], &script.removed),
	)
	if !from.in.isTop {
		script.addedIndex = noIndex // It counts among the scripts of its own file.
	}
	return err
}

// findLiveScripts pairs a draft's scripts with those that its object has, by their types.
// While editing no script has a state to keep, so only those that keep their order are paired.
func (l *loader) findLiveScripts(d *draft) {
	live := slices.Clone(d.liveScripts)
	for i := range d.scripts {
		script := &d.scripts[i]
		script.live = script.value
		at := slices.IndexFunc(live, func(other any) bool { return reflect.TypeOf(other) == reflect.TypeOf(script.value) })
		if at == 0 || at > 0 && !l.into.IsEditing() {
			script.live = live[at]
			live = slices.Delete(live, at, at+1)
		} else if l.into.IsEditing() {
			live = nil
		}
	}
}

func (l *loader) readScripts(index int) error {
	for _, script := range l.drafts[index].scripts {
		if err := l.readLayers(index, script.fields, reflect.ValueOf(script.value).Elem()); err != nil {
			return codec.Within(l.scriptName(script.value), err)
		}
	}
	return nil
}
