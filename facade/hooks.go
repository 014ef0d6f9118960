package facade

import (
	"cmp"
	"fmt"
	"iter"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
)

type (
	initer        interface{ Init() }
	enabler       interface{ OnEnable() }
	starter       interface{ Start() }
	fixedUpdater  interface{ FixedUpdate() }
	updater       interface{ Update() }
	lateUpdater   interface{ LateUpdate() }
	disabler      interface{ OnDisable() }
	destroyer     interface{ OnDestroy() }
	orderedScript interface{ ExecutionOrder() int }

	collisionEnterer interface{ OnCollisionEnter(*GameObject) }
	collisionStayer  interface{ OnCollision(*GameObject) }
	collisionExiter  interface{ OnCollisionExit(*GameObject) }
	triggerEnterer   interface{ OnTriggerEnter(*GameObject) }
	triggerStayer    interface{ OnTrigger(*GameObject) }
	triggerExiter    interface{ OnTriggerExit(*GameObject) }

	animationListener interface{ OnAnimationEvent(string) }
	clickListener     interface{ OnClick() }
)

// allHooks lists the hooks for the checks below.
type allHooks interface {
	initer
	enabler
	starter
	fixedUpdater
	updater
	lateUpdater
	disabler
	destroyer
	orderedScript
	collisionEnterer
	collisionStayer
	collisionExiter
	triggerEnterer
	triggerStayer
	triggerExiter
	animationListener
	clickListener
}

// unityNames are Unity's names for hooks that have another name here.
var unityNames = map[string]string{"Awake": "Init", "OnCollisionStay": "OnCollision", "OnTriggerStay": "OnTrigger"}

// hookSet says which hooks a type has, which is quicker to ask than the type.
type hookSet uint16

const (
	hasInit hookSet = 1 << iota
	hasOnEnable
	hasStart
	hasFixedUpdate
	hasUpdate
	hasLateUpdate
	hasOnDisable
	hasOnDestroy
	hasOrder
	hasContactHook
)

var hookBits = map[string]hookSet{
	"Init": hasInit, "OnEnable": hasOnEnable, "Start": hasStart, "FixedUpdate": hasFixedUpdate, "Update": hasUpdate, "LateUpdate": hasLateUpdate,
	"OnDisable": hasOnDisable, "OnDestroy": hasOnDestroy, "ExecutionOrder": hasOrder,
	"OnCollisionEnter": hasContactHook, "OnCollision": hasContactHook, "OnCollisionExit": hasContactHook,
	"OnTriggerEnter": hasContactHook, "OnTrigger": hasContactHook, "OnTriggerExit": hasContactHook,
}

// scriptKind is what is known of a script's type, which is the same for every scene.
type scriptKind struct {
	// problem says why a hook would fail to run, and how to mend it. It is empty if none would.
	problem string
	hooks   hookSet
}

var scriptKinds sync.Map

func kindOfScript(t reflect.Type) *scriptKind {
	if known, ok := scriptKinds.Load(t); ok {
		return known.(*scriptKind)
	}
	kind := &scriptKind{problem: examineScript(t)}
	for method := range t.Methods() {
		kind.hooks |= hookBits[method.Name]
	}
	scriptKinds.Store(t, kind)
	return kind
}

func examineScript(t reflect.Type) string {
	body := t
	if t.Kind() == reflect.Pointer {
		body = t.Elem()
	}
	if !t.Implements(reflect.TypeFor[scripted]()) || t.Implements(reflect.TypeFor[builtin]()) {
		return "it embeds a built-in component; embed facade.MonoBehaviour, and keep the built-in in a named field"
	}
	if problem := baseProblem(body); problem != "" {
		return problem
	}
	for method := range t.Methods() {
		if problem := methodProblem(t, method); problem != "" {
			return problem
		}
	}
	for hook := range reflect.TypeFor[allHooks]().Methods() {
		if sources := sourcesOf(hook.Name, body, nil); len(sources) > 1 || len(sources) == 1 && !hasMethod(t, hook.Name) {
			return fmt.Sprintf("the %[1]s of its embedded %[2]v would never be called, as another embedded type or a field has that name too; "+
				"give %[3]v its own %[1]s that calls the ones you want", hook.Name, sources[len(sources)-1], t)
		}
	}
	return ""
}

