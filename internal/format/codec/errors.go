package codec

import (
	"errors"
	"fmt"
	"strings"

	"github.com/facet/facet/internal/format/jsonc"
)

// pathError is an error in a field of a field.
type pathError struct {
	path string
	err  error
}

func (e *pathError) Error() string { return strings.TrimPrefix(e.path, ".") + ": " + e.err.Error() }
func (e *pathError) Unwrap() error { return e.err }

// Within says where an error is: in a step such as ".Speed" or "[3]". The line, if it has one, stays in front.
func Within(step string, err error) error {
	if err == nil {
		return nil
	}
	if at, ok := err.(*jsonc.Error); ok {
		return &jsonc.Error{Line: at.Line, Err: Within(step, at.Err)}
	}
	if inner, ok := err.(*pathError); ok {
		return &pathError{step + inner.path, inner.err}
	}
	return &pathError{step, err}
}

// About puts what an error is about before it, and after its line.
func About(subject string, err error) error {
	if at, ok := errors.AsType[*jsonc.Error](err); ok {
		return &jsonc.Error{Line: at.Line, Err: fmt.Errorf("%s: %w", subject, at.Err)}
	}
	return fmt.Errorf("%s: %w", subject, err)
}
