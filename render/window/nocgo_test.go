//go:build !cgo

package window_test

import (
	"errors"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems"
)

func TestRunWithoutCgoSaysHowToBuild(t *testing.T) {
	err := window.Run(systems.NewEngine(), window.Config{})
	expect.Error(t, err, "without cgo", "CGO_ENABLED=1")
	expect.Equal(t, errors.Is(err, window.ErrNoOpenGL), true)
}
