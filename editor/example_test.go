package editor_test

import (
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/window"
)

type Spinner struct {
	facade.MonoBehaviour
	Speed float32
}

func (s *Spinner) Update() { s.GetTransform().Rotate(mgl32.Vec3{0, 1, 0}, s.Speed*s.DeltaTime()) }

func ExampleRun() {
	scene := facade.NewScene(facade.WithScript[*Spinner]("Spinner"))
	if err := editor.Run(scene, "levels/room.json", window.Config{}); err != nil {
		log.Fatal(err)
	}
}
