package reload_test

import (
	"log"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/reload"
)

func ExampleWatch() {
	scene := facade.NewScene()
	watcher, err := reload.Watch(scene, "assets")
	if err != nil {
		log.Fatal(err)
	}
	defer watcher.Close()
}

func ExampleNewWatcher() {
	watcher, err := reload.NewWatcher("assets")
	if err != nil {
		log.Fatal(err)
	}
	defer watcher.Close()

	// Once a frame:
	for _, path := range watcher.Changed() {
		log.Println(path, "has changed")
	}
}
