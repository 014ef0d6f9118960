// Cubes times frames of a scene of cubes, each a Step and a Build. It uses only the released API, so that it builds against the release too.
//
// For each number that it reads, it runs that many frames. It answers with the nanoseconds of the fastest, of the fastest Step and of the mean,
// and then the instances in view, the allocations, and the bytes of its heap.
package main

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
)

var (
	cubes    = flag.Int("cubes", 100_000, "how many cubes there are")
	movers   = flag.Int("movers", 0, "how many of them a script moves")
	inside   = flag.Bool("inside", false, "put the camera among the cubes, where it sees about one in a hundred")
	shadows  = flag.Bool("shadows", false, "add a sun that casts shadows")
	parallel = flag.Bool("parallel", false, "make the scripts parallel ones, which the release lacks")
	workers  = flag.Int("workers", 1, "the engine's workers")
)

// halfSide is how far the cubes reach from the origin along each axis, in metres.
const halfSide = 100

type walker struct {
	facade.MonoBehaviour
	velocity mgl32.Vec3
}

func (w *walker) Update() {
	dt := w.DeltaTime()
	w.GetTransform().Translate(mgl32.Vec3{w.velocity[0] * dt, w.velocity[1] * dt, w.velocity[2] * dt})
}

// newParallelWalker is set by the file that only the present source is built with.
var newParallelWalker func(velocity mgl32.Vec3) facade.Component

// flyer keeps the camera moving and turning.
type flyer struct {
	facade.MonoBehaviour
	home mgl32.Vec3
	turn float32
	time float64
}

func (f *flyer) Update() {
	f.time += float64(f.DeltaTime())
	sin, cos := math.Sincos(f.time)
	f.GetTransform().SetPosition(f.home.Add(mgl32.Vec3{float32(sin), 0, float32(cos)}.Mul(10)))
	f.GetTransform().SetRotation(mgl32.QuatRotate(f.turn*float32(sin), mgl32.Vec3{0, 1, 0}))
}

func newScene() *facade.Scene {
	scene := facade.NewScene(facade.WithEngineOptions(systems.WithWorkers(*workers)))
	camera := facade.NewCamera()
	flight := &flyer{home: mgl32.Vec3{0, 0, 5 * halfSide}, turn: 0.1}
	if *inside {
		camera.SetClipPlanes(0.1, 0.47*halfSide)
		flight = &flyer{turn: 1}
	}
	scene.NewGameObject("Camera", camera, flight)
	if *shadows {
		sun := scene.NewGameObject("Sun", facade.NewLight())
		sun.GetTransform().SetRotation(mgl32.QuatRotate(-1, mgl32.Vec3{1, 0, 0}))
	}

	// Neither the places nor the materials follow the order in which the cubes are made.
	random := rand.New(rand.NewPCG(1, 2))
	vector := func(reach float32) mgl32.Vec3 {
		return mgl32.Vec3{2*random.Float32() - 1, 2*random.Float32() - 1, 2*random.Float32() - 1}.Mul(reach)
	}
	materials := []*asset.Material{{}, {}, {}, {}}
	for i := range *cubes {
		renderer := facade.NewMeshRenderer(asset.Cube(), materials[random.IntN(len(materials))])
		cube := scene.NewGameObject("Cube", facade.NewTransform(vector(halfSide)), renderer)
		if *movers == 0 || i%(*cubes / *movers) != 0 {
			continue
		}
		if *parallel {
			cube.AddComponent(newParallelWalker(vector(1)))
		} else {
			cube.AddComponent(&walker{velocity: vector(1)})
		}
	}
	return scene
}

func main() {
	flag.Parse()
	runtime.GOMAXPROCS(*workers)
	scene := newScene()
	builder := render.NewBuilder(scene.World())
	var list *render.DrawList
	frame := func() (step, whole time.Duration) {
		start := time.Now()
		scene.Step(time.Second / 60)
		step = time.Since(start)
		list = builder.Build(1280, 720, render.Quality{})
		return step, time.Since(start)
	}
	for range 10 {
		frame()
	}
	runtime.GC()

	var before, after runtime.MemStats
	for {
		var frames int
		if _, err := fmt.Scan(&frames); err != nil {
			return
		}
		runtime.ReadMemStats(&before)
		fastest := time.Hour
		fastestStep := time.Hour
		var total time.Duration
		for range frames {
			step, whole := frame()
			fastestStep = min(fastestStep, step)
			fastest = min(fastest, whole)
			total += whole
		}
		runtime.ReadMemStats(&after)
		seen := 0
		for _, block := range list.Views[0].Blocks {
			seen += len(block.Instances)
		}
		fmt.Println(int64(fastest), int64(fastestStep), int64(total)/int64(frames), seen, after.Mallocs-before.Mallocs, after.HeapAlloc)
	}
}
