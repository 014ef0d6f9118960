package display_test

import (
	"fmt"
	"log"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/display"
)

func Example() {
	scene := facade.NewScene()

	screen := scene.Display() // or display.Of(world)
	screen.SetFullscreen(true)
	if err := screen.SetQuality(render.Quality{NoShadows: true}); err != nil {
		log.Fatal(err)
	}

	fmt.Println(screen.Fullscreen(), screen.Modes())
	fmt.Println(screen.SetMode(display.Mode{Width: 640, Height: 400}))
	// Output:
	// true [1280x720, 60 Hz 1920x1080, 60 Hz]
	// display: the screen does not offer the mode 640x400; choose from: the zero Mode; 1280x720, 60 Hz; 1920x1080, 60 Hz
}
