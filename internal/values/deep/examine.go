package deep

import (
	"fmt"
	"reflect"
)

// Problem returns an error that names the first part of the type that cannot be copied, or nil.
func (p *Plan) Problem() error {
	p.examined.Do(p.examine)
	return p.problem
}

// Dynamic reports whether the type holds a pointer or an interface, which only a Checker can judge.
func (p *Plan) Dynamic() bool {
	p.examined.Do(p.examine)
	return p.dynamic
}

func (p *Plan) examine() { p.examinePart(p.typ, p.typ.String(), map[reflect.Type]bool{}) }

func (p *Plan) examinePart(t reflect.Type, path string, seen map[reflect.Type]bool) {
	if p.problem != nil || seen[t] || ownCopy(t) != nil {
		return
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		p.problem = fmt.Errorf("%s is a %v, which cannot be copied; give the type that holds it a method CopyFrom(*T) or OutsideSnapshots()", path, t.Kind())
	case reflect.Interface:
		p.dynamic = true
	case reflect.Struct:
		if isInterned(t) {
			return
		}
		for field := range t.Fields() {
			if field.Name != "_" && field.Type.Size() > 0 {
				p.examinePart(field.Type, path+"."+field.Name, seen)
			}
		}
	case reflect.Pointer:
		if !isKept(t) {
			p.dynamic = true
			p.examinePart(t.Elem(), path, seen)
		}
	case reflect.Map:
		p.examinePart(t.Key(), path+"[key]", seen)
		fallthrough
	case reflect.Slice, reflect.Array:
		p.examinePart(t.Elem(), path+"[]", seen)
	}
}
