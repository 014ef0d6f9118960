package plan

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// PathTo names the part of a value that has an offset and a type, as in ".Arms[1].Reach". It is empty for the whole value.
func (p *Plan) PathTo(offset uintptr, part reflect.Type) (path string, found bool) {
	for offset != 0 || p.Type != part {
		step, inner, start := p.partAt(offset)
		if inner == nil {
			return path, false
		}
		path += step
		p = inner
		offset -= start
	}
	return path, true
}

// partAt returns the field or the element that an offset lies in, if there is one.
func (p *Plan) partAt(offset uintptr) (step string, part *Plan, start uintptr) {
	if p.Kind == reflect.Array && offset < p.Size {
		i := offset / p.element.Size
		return fmt.Sprintf("[%d]", i), p.element, i * p.element.Size
	}
	for _, field := range p.Fields {
		if offset-field.Offset < field.Plan.Size {
			return "." + field.Name, field.Plan, field.Offset
		}
	}
	return "", nil, 0
}

// Follow is the reverse of PathTo, for any text. It enters only the fields that mayEnter accepts, and returns nil if there is no such part.
func (p *Plan) Follow(path string, mayEnter func(*Field) bool) (part *Plan, offset uintptr) {
	for path != "" && p != nil {
		end := strings.IndexAny(path[1:], ".[") + 1
		if end == 0 {
			end = len(path)
		}
		var start uintptr
		p, start = p.partNamed(path[:end], mayEnter)
		offset += start
		path = path[end:]
	}
	return p, offset
}

func (p *Plan) partNamed(step string, mayEnter func(*Field) bool) (part *Plan, start uintptr) {
	if p.Kind == reflect.Array {
		i, err := strconv.Atoi(strings.Trim(step, "[]"))
		if err != nil || i < 0 || i >= p.Type.Len() {
			return nil, 0
		}
		return p.element, uintptr(i) * p.element.Size
	}
	for i := range p.Fields {
		if field := &p.Fields[i]; step == "."+field.Name && mayEnter(field) {
			return field.Plan, field.Offset
		}
	}
	return nil, 0
}
