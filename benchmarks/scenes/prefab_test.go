package scenes

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/benchmarks/classic"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/versus"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
)

// The object is a Transform, a MeshRenderer, a Light and a script.

type shot struct {
	facade.MonoBehaviour
	Speed, Age float32
}

func (s *shot) Update() { s.Age += s.DeltaTime() }

func newShot(s *facade.Scene) *facade.GameObject {
	return s.NewGameObject("Shot", facade.NewMeshRenderer(asset.Sphere(), nil), facade.NewPointLight(3), &shot{Speed: 9})
}

type classicShot struct {
	classic.MonoBehaviour
	Speed, Age float32
}

func (s *classicShot) Update() { s.Age += s.DeltaTime() }

type classicRenderer struct {
	classic.MonoBehaviour
	render.MeshRenderer
}

func (*classicRenderer) GetType() classic.ComponentType { return 1 }

type classicLight struct {
	classic.MonoBehaviour
	render.Light
}

func (*classicLight) GetType() classic.ComponentType { return 5 }

// objectsATurn is enough for many collections.
const objectsATurn = 400_000

// BenchmarkInstantiate makes a wave of objects, destroys the wave before it, and runs a frame. So each object gets Start and Update.
// Each turn has its own scene and ends with a collection, so that each side pays for its own heap alone.
func BenchmarkInstantiate(b *testing.B) {
	prefab := facade.NewPrefab(newShot)
	mesh := asset.Sphere()
	for _, wave := range []int{1000, 20_000} {
		b.Run(fmt.Sprint("alive=", wave), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // or the collector would work unseen on another core
			times := versus.Medians(b, func() {
				scene := classic.NewScene()
				churn(wave, scene.Step, func(at mgl32.Vec3) *classic.GameObject {
					renderer := &classicRenderer{MeshRenderer: render.MeshRenderer{Mesh: mesh}}
					light := &classicLight{Light: render.Light{Type: render.Point, Color: mgl32.Vec3{1, 1, 1}, Intensity: 1, Range: 3}}
					o := scene.NewGameObject("Shot", renderer, light, &classicShot{Speed: 9})
					o.GetTransform().SetLocalPosition(at)
					return o
				})
				runtime.GC()
			}, func() {
				scene := facade.NewScene(facade.WithEngineOptions(systems.WithWorkers(1)))
				churn(wave, scene.Step, func(at mgl32.Vec3) *facade.GameObject {
					return scene.Instantiate(prefab, facade.Placement{Position: at})
				})
				runtime.GC()
			})
			b.ReportMetric(times[0]/objectsATurn, "ns/classic")
			b.ReportMetric(times[1]/objectsATurn, "ns/prefab")
			b.ReportMetric(times[0]/times[1], "classic/prefab")
		})
	}
}

func churn[O interface{ Destroy() }](wave int, step func(time.Duration), spawn func(mgl32.Vec3) O) {
	living := make([]O, wave)
	for round := range objectsATurn/wave + 1 {
		for i, o := range living {
			if round > 0 {
				o.Destroy()
			}
			if round < objectsATurn/wave {
				living[i] = spawn(mgl32.Vec3{float32(i), 0, 0})
			}
		}
		step(time.Second / 60)
	}
}
