package plan

import (
	"fmt"
	"reflect"
)

// Problem returns an error that names the first part of the type that cannot be copied, or nil.
func (p *Plan) Problem() error {
	p.examined.Do(p.examine)
	return p.problem
}

// Dynamic reports whether the type holds a pointer or an interface, which only a deep.Checker can judge.
func (p *Plan) Dynamic() bool {
	p.examined.Do(p.examine)
	return p.dynamic
}

func (p *Plan) examine() { p.examinePart(p, p.Type.String(), map[*Plan]bool{}) }

// examinePart sets p.problem and p.dynamic from one part of the type. The path names that part in the error.
func (p *Plan) examinePart(part *Plan, path string, seen map[*Plan]bool) {
	if p.problem != nil || seen[part] || part.CopiesItself() || part.IsInterned() {
		return
	}
	seen[part] = true
	switch part.Kind {
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		p.problem = fmt.Errorf("%s is a %v, which cannot be copied; "+
			"give the type that holds it a method CopyFrom(*T) or OutsideSnapshots()", path, part.Kind)
	case reflect.Interface:
		p.dynamic = true
	case reflect.Struct:
		for _, field := range part.Fields {
			if field.IsLocal() && p.problem == nil {
				p.problem = fmt.Errorf(`%s.%s has the tag state:"local", which is only for scripts; `+
					"move the field to a type of its own, and give that to systems.WithLocal", path, field.Name)
			}
			if field.Name != "_" && field.Plan.Size > 0 {
				p.examinePart(field.Plan, path+"."+field.Name, seen)
			}
		}
	case reflect.Pointer:
		if IsKept(part.Type) {
			return
		}
		p.dynamic = true
		if !IsScript(part.Type.Elem()) {
			p.examinePart(part.Elem(), path, seen)
		}
	case reflect.Map:
		p.examinePart(Of(part.Type.Key()), path+"[key]", seen)
		p.examinePart(part.Elem(), path+"[]", seen)
	case reflect.Slice, reflect.Array:
		p.examinePart(part.Elem(), path+"[]", seen)
	}
}
