package inspector

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
)

var (
	durationType   = reflect.TypeFor[time.Duration]()
	quaternionType = reflect.TypeFor[mgl32.Quat]()
)

// textMarshaller is a pointer to a value that a file holds as text.
type textMarshaller interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

func isText(t reflect.Type) bool {
	// A struct may have the methods from a field that it embeds, and they would not cover the rest.
	borrows := t.Kind() == reflect.Struct && t.NumField() > 1 &&
		slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return f.Anonymous && isText(f.Type) })
	return !borrows && reflect.PointerTo(t).Implements(reflect.TypeFor[textMarshaller]())
}

// hasFields reports whether a file holds a type as an object of its fields.
func hasFields(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t != quaternionType && !isText(t) && !isHandle(t)
}

func isWhole(t reflect.Type) bool { return t.Kind() >= reflect.Int && t.Kind() <= reflect.Uint64 }

func isNumber(t reflect.Type) bool {
	return isWhole(t) || t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64
}

// isVector reports whether a type is a few plain numbers. Those with a type of their own may be enums or references.
func isVector(t reflect.Type) bool {
	return t.Kind() == reflect.Array && t.Len() <= len(axisNames) && isNumber(t.Elem()) && t.Elem().PkgPath() == ""
}

// addFields adds a row for each field of a struct, or one for any other value.
func (in *Inspector) addFields(b *block, p *place) {
	if !hasFields(p.typ) {
		in.addField(b, p)
		return
	}
	fields := p.fields()
	// A component's enum, such as a shape, says what its other fields mean, and so comes first.
	if first := slices.IndexFunc(fields, func(f *place) bool { return f.hint.Enum != nil }); first > 0 && p.record.part != nil {
		enum := fields[first]
		fields = slices.Insert(slices.Delete(fields, first, first+1), 0, enum)
	}
	for _, field := range fields {
		in.addField(b, field)
	}
}

// addField adds the editor that suits a place's type and hint, and returns its first row.
func (in *Inspector) addField(b *block, p *place) *facade.GameObject {
	t := p.typ
	names := in.enumNames(p)
	switch kind := t.Kind(); {
	case isReference(t):
		return in.addReference(b, p)
	case isAsset(t):
		return in.addAsset(b, p)
	case names != nil:
		return in.addEnum(b, p, names)
	case p.hint.Flags != nil:
		return in.addFlags(b, p)
	case t == durationType:
		return in.addText(b, durationText(p))
	case t == quaternionType:
		return in.addNumbers(b, p, rotationNumbers(p))
	case isText(t):
		return in.addText(b, marshalledText(p))
	case kind == reflect.Bool:
		return in.addBool(b, p)
	case kind == reflect.String && p.hint.Choices != nil:
		return in.addChoice(b, p)
	case kind == reflect.String:
		return in.addText(b, stringText(p))
	case isNumber(t):
		return in.addNumber(b, scalarNumber(p))
	case isColor(p):
		return in.addColor(b, p)
	case isVector(t):
		return in.addNumbers(b, p, vectorNumbers(p))
	case kind == reflect.Array || kind == reflect.Slice && t.Elem() != reflect.TypeFor[byte]():
		return in.addList(b, p)
	case kind == reflect.Struct && len(p.fields()) > 0:
		return in.addStruct(b, p)
	case kind == reflect.Pointer:
		return in.addOptional(b, p)
	}
	return in.addReadOnly(b, p)
}

// labelWidthAt leaves a label's right edge where it is, however deep in folds the label lies.
func labelWidthAt(p *place) float32 {
	return max(labelWidth-float32(p.indent*indentWidth), 2*indentWidth)
}

// addRow adds a place's label, and beside it some controls.
func (in *Inspector) addRow(b *block, p *place, controls ...*widgets.Element) (row, label *facade.GameObject) {
	title := in.label(p.label, labelWidthAt(p)).Name(p.path + "/Label").Keep(&label)
	row = line(append([]*widgets.Element{title}, controls...)...).BuildIn(b.column)
	in.markOverride(b, p, row, label)
	return row, label
}

// markOverride colours the label of a field that overrides a prefab's, and gives its row a button that takes that back.
// The label may be nil.
func (in *Inspector) markOverride(b *block, p *place, row, label *facade.GameObject) {
	part := p.record.part
	if part == nil || p.top != p {
		return
	}
	isOverridden := func(id string) bool { return in.doc.IsOverridden(id, *part, p.name) }
	revert := func() {
		in.check(in.changeEach(func(id string) error {
			if !isOverridden(id) {
				return nil
			}
			return in.doc.Revert(id, *part, p.name)
		}))
	}

	var button *facade.GameObject
	b.onShow(func() {
		overridden := slices.ContainsFunc(in.ids, isOverridden)
		if button == nil && !overridden {
			return
		}
		if button == nil {
			button = iconButton("←", "Revert to the prefab's value", revert).Name(p.path + "/Revert").BuildIn(row)
			button.GetTransform().GetChildren()[0].GetGameObject().GetWidget().SetColor(look.Prefab)
		}
		setActive(button, overridden)
		if label == nil {
			return
		}
		color := look.Dim
		if overridden {
			color = look.Prefab
		}
		label.GetWidget().SetColor(color)
	})
}

func (in *Inspector) addReadOnly(b *block, p *place) *facade.GameObject {
	var text *facade.GameObject
	row, _ := in.addRow(b, p, clipped(widgets.Label("").Color(look.Dim).Name(p.path).Keep(&text)).Tooltip("This cannot be edited here"))
	b.onShow(func() {
		summary, all := same(p, func(target int) string { return summaryOf(p.value(target)) })
		if !all {
			summary = mixed
		}
		text.GetWidget().SetText(in.elide(summary, in.width-labelWidth-rowGap))
	})
	return row
}

// summaryOf never prints what a value holds, which may be huge or contain itself.
func summaryOf(v reflect.Value) string {
	switch kind := v.Kind(); {
	case kind == reflect.Map:
		return counted(v.Len(), "entry", "entries")
	case kind == reflect.Slice:
		return counted(v.Len(), "byte", "bytes")
	case v.CanComplex():
		return fmt.Sprint(v.Complex())
	case kind != reflect.Struct && v.IsZero():
		return "None"
	}
	return v.Type().String()
}

func counted(count int, one, several string) string {
	if count == 1 {
		return "1 " + one
	}
	return strconv.Itoa(count) + " " + several
}
