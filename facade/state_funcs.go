package facade

import (
	"cmp"
	"fmt"
	"go/token"
	"reflect"
	"runtime"
	"strings"
	"unsafe"
	"weak"

	"github.com/facet/facet/internal/values/plan"
)

// A func can be sent if it is a method value, such as s.Explode, which is a name and a receiver. The method must be exported:
// only then can the reader check its signature by reflection, and so trust nothing. A closure's captured variables have no known types.

// boundMethod is a method value that ReadState has made by reflection, and whose name the func itself no longer tells.
type boundMethod struct {
	pointer  reflect.Type
	receiver weak.Pointer[byte] // The func keeps it alive.
	name     string
}

// wordOf returns the one word of a pointer or a func.
func wordOf(value any) unsafe.Pointer { return (*[2]unsafe.Pointer)(unsafe.Pointer(&value))[1] }

// methodValue is how the compiler lays out that of a pointer receiver.
type methodValue struct {
	code     uintptr
	receiver unsafe.Pointer
}

func (w *sceneWriter) storeFunc(closure unsafe.Pointer) (sentFunc, error) {
	if closure == nil {
		return sentFunc{}, nil
	}
	// The name of a method value is as in "main.(*Mine).Explode-fm".
	function := runtime.FuncForPC(*(*uintptr)(closure)).Name()
	if function == "reflect.methodValueCall" {
		if bound, known := w.scene.boundMethods[weak.Make((*byte)(closure))]; known {
			return sentFunc{Receiver: plan.Box(bound.pointer, unsafe.Pointer(bound.receiver.Value())), Method: bound.name}, nil
		}
	}
	function, isMethodValue := strings.CutSuffix(function, "-fm")
	path, rest, _ := strings.Cut(function, ".(*")
	typeName, method, hasPointer := strings.Cut(rest, ").")
	if isMethodValue && hasPointer {
		receiver := (*methodValue)(closure).receiver
		if path == facadePath && typeName == "subscription" {
			return sentFunc{Subscription: w.numberOf((*subscription)(receiver))}, nil
		}
		if t := w.receiverType(path, typeName); t != nil && isSendable(plan.Box(t, receiver), method) {
			return sentFunc{Receiver: plan.Box(t, receiver), Method: method}, nil
		}
	}
	return sentFunc{}, fmt.Errorf(`the func %s cannot be sent; give an exported method, with a pointer receiver, of a script that is not generic, `+
		`as in s.Explode, and keep what it needs in fields. A field that need not be sent can have the tag state:"local"`, function)
}

// receiverType returns the pointer to the one known type that has a package's path and a name, or nil.
func (w *sceneWriter) receiverType(path, name string) reflect.Type {
	if path == facadePath && name == "GameObject" {
		return reflect.TypeFor[*GameObject]()
	}
	if w.scriptTypes == nil {
		w.scriptTypes = map[[2]string]reflect.Type{}
		for t := range w.rules.Types.All() {
			if plan.IsScript(t) {
				// The names of functions have the dots in the last part of a path escaped.
				last := strings.LastIndex(t.PkgPath(), "/") + 1
				escaped := t.PkgPath()[:last] + strings.ReplaceAll(t.PkgPath()[last:], ".", "%2e")
				w.scriptTypes[[2]string{escaped, t.Name()}] = reflect.PointerTo(t)
			}
		}
	}
	return w.scriptTypes[[2]string{path, name}]
}

func isSendable(receiver any, method string) bool {
	switch receiver := receiver.(type) {
	case *GameObject:
		return receiver != nil && (method == "Destroy" || method == "OnDestroy")
	case scripted:
		value := reflect.ValueOf(receiver)
		return value.Kind() == reflect.Pointer && !value.IsNil() && plan.IsScript(value.Type().Elem()) && token.IsExported(method)
	}
	return false
}

// numberOf returns a sentFunc's Subscription.
func (w *sceneWriter) numberOf(s *subscription) int {
	if w.subscriptions == nil {
		w.subscriptions = map[*subscription]int{}
		for i, saved := range w.saved.subscriptions {
			w.subscriptions[saved.subscription] = i + 1
		}
	}
	return cmp.Or(w.subscriptions[s], over)
}

func (r *sceneReader) restoreFunc(sent sentFunc, t reflect.Type) (unsafe.Pointer, error) {
	if sent.Receiver == nil && sent.Subscription == 0 {
		return nil, nil
	}
	found, err := r.findFunc(sent, t)
	return wordOf(found), err
}

func (r *sceneReader) findFunc(sent sentFunc, t reflect.Type) (found any, err error) {
	switch {
	case sent.Subscription == over:
		found = new(subscription).cancel
	case sent.Subscription > 0 && sent.Subscription <= len(r.subscriptions):
		found = r.subscriptions[sent.Subscription-1].cancel
	case isSendable(sent.Receiver, sent.Method):
		found = r.scene.bind(reflect.ValueOf(sent.Receiver), sent.Method)
	}
	if found == nil || !reflect.TypeOf(found).AssignableTo(t) {
		return nil, fmt.Errorf("it has the method %.100q of a %T, which this program lacks as a %v", sent.Method, sent.Receiver, t)
	}
	return found, nil
}

// bind returns a method value, or nil if the receiver has no such method.
func (s *Scene) bind(receiver reflect.Value, name string) any {
	method := receiver.MethodByName(name)
	if !method.IsValid() {
		return nil
	}
	bound := method.Interface()
	if s.boundMethods == nil {
		s.boundMethods = map[weak.Pointer[byte]]boundMethod{}
	}
	s.boundMethods[weak.Make((*byte)(wordOf(bound)))] = boundMethod{receiver.Type(), weak.Make((*byte)(receiver.UnsafePointer())), name}
	return bound
}

// callByReflection is the call of a topic whose type no script here has given to Subscribe.
func (t *topic) callByReflection(handler any, event unsafe.Pointer) {
	reflect.ValueOf(handler).Call([]reflect.Value{reflect.NewAt(t.of, event).Elem()})
}
