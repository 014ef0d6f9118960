package wire

import (
	"fmt"
	"strings"
)

// Error is about one of the values of a block.
type Error struct {
	// Row is the value's index, and Path leads from it to the part that is meant.
	Row  int
	Path string
	Err  error
}

func (e *Error) Error() string {
	if e.Path == "" {
		return e.Err.Error()
	}
	return fmt.Sprintf("the field %s: %v", strings.TrimPrefix(e.Path, "."), e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// maxPath keeps the end of a long chain of references out of a message.
const maxPath = 200

// within puts a step in front of an error's path.
func within(step string, err error) *Error {
	e, is := err.(*Error)
	if !is {
		e = &Error{Err: err}
	}
	e.Path = joinPath(step, e.Path)
	return e
}

func joinPath(step, rest string) string {
	path := step + rest
	if len(path) > maxPath {
		return path[:maxPath] + "..."
	}
	return path
}

// inRow says which of a block's values an error is about.
func inRow(row int, err error) *Error {
	e := within("", err)
	e.Row = row
	return e
}

// inElement turns the row of an error into an index in its path.
func inElement(err error) error {
	if e, is := err.(*Error); is {
		return within(fmt.Sprintf("[%d]", e.Row), e)
	}
	return err
}

var errTooDeep = fmt.Errorf("a chain of references is over %d long, which is the limit; keep its links in a slice, by index", maxNesting)
