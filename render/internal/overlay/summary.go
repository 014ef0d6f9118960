package overlay

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/facet/facet/component"
	"github.com/facet/facet/internal/values/plan"
)

// A summary leaves out what passes these.
const (
	maxDepth    = 2
	maxElements = 4
	maxLetters  = 40
)

// summary writes a value on one line. It follows no pointer and calls no method,
// so nothing that a game holds can make it hang or panic.
func summary(v reflect.Value, hints []component.Hint) string {
	if v.Kind() == reflect.Struct {
		return strings.Join(fieldTexts(v, hints, maxDepth), " ")
	}
	return hintedText(v, hintFor(hints, ""), maxDepth+1)
}

// fieldTexts writes each exported field as Name=value. Those of an embedded struct count as the struct's own.
func fieldTexts(v reflect.Value, hints []component.Hint, depth int) (texts []string) {
	for i, field := range plan.Of(v.Type()).Fields {
		if field.Anonymous && field.Plan.Kind == reflect.Struct {
			texts = append(texts, fieldTexts(v.Field(i), hints, depth)...)
		} else if field.IsExported() {
			if text := hintedText(v.Field(i), hintFor(hints, field.Name), depth); text != "{}" {
				texts = append(texts, field.Name+"="+text)
			}
		}
	}
	return texts
}

func hintFor(hints []component.Hint, field string) component.Hint {
	for _, hint := range hints {
		if hint.Field == field {
			return hint
		}
	}
	return component.Hint{}
}

func hintedText(v reflect.Value, hint component.Hint, depth int) string {
	if hint.Color && v.Kind() == reflect.Array {
		if hex, ok := colorText(v); ok {
			return hex
		}
	}
	text := valueText(v, depth)
	if n, err := strconv.Atoi(text); err == nil && n >= 0 && n < len(hint.Enum) {
		return hint.Enum[n]
	}
	return text + hint.Unit
}

// colorText writes a colour as #rrggbb or #rrggbbaa, and one that is all zero with its opacity as none.
// It reports false if a channel is not from 0 to 1.
func colorText(v reflect.Value) (string, bool) {
	if v.Len() == 4 && v.IsZero() {
		return "none", true
	}
	hex := "#"
	for i := range v.Len() {
		channel := v.Index(i)
		if !channel.CanFloat() || !(channel.Float() >= 0 && channel.Float() <= 1) {
			return "", false
		}
		hex += fmt.Sprintf("%02x", int(math.Round(channel.Float()*255)))
	}
	return hex, true
}

func valueText(v reflect.Value, depth int) string {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[time.Duration]():
		return time.Duration(v.Int()).String()
	case v.CanFloat():
		return fmt.Sprintf("%.4g", v.Float())
	case v.CanInt():
		return fmt.Sprint(v.Int())
	case v.CanUint():
		return fmt.Sprint(v.Uint())
	case kind == reflect.Bool:
		return fmt.Sprint(v.Bool())
	case kind == reflect.String:
		return quote(v.String())
	case depth > 0 && kind == reflect.Struct:
		return "{" + strings.Join(fieldTexts(v, nil, depth-1), " ") + "}"
	case depth > 0 && (kind == reflect.Array || kind == reflect.Slice):
		return listText(v, depth-1)
	case kind != reflect.Struct && kind != reflect.Array && v.IsZero():
		return "nil"
	}
	return "…"
}

func listText(v reflect.Value, depth int) string {
	var texts []string
	for i := range min(v.Len(), maxElements) {
		texts = append(texts, elementText(v.Index(i), depth))
	}
	if v.Len() > maxElements {
		texts = append(texts, fmt.Sprintf("…of %d", v.Len()))
	}
	return "[" + strings.Join(texts, " ") + "]"
}

// elementText leaves out a struct's zero fields, as a scene file does, or a list of joints would not show past its first.
func elementText(v reflect.Value, depth int) string {
	if v.Kind() != reflect.Struct || depth == 0 {
		return valueText(v, depth)
	}
	var texts []string
	for i, field := range plan.Of(v.Type()).Fields {
		if field.IsExported() && !v.Field(i).IsZero() {
			texts = append(texts, field.Name+"="+valueText(v.Field(i), depth))
		}
	}
	return "{" + strings.Join(texts, " ") + "}"
}

func quote(text string) string { return fmt.Sprintf("%.*q", maxLetters, text) }
