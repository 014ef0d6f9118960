package facade

import (
	"fmt"
	"runtime/debug"
)

// HookPanic is the value that a scene panics with when one of its scripts has panicked.
// The scene stays usable: recover, and go on calling Step.
type HookPanic struct {
	Object string // It is the object's name.
	Script string // It is the script's Go type, or the animation state.
	Hook   string
	Value  any    // The hook panicked with this.
	Stack  []byte // The stack is that of the panic.
}

// Origin says what panicked.
func (p *HookPanic) Origin() string { return fmt.Sprintf("%s of %s on %q", p.Hook, p.Script, p.Object) }

func (p *HookPanic) Error() string {
	return fmt.Sprintf("facade: %s panicked: %v\n\n%s", p.Origin(), p.Value, p.Stack)
}

// Unwrap returns the hook's own panic, if that is an error.
func (p *HookPanic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

// note logs or keeps what a hook's deferred call has recovered, if anything.
func (l *lifecycle) note(recovered any, s *script, hook string) {
	if recovered != nil {
		l.blame(recovered, s.object, s.typeName(), hook)
	}
}

func (s *script) typeName() string { return fmt.Sprintf("%T", s.value) }

// blame wraps a panic as a HookPanic, and logs it or keeps it for raise.
func (l *lifecycle) blame(recovered any, o *GameObject, culprit, hook string) {
	l.keep(hookPanic(recovered, o, culprit, hook), o.scene)
}

func hookPanic(recovered any, o *GameObject, culprit, hook string) *HookPanic {
	// When one hook has set off another, the inner one is the culprit and is named already.
	if failure, named := recovered.(*HookPanic); named {
		return failure
	}
	return &HookPanic{o.name, culprit, hook, recovered, debug.Stack()}
}

func (l *lifecycle) keep(failure *HookPanic, s *Scene) {
	if s.panicLog != nil {
		fmt.Fprintln(s.panicLog, failure)
	} else if l.failure == nil {
		l.failure = failure
	}
}
