package scenes

import (
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/benchmarks/classic"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/versus"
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

const wave, waves = 1000, 100

// BenchmarkInstantiate makes a wave of objects, destroys the wave before it, and runs a frame. So each object gets Start and Update.
// A turn is long enough for many collections, and ends with one, so that each side pays for its own garbage.
func BenchmarkInstantiate(b *testing.B) {
	scene, prefab := facade.NewScene(facade.WithEngineOptions(systems.WithWorkers(1))), facade.NewPrefab(newShot)
	old, mesh := classic.NewScene(), asset.Sphere()
	times := versus.Medians(b,
		churn(old.Step, func(at mgl32.Vec3) *classic.GameObject {
			o := old.NewGameObject("Shot", &classicRenderer{MeshRenderer: render.MeshRenderer{Mesh: mesh}},
				&classicLight{Light: render.Light{Type: render.Point, Color: mgl32.Vec3{1, 1, 1}, Intensity: 1, Range: 3}}, &classicShot{Speed: 9})
			o.GetTransform().SetLocalPosition(at)
			return o
		}),
		churn(scene.Step, func(at mgl32.Vec3) *facade.GameObject {
			return scene.Instantiate(prefab, facade.Placement{Position: at})
		}),
	)
	b.ReportMetric(times[0]/(wave*waves), "ns/classic")
	b.ReportMetric(times[1]/(wave*waves), "ns/prefab")
	b.ReportMetric(times[0]/times[1], "classic/prefab")
}

func churn[O interface{ Destroy() }](step func(time.Duration), spawn func(mgl32.Vec3) O) func() {
	var living []O
	for range wave {
		living = append(living, spawn(mgl32.Vec3{}))
	}
	return func() {
		for range waves {
			for i, o := range living {
				o.Destroy()
				living[i] = spawn(mgl32.Vec3{float32(i), 0, 0})
			}
			step(time.Second / 60)
		}
		runtime.GC()
	}
}
