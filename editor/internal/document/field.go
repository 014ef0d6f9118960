package document

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/facet/facet/editor/internal/document/jsonedit"
)

// Field is a new value for a top-level field of a part's stored form. The name is empty if that is no struct.
type Field struct {
	Name string
	// Value is a json.RawMessage, or a pointer to a value that shares no slice or map with the live one.
	Value any
}

// SetField is SetFields for one field.
func (d *Document) SetField(id string, part Part, field string, value any) error {
	return d.SetFields(id, part, Field{field, value})
}

// SetFields sets fields at once, so that the part is checked only when it has them all. It writes only what differs from the live values.
func (d *Document) SetFields(id string, part Part, fields ...Field) error {
	settings := make([]setting, len(fields))
	for i, field := range fields {
		settings[i] = setting{id, part, field.Name}
	}
	return d.set(func() error {
		p, err := d.findPart(id, part)
		if err != nil {
			return err
		}
		changes := make([]fieldChange, len(fields))
		for i, field := range fields {
			changes[i], err = d.changeOf(p, field)
			if err != nil {
				return fmt.Errorf("the %s of %s: %w", part.Name, id, err)
			}
		}
		for _, change := range changes {
			d.writeField(p, change)
		}
		return nil
	}, settings...)
}

type fieldChange struct {
	name      string
	old, next *jsonedit.Node // The old one is nil if it cannot be encoded.
}

func (d *Document) changeOf(p livePart, field Field) (change fieldChange, err error) {
	live := p.stored
	for name := range strings.SplitSeq(field.Name, ".") { // A hidden field of an embedded struct has a prefix.
		if field.Name == "" {
			break
		}
		if live.Kind() == reflect.Struct {
			live = live.FieldByName(name)
		} else {
			live = reflect.Value{}
		}
	}
	if !live.IsValid() || !live.CanInterface() {
		return change, fmt.Errorf("it has no exported field %s", field.Name)
	}
	change.name = field.Name
	change.old, _ = d.encode(live.Addr().Interface())
	change.next, err = d.encode(field.Value)
	return change, err
}

func (d *Document) encode(value any) (*jsonedit.Node, error) {
	if text, isJSON := value.(json.RawMessage); isJSON {
		return parseJSON(text)
	}
	text, err := d.file.Encode(value)
	if err != nil {
		return nil, err
	}
	return jsonedit.Parse(string(text)), nil
}

func parseJSON(text json.RawMessage) (*jsonedit.Node, error) {
	if err := json.Unmarshal(text, new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("the value is not JSON: %w", err)
	}
	return jsonedit.Parse(string(text)), nil
}

func (d *Document) writeField(p livePart, change fieldChange) {
	if jsonedit.Equal(change.old, change.next) {
		return
	}
	node := ensureFieldsNode(d.ensureOwnValues(p.owner), p.Part)
	switch t := p.stored.Type(); {
	case change.name != "":
		mergeField(node, change.name, change.old, change.next, t)
	case node.IsEmpty():
		node.Replace(changesOf(change.old, change.next, t))
	default:
		merge(node, change.old, change.next, t)
	}
	d.raiseVersionFor(p.Part, node)
}

// SetScriptEnabled enables or disables a script.
func (d *Document) SetScriptEnabled(id string, part Part, enabled bool) error {
	return d.set(func() error {
		p, err := d.findPart(id, part)
		if err != nil {
			return err
		}
		script, isScript := p.script.(interface{ IsEnabled() bool })
		if !isScript {
			return fmt.Errorf("the %s of %s is no script, and so cannot be disabled", part.Name, id)
		}
		if script.IsEnabled() != enabled {
			putFlag(ensurePartNode(d.ensureOwnValues(p.owner), part, jsonedit.Compact), keyEnabled, enabled)
		}
		return nil
	}, setting{id, part, keyEnabled})
}
