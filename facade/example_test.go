package facade_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

type Spinner struct {
	facade.MonoBehaviour
	Speed float32
}

func (s *Spinner) Update() {
	s.GetTransform().Rotate(mgl32.Vec3{0, 1, 0}, s.Speed*s.DeltaTime())
}

func Example() {
	scene := facade.NewScene()
	player := scene.NewGameObject("Hero")
	player.AddComponent(&Spinner{Speed: 2})
	player.GetTransform().SetPosition(mgl32.Vec3{0, 1, 0})
	scene.Advance(time.Second)
	look := player.GetTransform().GetLook()
	fmt.Printf("%.2f %.2f\n", look.X(), look.Z())
	// Output: -0.91 0.42
}
