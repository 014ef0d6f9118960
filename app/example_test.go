package app_test

import (
	"path/filepath"

	"github.com/facet/facet/app"
	"github.com/facet/facet/facade"
)

func ExampleMain() {
	app.Main("My Game", func(folder string) error {
		return facade.NewScene().SaveFile(filepath.Join(folder, "save.json"))
	})
}
