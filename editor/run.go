//go:build cgo

package editor

import (
	"cmp"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/window"
)

// Run opens a window in which a scene file is edited and played, until the user closes that. Call it from the main goroutine.
//
// The scene supplies the scripts, components, systems and assets that the file may use. The objects that it has already
// are shown and take part in play, but are neither edited nor saved. The path is on the disk, in a folder that exists.
// A file that is missing is made by the first save. The config's Title follows the file's name in the title bar.
func Run(scene *facade.Scene, path string, config window.Config) error {
	path, err := checkPath(path)
	if err != nil {
		return err
	}
	w, err := window.Open(config)
	if err != nil {
		return err
	}
	defer w.Close()
	return newEditor(scene, path).runIn(w, config)
}

func (e *editor) runIn(w *window.Window, config window.Config) (err error) {
	defer func() { err = cmp.Or(err, e.close()) }() // It runs on a panic too, and so saves the work for recovery.

	var shown title
	for !e.done {
		if !w.Poll(e.ui.World()) {
			w.KeepOpen()
			e.requestClose()
		}
		e.Step(w.FrameTime())
		if next := e.title(); next != shown {
			shown = next
			w.SetTitle(next.format(cmp.Or(config.Title, "Facet editor")))
		}
		if config.Warm && e.isPlaying() {
			config.Warm = false
			e.report(w.Warm(e.game.World()))
		}
		layers := e.layers()
		w.DrawLayers(layers[:]...)
	}
	return nil
}
