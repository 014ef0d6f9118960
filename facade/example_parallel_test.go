package facade_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

type Spark struct {
	facade.ParallelBehaviour
	Life float32
}

func (s *Spark) Update() {
	s.GetTransform().Translate(mgl32.Vec3{0, s.DeltaTime(), 0})
	s.Life -= s.DeltaTime()
	if s.Life <= 0 {
		s.Later(s.GetGameObject().Destroy)
	}
}

func ExampleParallelBehaviour() {
	scene := facade.NewScene()
	for i := range 1000 {
		scene.NewGameObject("Spark", &Spark{Life: float32(i%2) + 0.5})
	}
	scene.Advance(time.Second)
	fmt.Println(len(scene.FindAll("Spark")))
	// Output: 500
}
