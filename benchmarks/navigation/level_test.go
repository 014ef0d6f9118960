package navigation

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
	"github.com/facet/facet/systems/nav"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// level is one of Recast's demo levels, on one worker.
type level struct {
	nav.Surface
	world    *ecs.World
	data     *asset.MeshData
	settings nav.Settings
	pairs    [][2]mgl32.Vec3 // random points, of which the second can be reached from the first
}

func eachLevel(b *testing.B, run func(*testing.B, *level)) {
	text, err := os.ReadFile(samples.Level(b, "expected.json"))
	expect.NoError(b, err)
	var expected map[string]struct{ Paths []struct{ From mgl32.Vec3 } }
	expect.NoError(b, json.Unmarshal(text, &expected))
	for _, name := range []string{"dungeon", "nav_test", "undulating"} {
		b.Run(name, func(b *testing.B) {
			model, err := asset.LoadModel(samples.Level(b, name+".glb"))
			expect.NoError(b, err)
			box := physics.ModelBox(model)
			l := &level{world: ecs.NewWorld(ecs.WithWorkers(1)), data: model.Parts[0].Mesh.Data()}
			l.settings = nav.Settings{Size: box.Size, CellSize: 0.2, AgentRadius: 0.6, AgentHeight: 2, StepHeight: 0.9, MaxSlope: math.Pi / 4}
			l.world.Spawn(transform.Position{}, physics.ModelMesh(model))
			l.Surface = nav.Of(l.world).Surface(l.world.Spawn(transform.Position(box.Offset), nav.NewMesh(l.settings)))

			random := rand.New(rand.NewPCG(2, 2))
			starts := expected[name+".glb"].Paths
			for i := range 1000 {
				from, _ := l.RandomPoint(starts[i%len(starts)].From, random.Float32)
				to, _ := l.RandomPoint(from, random.Float32)
				l.pairs = append(l.pairs, [2]mgl32.Vec3{from, to})
			}
			run(b, l)
			b.ReportMetric(0, "ns/op")
		})
	}
}

// nanoseconds times one run. The benchmarks take the least of several for both sides, which leaves out the machine's noise.
func nanoseconds(work func()) float64 {
	start := time.Now()
	work()
	return float64(time.Since(start))
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// recastLayouts has Recast's tile sides: that of Facet's tiles, and none, which gives Recast fewer polygons and no borders.
var recastLayouts = map[string]int{"tiled": 64, "whole": 0}

// BenchmarkBakeBesideRecast reports how many times as fast as Recast a bake on one thread is.
func BenchmarkBakeBesideRecast(b *testing.B) {
	program := buildRecast(b)
	eachLevel(b, func(b *testing.B, l *level) {
		peer := startRecast(b, program, l.data, l.settings)
		times := map[string][]float64{}
		for b.Loop() {
			times["facet"] = append(times["facet"], nanoseconds(l.Bake))
			for name, side := range recastLayouts {
				times[name] = append(times[name], peer.bake(side))
			}
		}
		b.ReportMetric(slices.Min(times["facet"])/1e6, "ms")
		for name := range recastLayouts {
			b.ReportMetric(slices.Min(times[name])/slices.Min(times["facet"]), "x-"+name)
		}
	})
}

// BenchmarkPathsBesideRecast reports how many times as fast as Detour a path is found, from its two points to its corners,
// and how the lengths compare. It leaves out the pairs that Detour cannot join, for which it would search the whole mesh.
func BenchmarkPathsBesideRecast(b *testing.B) {
	program := buildRecast(b)
	for _, layout := range []string{"tiled", "whole"} {
		b.Run(layout, func(b *testing.B) {
			eachLevel(b, func(b *testing.B, l *level) {
				peer := startRecast(b, program, l.data, l.settings)
				peer.bake(recastLayouts[layout])
				_, lengths := peer.findPaths(l.pairs)
				var pairs [][2]mgl32.Vec3
				var ratios []float64
				for i, pair := range l.pairs {
					if lengths[i] > 0 {
						pairs = append(pairs, pair)
						ratios = append(ratios, levelLength(l.FindPath(pair[0], pair[1]))/lengths[i])
					}
				}

				var own, theirs []float64
				for b.Loop() {
					own = append(own, nanoseconds(func() {
						for _, pair := range pairs {
							l.FindPath(pair[0], pair[1])
						}
					}))
					took, _ := peer.findPaths(pairs)
					theirs = append(theirs, took)
				}
				b.ReportMetric(slices.Min(own)/1e3/float64(len(pairs)), "us/path")
				b.ReportMetric(slices.Min(theirs)/slices.Min(own), "x-speed")
				b.ReportMetric(median(ratios), "x-median-length")
				b.ReportMetric(slices.Max(ratios), "x-worst-length")
				b.ReportMetric(float64(len(pairs)), "pairs")
			})
		})
	}
}

func levelLength(path []mgl32.Vec3) (length float64) {
	for i := 1; i < len(path); i++ {
		step := path[i].Sub(path[i-1])
		length += math.Hypot(float64(step.X()), float64(step.Z()))
	}
	return length
}

// BenchmarkDoor closes a door at one place after another, and reports how many such carvings take as long as a whole bake.
func BenchmarkDoor(b *testing.B) {
	eachLevel(b, func(b *testing.B, l *level) {
		door := l.world.Spawn(transform.Position{}, nav.Obstacle{Size: mgl32.Vec3{3, 3, 0.3}})
		closing := make([][]float64, 100)
		var baking []float64
		for b.Loop() {
			for i := range closing {
				ecs.Set(l.world, door, transform.Position{1e5, 0, 0})
				expect.NoError(b, l.Err())
				ecs.Set(l.world, door, transform.Position(l.pairs[i][0]))
				closing[i] = append(closing[i], nanoseconds(func() { expect.NoError(b, l.Err()) }))
			}
			baking = append(baking, nanoseconds(l.Bake))
		}
		var places []float64
		for _, times := range closing {
			places = append(places, slices.Min(times))
		}
		b.ReportMetric(median(places)/1e3, "us")
		b.ReportMetric(slices.Min(baking)/median(places), "doors/bake")
		b.ReportMetric(slices.Min(baking)/slices.Max(places), "worst-doors/bake")
	})
}
