package facade

import (
	"fmt"
	"reflect"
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
}

// unityNames are Unity's names for hooks that have another name here.
var unityNames = map[string]string{"Awake": "Init", "OnCollisionStay": "OnCollision", "OnTriggerStay": "OnTrigger"}

// scriptProblems remembers the verdict on each type, which is the same for every scene.
var scriptProblems sync.Map

// scriptProblem says why a hook of the type would fail to run, and how to mend it. It returns "" if none would.
func scriptProblem(t reflect.Type) string {
	verdict, known := scriptProblems.Load(t)
	if !known {
		verdict = examineScript(t)
		scriptProblems.Store(t, verdict)
	}
	return verdict.(string)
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
	return lostHookProblem(t, body, map[reflect.Type]bool{})
}

// baseProblem follows the embedded fields that lead to the base, which must all be values.
func baseProblem(body reflect.Type) string {
	field, _ := body.FieldByName("behaviour")
	for depth := range field.Index {
		if step := body.FieldByIndex(field.Index[:depth+1]); step.Type.Kind() == reflect.Pointer {
			return fmt.Sprintf("it embeds %v by pointer; embed %v, without the *", step.Type, step.Type.Elem())
		}
	}
	if len(field.Index) == 0 {
		return "it has no single base; embed facade.MonoBehaviour once, by value"
	}
	return ""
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
			signature := strings.TrimPrefix(strings.Replace(hook.Type.String(), "(*", "(other *", 1), "func")
			return fmt.Sprintf("its method %s would never be called; declare it as func (s %v) %s%s, or give it another name",
				method.Name, t, hook.Name, signature)
		}
	}
	return ""
}

// lostHookProblem finds a hook of an embedded type that the script lacks. Go drops a method
// without a word when two embedded types have it, or when a field has its name.
func lostHookProblem(t, body reflect.Type, seen map[reflect.Type]bool) string {
	if body.Kind() != reflect.Struct || seen[body] {
		return ""
	}
	seen[body] = true
	for field := range body.Fields() {
		if !field.Anonymous {
			continue
		}
		inner, methods := field.Type, field.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		} else if inner.Kind() != reflect.Interface {
			methods = reflect.PointerTo(inner)
		}
		for hook := range reflect.TypeFor[allHooks]().Methods() {
			_, embedded := methods.MethodByName(hook.Name)
			if _, promoted := t.MethodByName(hook.Name); embedded && !promoted {
				return fmt.Sprintf("the %[1]s of its embedded %[2]v would never be called, as another embedded type or a field has that name too; "+
					"give %[3]v its own %[1]s that calls the ones you want", hook.Name, inner, t)
			}
		}
		if problem := lostHookProblem(t, inner, seen); problem != "" {
			return problem
		}
	}
	return ""
}
