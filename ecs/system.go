package ecs

import (
	"fmt"
	"runtime/debug"
)

// System is a named piece of work that a Schedule runs.
//
// A system's Commands are applied before the next system that has no Access, before any system that is
// ordered after it by name, before those of Schedule.AddLast, and at the end of the schedule.
type System struct {
	// Name identifies the system in Before and After, and in errors, timings and profiles.
	Name string
	// Access lists the columns, resources and events that the system touches, also through Column.Of.
	// Such a system may run beside others, and changes structure only through its Context's Commands.
	// Two systems conflict if one writes what the other reads or writes, and then run in the order added.
	// A system with no Access runs alone and may call anything.
	Access []Term
	// Before and After name systems of the same schedule. They outweigh the order added.
	Before, After []string
	// If, when set, is asked just before each Run, and has the same Access. On false the system is skipped.
	If func(*Context) bool
	// Idle, when set, is asked before If, and may read what Access lists. True says that Run would do nothing, and the system
	// counts as having run in no time. That saves only its timing and labels, so keep the test very cheap.
	Idle func() bool
	// Run does the work.
	Run func(*Context)
}

// Context is what a running system, or one chunk of its parallel loop, is told. It is valid until that call returns.
type Context struct {
	world    *World
	system   string
	delta    float32
	commands Commands
	loop     *parallelLoop // It is nil for a chunk's context.
}

// World returns the world that the system runs in.
func (c *Context) World() *World { return c.world }

// DeltaTime returns the seconds that this run stands for.
func (c *Context) DeltaTime() float32 { return c.delta }

// Commands returns where to record structural changes.
func (c *Context) Commands() *Commands { return &c.commands }

// SystemPanic is the value that a schedule panics with, on its caller's goroutine, when a system has panicked.
type SystemPanic struct {
	System string
	Value  any    // The system panicked with this.
	Stack  []byte // The stack is that of the panic.
}

// Origin says what panicked.
func (p *SystemPanic) Origin() string { return fmt.Sprintf("system %q", p.System) }

func (p *SystemPanic) Error() string {
	return fmt.Sprintf("ecs: %s panicked: %v\n\n%s", p.Origin(), p.Value, p.Stack)
}

// Unwrap returns the system's own panic, if that is an error.
func (p *SystemPanic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

// failure is a panic that says where it came from. One from a script's hook is passed on as it is.
type failure interface {
	error
	Origin() string
}

// catch is deferred, to keep a panic until the other workers are done.
func catch(system string, into *failure) {
	switch recovered := recover().(type) {
	case nil:
	case failure:
		*into = recovered
	default:
		*into = &SystemPanic{system, recovered, debug.Stack()}
	}
}

// The ways out of mustBeAlone.
const (
	useCommands = "record the change with ctx.Commands(), or give the system no Access"
	setUpFirst  = "do that before the system runs, or hand the call to ctx.Commands().Do"
)

// mustBeAlone stops a change that others running at the same time would trip over.
// It does so at any worker count, so that the mistake shows on every machine.
func (w *World) mustBeAlone(what, fix string) {
	if w.shared {
		w.refuseSharing(what, fix)
	}
}

func (w *World) refuseSharing(what, fix string) {
	if w.sharedByScripts {
		panic(scriptRefusal(what))
	}
	panic("ecs: " + what + " is not allowed in a system with Access, or in a parallel loop; " + fix)
}

func scriptRefusal(what string) string {
	return "ecs: " + what + " is not allowed in the update of a ParallelBehaviour; hand the call to Later, or embed MonoBehaviour instead"
}
