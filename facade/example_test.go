package facade_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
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

type Strafer struct{ facade.MonoBehaviour }

func (s *Strafer) Update() {
	s.GetTransform().Translate(mgl32.Vec3{3 * s.Input().Axis(input.KeyA, input.KeyD) * s.DeltaTime(), 0, 0})
}

// A test needs no window: it feeds input, and runs time.
func ExampleScene_Advance() {
	scene := facade.NewScene()
	hero := scene.NewGameObject("Hero", &Strafer{})

	scene.Input().Press(input.KeyD)
	scene.Advance(time.Second)

	fmt.Printf("%.1f\n", hero.GetTransform().GetPosition().X())
	// Output: 3.0
}

type Health struct{ Points int }

func ExampleScene_SaveFile() {
	folder, err := os.MkdirTemp("", "saves")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "save.json")

	scene := facade.NewScene(facade.WithScript[*Spinner]("Spinner"), facade.WithData[Health]("Health"))
	scene.NewGameObject("Hero", &Spinner{Speed: 2})
	if err := scene.SaveFile(path); err != nil { // or Save(writer)
		log.Fatal(err)
	}

	later := facade.NewScene(facade.WithScript[*Spinner]("Spinner"), facade.WithData[Health]("Health"))
	if err := later.LoadFile(path); err != nil {
		log.Fatal(err)
	}
	fmt.Println(facade.GetComponent[*Spinner](later.Find("Hero")).Speed)
	// Output: 2
}
