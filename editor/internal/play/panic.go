package play

import (
	"fmt"
	"log"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
)

// Guard calls code of the game's, and returns its panic as an error that says where it was. The whole stack goes to the log.
func Guard(call func()) (err error) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case *facade.HookPanic:
			err = describe(p.Origin(), p.Value, p.Stack)
		case *ecs.SystemPanic:
			err = describe(p.Origin(), p.Value, p.Stack)
		default:
			err = describe("The game", p, debug.Stack())
		}
	}()
	call()
	return nil
}

func describe(origin string, value any, stack []byte) error {
	log.Printf("editor: %s panicked: %v\n\n%s", origin, value, stack)
	return fmt.Errorf("%s panicked: %v%s", origin, value, placeIn(string(stack)))
}

var (
	// stackFrame matches a function, and on the next line its file and line.
	stackFrame = regexp.MustCompile(`(?m)^(\S.*)\n\t(.+:\d+)`)
	// engineFunction matches those that only pass on a mistake of the game's.
	engineFunction = regexp.MustCompile(`^(panic\(|runtime[./]|github\.com/facet/facet/(facade|ecs|systems|render|asset|component|internal)[./])`)
)

// placeIn returns a line with the game's innermost call before the panic, or "".
func placeIn(stack string) string {
	start := strings.LastIndex(stack, "\npanic(")
	if start < 0 {
		return ""
	}
	for _, frame := range stackFrame.FindAllStringSubmatch(stack[start:], -1) {
		if !engineFunction.MatchString(frame[1]) {
			return "\nat " + frame[2]
		}
	}
	return ""
}
