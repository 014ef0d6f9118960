package main

import (
	"embed"
	"errors"
	"io/fs"
	"os"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

//go:embed art
var art embed.FS

// newGame continues from the save, or opens the level if there is none yet.
func newGame(save string) (*facade.Scene, error) {
	library := asset.NewLibrary(art)
	scene := facade.NewScene(facade.WithLibrary(library), facade.WithScript[*Crate]("Crate"))

	icon, err := library.Texture("art/icon.png")
	if err != nil {
		return nil, err
	}
	if err := scene.Display().SetIcon(icon); err != nil {
		return nil, err
	}

	if _, err := os.Stat(save); errors.Is(err, fs.ErrNotExist) {
		_, err = scene.OpenFile("art/level.json")
		return scene, err
	}
	return scene, scene.LoadFile(save)
}
