package scenes

import (
	"bytes"
	"io"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/versus"
	"github.com/facet/facet/systems"
)

// pacer walks up and down, by its body if it has one.
type pacer struct {
	facade.MonoBehaviour
	body  *facade.Rigidbody
	speed float32
	steps int
	bumps int
}

func (p *pacer) Init() { p.body = p.GetGameObject().GetRigidbody() }

func (p *pacer) FixedUpdate() {
	p.steps++
	if p.steps%40 == 0 {
		p.speed = -p.speed
	}
	if p.body != nil {
		p.body.SetVelocity(mgl32.Vec3{p.speed, p.body.GetVelocity()[1], 0})
	} else {
		p.GetTransform().Translate(mgl32.Vec3{p.speed * p.DeltaTime(), 0, 0})
	}
}

func (p *pacer) OnCollisionEnter(*facade.GameObject) { p.bumps++ }

// pacersAmongScenery makes one mover after each twenty tiles of a floor, or all of them after the floor.
func pacersAmongScenery(kind string, interleaved bool) *facade.Scene {
	const tiles, movers = 20_000, 1_000
	s := facade.NewScene(facade.WithScriptState(), facade.WithEngineOptions(systems.WithWorkers(1)))
	tileAt := func(i int) mgl32.Vec3 { return mgl32.Vec3{float32(i%200) * 2, 0, float32(i/200) * 2} }
	addMover := func(i int) {
		components := []facade.Component{facade.NewTransform(tileAt(i*tiles/movers + 10).Add(mgl32.Vec3{0, 1, 0})), &pacer{speed: 2}}
		if kind != "transforms" {
			components = append(components, facade.NewSphereCollider(0.5))
		}
		if kind == "bodies" {
			components = append(components, facade.NewRigidbody())
		}
		s.NewGameObject("Mover", components...)
	}
	for i := range tiles {
		s.NewGameObject("Tile", facade.NewTransform(tileAt(i)), facade.NewBoxCollider(mgl32.Vec3{2, 1, 2}))
		if interleaved && i%(tiles/movers) == 0 {
			addMover(i / (tiles / movers))
		}
	}
	for i := 0; !interleaved && i < movers; i++ {
		addMover(i)
	}
	return s
}

// BenchmarkScriptRollback compares a Restore and 8 frames, each with its Snapshot, to 8 frames of a twin that is never saved.
func BenchmarkScriptRollback(b *testing.B) {
	const frames = 8
	for _, kind := range []string{"bodies", "colliders", "transforms"} {
		for order, name := range []string{"after", "among"} {
			b.Run(kind+"/made="+name, func(b *testing.B) {
				plain := pacersAmongScenery(kind, order == 1)
				rolled := pacersAmongScenery(kind, order == 1)
				var ring [frames + 1]systems.Snapshot
				now := 0
				advance := func() {
					rolled.Step(systems.DefaultFixedStep)
					now++
					expect.NoError(b, rolled.Engine().Snapshot(&ring[now%len(ring)]))
				}
				for range 3 * len(ring) {
					plain.Step(systems.DefaultFixedStep)
					advance()
				}
				straight := func() { plain.Advance(frames * systems.DefaultFixedStep) }
				again := func() {
					now -= frames
					expect.NoError(b, rolled.Engine().Restore(&ring[now%len(ring)]))
					for range frames {
						advance()
					}
				}
				// The game moves on between rollbacks, as far as its twin does.
				moveOn := func() {
					for range frames {
						advance()
					}
				}
				times := versus.Medians(b, straight, again, moveOn)
				b.ReportMetric(times[0]/1e3, "µs/plain")
				b.ReportMetric(times[1]/times[0], "x-plain")
			})
		}
	}
}

// crates has no scripts. Each object has a mesh and a collider, which a step has put in the physics' state.
func crates(_ *testing.B, n int, options ...facade.Option) *facade.Scene {
	s := emptyScene(options...)
	for i := range n {
		place := facade.NewTransform(mgl32.Vec3{float32(i%500) * 3, 0, float32(i/500) * 3})
		s.NewGameObject("Crate", place, facade.NewMeshRenderer(asset.Cube(), nil), facade.NewBoxCollider(mgl32.Vec3{1, 1, 1}))
	}
	s.Step(systems.DefaultFixedStep)
	return s
}

// BenchmarkStateAgainstSceneFile writes 100,000 objects and reads them into a new scene, in the two ways.
func BenchmarkStateAgainstSceneFile(b *testing.B) {
	for i, build := range []func(*testing.B, int, ...facade.Option) *facade.Scene{squads, crates} {
		b.Run([]string{"squads", "crates"}[i], func(b *testing.B) {
			s := build(b, 100_000, facade.WithScriptState())
			var file, state bytes.Buffer
			expect.NoError(b, s.Save(&file))
			expect.NoError(b, s.Engine().WriteState(&state))
			calls := []func() error{
				func() error { return s.Save(io.Discard) },
				func() error { return emptyScene().Load(bytes.NewReader(file.Bytes())) },
				func() error { return s.Engine().WriteState(io.Discard) },
				func() error {
					return emptyScene(facade.WithScriptState()).Engine().ReadState(bytes.NewReader(state.Bytes()))
				},
			}
			samples := make([][]float64, len(calls))
			for b.Loop() {
				for i, call := range calls {
					milliseconds, _ := cost(func() { expect.NoError(b, call()) })
					samples[i] = append(samples[i], milliseconds)
				}
			}
			var medians [4]float64
			for i, name := range []string{"save-ms", "load-ms", "write-ms", "read-ms"} {
				slices.Sort(samples[i])
				medians[i] = samples[i][len(samples[i])/2]
				b.ReportMetric(medians[i], name)
			}
			b.ReportMetric((medians[0]+medians[1])/(medians[2]+medians[3]), "x-as-fast")
			b.ReportMetric(float64(state.Len())/float64(file.Len()), "x-bytes")
			b.ReportMetric(0, "ns/op")
		})
	}
}
