//go:build cgo

package device_test

import (
	"log"
	"math"
	"time"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/audio"
	"github.com/facet/facet/systems/audio/device"
)

// A program with no window can still play sound.
func Example() {
	samples := make([]float32, 48000)
	for i := range samples {
		samples[i] = 0.2 * float32(math.Sin(2*math.Pi*440*float64(i)/48000))
	}
	tone, err := asset.NewSound(samples, 1, 48000)
	if err != nil {
		log.Fatal(err)
	}
	source := audio.NewSource(tone)
	source.Play()
	engine := systems.NewEngine()
	radio := engine.World().Spawn(source)

	defer device.Silence()
	const frame = 20 * time.Millisecond
	for ecs.Get[audio.Source](engine.World(), radio).Playing() {
		engine.Step(frame)
		device.Play(engine.World(), 0)
		time.Sleep(frame)
	}
}
