// A game that is ready to ship: its art is inside the program, and its save and its log are in the player's own folder.
package main

import (
	"path/filepath"

	"github.com/facet/facet/app"
	"github.com/facet/facet/render/window"
)

func main() { app.Main("Crate", play) }

func play(folder string) error {
	save := filepath.Join(folder, "save.json")
	scene, err := newGame(save)
	if err != nil {
		return err
	}
	if err := window.Run(scene, window.Config{Title: "Crate"}); err != nil {
		return err
	}
	return scene.SaveFile(save)
}
