package navigation

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/versus"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/nav"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// field is 120 x 120 metres at half-metre cells, with 300 obstacles.
type field struct {
	*systems.Engine
	random *rand.Rand
	grid   ecs.Entity
	agents []*nav.Agent
}

var fieldSettings = nav.Settings{Size: mgl32.Vec3{120, 20, 120}}

func newField(agents int) *field { return newFieldOn(nav.NewGrid(fieldSettings), agents) }

// newFieldOn takes a grid or a mesh.
func newFieldOn(ground any, agents int) *field {
	f := &field{Engine: systems.NewEngine(), random: rand.New(rand.NewPCG(1, 1))}
	w := f.World()
	f.grid = w.Spawn(transform.Position{}, ground)
	w.Spawn(transform.Position{0, -0.5, 0}, physics.Box(mgl32.Vec3{120, 1, 120}))
	for range 150 {
		turn := transform.Rotation(mgl32.QuatRotate(3*f.random.Float32(), mgl32.Vec3{0, 1, 0}))
		w.Spawn(transform.Position(f.anywhere()), turn, physics.Box(mgl32.Vec3{1 + 3*f.random.Float32(), 4, 1}))
		w.Spawn(transform.Position(f.anywhere()), physics.Capsule(0.4, 6))
	}
	for _, e := range w.SpawnN(agents, transform.Position{}, transform.Rotation{}, transform.WorldMatrix{}, nav.NewAgent()) {
		nav.Of(w).Warp(e, f.anywhere())
		f.agents = append(f.agents, ecs.Get[nav.Agent](w, e))
	}
	return f
}

func (f *field) anywhere() mgl32.Vec3 {
	return mgl32.Vec3{120*f.random.Float32() - 60, 0, 120*f.random.Float32() - 60}
}

// frame returns the microseconds of one frame. Unless destination is nil, each agent is first sent to one.
func (f *field) frame(destination func() mgl32.Vec3) float64 {
	start := time.Now()
	if destination != nil {
		for _, agent := range f.agents {
			agent.SetDestination(destination())
		}
	}
	f.Step(time.Second / 60)
	return float64(time.Since(start)) / 1000
}

func BenchmarkBake(b *testing.B) {
	f := newField(0)
	for b.Loop() {
		nav.Of(f.World()).Bake(f.grid)
	}
}

// BenchmarkNewDestinations replays the same frames and takes the least time of each, which leaves out the machine's noise.
func BenchmarkNewDestinations(b *testing.B) {
	const (
		warmUp      = 240
		usualFrames = 30
		busyFrames  = 240
	)
	for _, name := range []string{"different", "same", "unreachable"} {
		b.Run(name, func(b *testing.B) {
			least := slices.Repeat([]float64{1e9}, usualFrames+busyFrames)
			wait := 0
			for range 5 {
				f := newField(1000)
				f.frame(f.anywhere)
				for range warmUp {
					f.frame(nil)
				}
				order := map[string]func() mgl32.Vec3{
					"different":   f.anywhere,
					"same":        func() mgl32.Vec3 { return mgl32.Vec3{40, 0, 35} },
					"unreachable": func() mgl32.Vec3 { return mgl32.Vec3{200, 0, 10} },
				}[name]
				waiting := slices.Clone(f.agents)
				for i := range least {
					if i == usualFrames {
						least[i] = min(least[i], f.frame(order))
					} else {
						least[i] = min(least[i], f.frame(nil))
					}
					if i >= usualFrames && len(waiting) > 0 {
						waiting = slices.DeleteFunc(waiting, func(a *nav.Agent) bool { return !a.Planning() })
						wait = i - usualFrames + 1
					}
				}
			}
			usual := slices.Sorted(slices.Values(least[:usualFrames]))[usualFrames/2]
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(usual, "us/usual-frame")
			b.ReportMetric(slices.Max(least[usualFrames:])/usual, "worst/usual")
			b.ReportMetric(float64(wait), "frames-last-waits")
		})
	}
}

// BenchmarkThousandWalkers keeps 1,000 agents walking on a grid, and as many on a mesh. Planning is part of the frames.
func BenchmarkThousandWalkers(b *testing.B) {
	var frames []func()
	for _, ground := range []any{nav.NewGrid(fieldSettings), nav.NewMesh(fieldSettings)} {
		f := newFieldOn(ground, 1000)
		frame := func() {
			for _, a := range f.agents {
				if !a.Moving() {
					a.SetDestination(f.anywhere())
				}
			}
			f.Step(time.Second / 60)
		}
		for range 600 {
			frame()
		}
		frames = append(frames, frame)
	}
	medians := versus.Medians(b, frames...)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medians[0]/1e3, "us/grid-frame")
	b.ReportMetric(medians[1]/1e3, "us/mesh-frame")
}

// BenchmarkSixtyChasers gives each agent a moving target in every frame. An op is a whole frame.
func BenchmarkSixtyChasers(b *testing.B) {
	f := newField(60)
	target := mgl32.Vec3{40, 0, 0}
	turn := mgl32.Rotate3DY(0.002)
	for b.Loop() {
		target = turn.Mul3x1(target)
		f.frame(func() mgl32.Vec3 { return target })
	}
}

func BenchmarkSixtyWanderers(b *testing.B) {
	f := newField(60)
	for i := 0; b.Loop(); i++ {
		if a := f.agents[i%60]; !a.Moving() {
			a.SetDestination(f.anywhere())
		}
		f.Step(time.Second / 60)
	}
}