// baseProblem requires one base, reached through embedded values only.
func baseProblem(body reflect.Type) string {
	switch bases, pointer := findBases(body, nil); {
	case pointer != nil:
		return fmt.Sprintf("it embeds %v by pointer; embed %v, without the *", pointer, pointer.Elem())
	case bases != 1:
		return "it does not have exactly one base; embed facade.MonoBehaviour once, directly or through one other script, and add further scripts as components"
	}
	return ""
}

// findBases counts the bases that a type embeds, and returns a pointer that lies on the way to one.
func findBases(body reflect.Type, path []reflect.Type) (bases int, pointer reflect.Type) {
	if body == reflect.TypeFor[behaviour]() {
		return 1, nil
	}
	for field, inner := range embedded(body, path) {
		n, innerPointer := findBases(inner, append(path, body))
		if n > 0 && field.Kind() == reflect.Pointer {
			innerPointer = field
		}
		bases = bases + n
		pointer = cmp.Or(pointer, innerPointer)
	}
	return bases, pointer
}

// embedded visits the type of each embedded field, and that type without its pointer.
func embedded(body reflect.Type, path []reflect.Type) iter.Seq2[reflect.Type, reflect.Type] {
	return func(yield func(field, inner reflect.Type) bool) {
		if body.Kind() != reflect.Struct || slices.Contains(path, body) {
			return
		}
		for field := range body.Fields() {
			inner := field.Type
			if inner.Kind() == reflect.Pointer {
				inner = inner.Elem()
			}
			if field.Anonymous && !yield(field.Type, inner) {
				return
			}
		}
	}
}

func methodProblem(t reflect.Type, method reflect.Method) string {
	if name, ok := unityNames[method.Name]; ok {
		return fmt.Sprintf("%s is Unity's name for a hook, and would never be called; rename it to %s", method.Name, name)
	}
	for hook := range reflect.TypeFor[allHooks]().Methods() {
		if !strings.EqualFold(hook.Name, method.Name) {
			continue
		}
		if hook.Name != method.Name || reflect.Zero(t).Method(method.Index).Type() != hook.Type {
			signature := strings.TrimPrefix(strings.NewReplacer("(*", "(other *", "(string", "(name string").Replace(hook.Type.String()), "func")
			return fmt.Sprintf("its method %s would never be called; declare it as func (s %v) %s%s, or give it another name",
				method.Name, t, hook.Name, signature)
		}
	}
	return ""
}

// sourcesOf returns the types that declare the hook, leaving out those beneath one that does.
// Of several, Go promotes at most one, and drops the others without a word.
func sourcesOf(hook string, body reflect.Type, path []reflect.Type) (sources []reflect.Type) {
	if declares(body, hook) {
		return []reflect.Type{body}
	}
	for _, inner := range embedded(body, path) {
		sources = append(sources, sourcesOf(hook, inner, append(path, body))...)
	}
	return sources
}

// declares tells a type's own method from a promoted one, for which the compiler writes a wrapper.
func declares(body reflect.Type, name string) bool {
	// An interface's methods have no code, and a generic type's are all wrappers.
	if body.Kind() == reflect.Interface || strings.Contains(body.Name(), "[") {
		return hasMethod(body, name) || hasMethod(reflect.PointerTo(body), name)
	}
	for _, receiver := range []reflect.Type{body, reflect.PointerTo(body)} {
		if method, ok := receiver.MethodByName(name); ok {
			// A wrapper may begin with the inlined method, and then has that one's file but also its name.
			code := runtime.FuncForPC(method.Func.Pointer())
			file, _ := code.FileLine(method.Func.Pointer())
			owner := strings.NewReplacer("(*", "", ")", "").Replace(code.Name())
			return file != "<autogenerated>" && strings.HasSuffix(owner, "."+body.Name()+"."+name)
		}
	}
	return false
}

func hasMethod(t reflect.Type, name string) bool {
	_, ok := t.MethodByName(name)
	return ok
}
