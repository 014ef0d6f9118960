package overlay

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/inspect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

// A component may hold anything, and so only so much of each is shown.
const (
	lineLength        = 58
	linesPerComponent = 4
)

// appendDetails lists an entity's scripts and components.
func appendDetails(rows []row, engine *systems.Engine, e ecs.Entity) []row {
	w := engine.World()
	if !w.Alive(e) {
		return append(rows, row{left: "Click an object to see its components"})
	}
	var name string
	var scripts []any
	if objects := ecs.Resource[inspect.Objects](w); objects != nil {
		name, scripts = objects.Describe(uint64(e))
	}
	rows = append(rows, row{left: quote(name), right: e.String(), heading: true})
	for _, script := range scripts {
		rows = appendWrapped(rows, plainText(script))
	}
	for value := range w.Components(e) {
		described := component.TypeOf(reflect.TypeOf(value).Elem())
		switch {
		case described != nil:
			rows = appendDescribed(rows, described, engine.ComponentContext(e), value)
		case !transform.IsBookkeeping(value):
			rows = appendWrapped(rows, plainText(value))
		}
	}
	return rows
}

// plainText takes a pointer to a value that has no description.
func plainText(pointer any) string {
	value := reflect.ValueOf(pointer).Elem()
	return value.Type().Name() + ": " + summary(value, nil)
}

// appendDescribed shows a component as a scene file would hold it, and says if it is out of range.
func appendDescribed(rows []row, t *component.Type, at component.Context, pointer any) (result []row) {
	defer func() {
		// The description is the game's code, and a look at a broken value must not end the game.
		if recovered := recover(); recovered != nil {
			result = appendWrapped(rows, fmt.Sprintf("%s: its description panicked: %v", t.Name(), recovered))
		}
	}()
	stored := reflect.ValueOf(t.Store(at, pointer)).Elem()
	rows = appendWrapped(rows, t.Name()+": "+summary(stored, t.Hints()))
	if err := t.Check(pointer); err != nil {
		rows = appendWrapped(rows, t.Name()+" is invalid: "+err.Error())
	}
	return rows
}

// appendWrapped breaks a text into rows, of which it keeps the first few.
func appendWrapped(rows []row, text string) []row {
	lines := []string{""}
	for word := range strings.FieldsSeq(text) {
		if last := lines[len(lines)-1]; last != "" && len(last)+len(word) > lineLength {
			lines = append(lines, "    ")
		}
		lines[len(lines)-1] += word + " "
	}
	for _, line := range lines[:min(len(lines), linesPerComponent)] {
		rows = append(rows, row{left: line})
	}
	return rows
}
