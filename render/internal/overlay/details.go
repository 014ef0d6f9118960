package overlay

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/inspect"
	"github.com/facet/facet/systems/transform"
)

// A component may hold anything, and so only so much of each is looked at.
const (
	lineLength   = 58
	linesEach    = 3
	mostElements = 4
	mostLetters  = 40
)

func appendDetails(rows []row, w *ecs.World, e ecs.Entity) []row {
	if !w.Alive(e) {
		return append(rows, row{left: "Click an object to see its components"})
	}
	var name string
	var parts []any
	if objects := ecs.Resource[inspect.Objects](w); objects != nil {
		name, parts = objects.Describe(uint64(e))
	}
	rows = append(rows, row{summarise(reflect.ValueOf(name), 0), e.String(), true})
	for component := range w.Components(e) {
		if !transform.IsBookkeeping(component) {
			parts = append(parts, component)
		}
	}
	for _, part := range parts {
		value := reflect.ValueOf(part).Elem()
		lines := wrap(value.Type().Name() + ": " + strings.TrimSuffix(strings.TrimPrefix(summarise(value, 3), "{"), "}"))
		for _, line := range lines[:min(len(lines), linesEach)] {
			rows = append(rows, row{left: line})
		}
	}
	return rows
}

func wrap(text string) []string {
	lines := []string{""}
	for word := range strings.FieldsSeq(text) {
		if last := lines[len(lines)-1]; last != "" && len(last)+len(word) > lineLength {
			lines = append(lines, "    ")
		}
		lines[len(lines)-1] += word + " "
	}
	return lines
}

// summarise follows no pointer and calls no method, so nothing that a game holds can make it hang or panic.
func summarise(v reflect.Value, depth int) string {
	var parts []string
	switch kind := v.Kind(); {
	case v.CanFloat():
		return fmt.Sprintf("%.4g", v.Float())
	case v.CanInt():
		return fmt.Sprint(v.Int())
	case v.CanUint():
		return fmt.Sprint(v.Uint())
	case kind == reflect.Bool:
		return fmt.Sprint(v.Bool())
	case kind == reflect.String:
		return fmt.Sprintf("%.*q", mostLetters, v.String())
	case depth > 0 && kind == reflect.Struct:
		for field, value := range v.Fields() {
			if text := summarise(value, depth-1); field.IsExported() && text != "{}" {
				parts = append(parts, field.Name+"="+text)
			}
		}
		return "{" + strings.Join(parts, " ") + "}"
	case depth > 0 && (kind == reflect.Array || kind == reflect.Slice):
		for i := range min(v.Len(), mostElements) {
			parts = append(parts, summarise(v.Index(i), depth-1))
		}
		if v.Len() > mostElements {
			parts = append(parts, fmt.Sprintf("…of %d", v.Len()))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case kind != reflect.Struct && kind != reflect.Array && v.IsZero():
		return "nil"
	}
	return "…"
}
