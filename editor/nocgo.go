//go:build !cgo

package editor

import (
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/window"
)

// Run returns an error that wraps window.ErrNoOpenGL, since drawing needs cgo.
func Run(scene *facade.Scene, path string, config window.Config) error {
	return window.Run(scene, config)
}
