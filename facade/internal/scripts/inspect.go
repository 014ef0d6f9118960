package scripts

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"sync"
)

// Inspector finds the hooks of scripts' types, and the mistakes that would keep one from being called.
type Inspector struct {
	// Base is the struct that every script embeds, and AllHooks an interface that has every hook.
	Base, AllHooks reflect.Type
	// Parallel is an interface that parallel scripts implement.
	Parallel reflect.Type
	// IsScript reports whether a type has the methods of Base, and not those of a built-in component.
	IsScript func(reflect.Type) bool

	kinds sync.Map
}

// Kind is what is known of a script's type, which is the same for every scene.
type Kind struct {
	// Problem says why a hook would fail to run, and how to mend it. It is empty if none would.
	Problem string
	Hooks   Hooks
}

// KindOf takes the type of a pointer to a script.
func (in *Inspector) KindOf(t reflect.Type) *Kind {
	if known, ok := in.kinds.Load(t); ok {
		return known.(*Kind)
	}
	kind := &Kind{Problem: in.problem(t)}
	for method := range t.Methods() {
		kind.Hooks |= hooksByName[method.Name]
	}
	if t.Implements(in.Parallel) {
		kind.Hooks |= Parallel
	}
	in.kinds.Store(t, kind)
	return kind
}

func (in *Inspector) problem(t reflect.Type) string {
	if !in.IsScript(t) {
		return "it embeds a built-in component; embed facade.MonoBehaviour, and keep the built-in in a named field"
	}
	body := withoutPointer(t)
	if problem := in.baseProblem(body); problem != "" {
		return problem
	}
	for method := range t.Methods() {
		if problem := in.methodProblem(t, method); problem != "" {
			return problem
		}
	}
	for hook := range in.AllHooks.Methods() {
		sources := sourcesOf(hook.Name, body, nil)
		if len(sources) > 1 || len(sources) == 1 && !hasMethod(t, hook.Name) {
			return fmt.Sprintf("the %[1]s of its embedded %[2]v would never be called, as another embedded type or a field has that name too; "+
				"give %[3]v its own %[1]s that calls the ones you want", hook.Name, sources[len(sources)-1], t)
		}
	}
	return ""
}

// baseProblem requires one base, reached through embedded values only.
func (in *Inspector) baseProblem(body reflect.Type) string {
	bases, pointer := in.findBases(body, nil)
	switch {
	case pointer != nil:
		return fmt.Sprintf("it embeds %v by pointer; embed %v, without the *", pointer, pointer.Elem())
	case bases != 1:
		return "it does not have exactly one base; embed facade.MonoBehaviour once, directly or through one other script, " +
			"and add further scripts as components"
	}
	return ""
}

// findBases counts the bases that a type embeds, and returns a pointer that lies on the way to one.
func (in *Inspector) findBases(body reflect.Type, path []reflect.Type) (bases int, pointer reflect.Type) {
	if body == in.Base {
		return 1, nil
	}
	for _, field := range embeddedIn(body, path) {
		n, innerPointer := in.findBases(withoutPointer(field), append(path, body))
		if n > 0 && field.Kind() == reflect.Pointer {
			innerPointer = field
		}
		bases += n
		pointer = cmp.Or(pointer, innerPointer)
	}
	return bases, pointer
}

// methodProblem refuses a method that looks like a hook, but has another name, letter case or signature.
func (in *Inspector) methodProblem(t reflect.Type, method reflect.Method) string {
	if name, ok := unityNames[method.Name]; ok {
		return fmt.Sprintf("%s is Unity's name for a hook, and would never be called; rename it to %s", method.Name, name)
	}
	for hook := range in.AllHooks.Methods() {
		if !strings.EqualFold(hook.Name, method.Name) {
			continue
		}
		if hook.Name != method.Name || reflect.Zero(t).Method(method.Index).Type() != hook.Type {
			return fmt.Sprintf("its method %s would never be called; declare it as func (s %v) %s%s, or give it another name",
				method.Name, t, hook.Name, signatureOf(hook))
		}
	}
	return ""
}

// signatureOf writes a hook's parameters, with their usual names, and its result.
func signatureOf(hook reflect.Method) string {
	named := strings.NewReplacer("(*", "(other *", "(string", "(name string").Replace(hook.Type.String())
	return strings.TrimPrefix(named, "func")
}
