// A humming ball that circles a listener, from ear to ear.
package main

import (
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/window"
)

type Orbit struct{ facade.MonoBehaviour }

func (o *Orbit) Update() {
	sin, cos := math.Sincos(o.Scene().Clock().Elapsed().Seconds())
	o.GetTransform().SetPosition(mgl32.Vec3{6 * float32(sin), 0, -6 * float32(cos)})
}

func main() {
	const rate = 22050
	samples := make([]float32, rate)
	for i := range samples {
		samples[i] = 0.3 * float32(math.Sin(2*math.Pi*220*float64(i)/rate))
	}
	tone, err := asset.NewSound(samples, 1, rate) // or asset.LoadSound("hum.ogg")
	if err != nil {
		log.Fatal(err)
	}
	hum := facade.NewAudioSource(tone)
	hum.SetLoop(true)
	hum.SetSpatial(true)
	hum.Play()

	scene := facade.NewScene()
	camera := scene.NewGameObject("Camera", facade.NewCamera(), facade.NewLight(), facade.NewTransform(mgl32.Vec3{0, 12, 12}))
	camera.GetTransform().LookAt(mgl32.Vec3{})
	scene.SetListener(scene.NewGameObject("Head", facade.NewMeshRenderer(asset.Cube(), nil)))
	yellow := &asset.Material{Color: mgl32.Vec3{1, 0.8, 0.1}}
	scene.NewGameObject("Ball", facade.NewMeshRenderer(asset.Sphere(), yellow), hum, &Orbit{})
	if err := window.Run(scene, window.Config{Title: "Sound"}); err != nil {
		log.Fatal(err)
	}
}
