package audio_test

import (
	"fmt"
	"log"
	"time"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/audio"
)

// Whether a source plays is game state, so it needs no device.
func Example() {
	second, err := asset.NewSound(make([]float32, 8000), 1, 8000)
	if err != nil {
		log.Fatal(err)
	}
	source := audio.NewSource(second)
	source.Play()
	engine := systems.NewEngine()
	radio := engine.World().Spawn(source)

	for range 2 {
		engine.Advance(600 * time.Millisecond)
		fmt.Println(ecs.Get[audio.Source](engine.World(), radio).Playing())
	}
	// Output:
	// true
	// false
}
