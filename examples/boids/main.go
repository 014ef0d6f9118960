// 100,000 boids in a window, written as systems with no GameObjects. The wheel zooms.
package main

import (
	"flag"
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/examples/boids/flock"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/transform"
)

func main() {
	n := flag.Uint("n", 100_000, "number of boids")
	flag.Parse()

	arrow, err := asset.NewMesh(asset.MeshData{Positions: []mgl32.Vec3{{0, 0, -0.5}, {-0.22, 0, 0.3}, {0.22, 0, 0.3}}})
	if err != nil {
		log.Fatal(err)
	}
	engine := systems.NewEngine()
	render.EnvironmentOf(engine.World()).Ambient = mgl32.Vec3{1, 1, 1}
	reach := flock.Add(engine, int(*n), render.MeshRenderer{Mesh: arrow}, transform.Rotation{}, transform.WorldMatrix{})
	showHeadings(engine)
	addCamera(engine, max(reach/2, 10))
	if err := window.Run(engine, window.Config{Title: "Boids"}); err != nil {
		log.Fatal(err)
	}
}

// showHeadings turns and colours each boid by the way that it flies.
func showHeadings(engine *systems.Engine) {
	w := engine.World()
	velocities := ecs.Read[transform.Velocity](w)
	rotations := ecs.Write[transform.Rotation](w)
	renderers := ecs.Write[render.MeshRenderer](w)
	boids := w.Query(velocities, rotations, renderers)
	show := func(_ *ecs.Context, chunk ecs.Table) {
		v := velocities.In(chunk)
		r := rotations.In(chunk)
		look := renderers.In(chunk)
		for i := range v {
			speed := max(sqrt(v[i][0]*v[i][0]+v[i][2]*v[i][2]), 1e-6)
			sin := -v[i][0] / speed
			cos := -v[i][2] / speed
			// The half-angle formulas give the quaternion of the heading with no trigonometry.
			halfCos := sqrt((1 + cos) / 2)
			halfSin := float32(math.Copysign(float64(sqrt((1-cos)/2)), float64(sin)))
			r[i] = transform.Rotation{W: halfCos, V: mgl32.Vec3{0, halfSin, 0}}
			look[i].Tint = mgl32.Vec4{0.62 + 0.38*cos, 0.62 - 0.19*cos + 0.33*sin, 0.62 - 0.19*cos - 0.33*sin, 1}
		}
	}
	engine.Add(systems.LateUpdate, ecs.System{
		Name:   "show headings",
		Access: []ecs.Term{velocities, rotations, renderers},
		Run:    func(ctx *ecs.Context) { boids.Parallel(ctx, show) },
	})
}

func addCamera(engine *systems.Engine, height float32) {
	w := engine.World()
	down := transform.Rotation(mgl32.QuatRotate(-math.Pi/2, mgl32.Vec3{1, 0, 0}))
	camera := w.Spawn(render.Camera{Near: 1, Far: 5000}, transform.Position{0, height, 0}, down)
	positions := ecs.Write[transform.Position](w)
	controls := ecs.ReadResource[input.State](w)
	engine.Add(systems.LateUpdate, ecs.System{
		Name:   "zoom",
		Access: []ecs.Term{positions, controls},
		If:     func(*ecs.Context) bool { return controls.Get().ScrollDelta()[1] != 0 },
		Run: func(*ecs.Context) {
			p := positions.Of(camera)
			notches := float64(controls.Get().ScrollDelta()[1])
			p[1] = mgl32.Clamp(p[1]*float32(math.Pow(0.85, notches)), 5, 4000)
		},
	})
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(max(x, 0)))) }
