//go:build linux

package soak

import (
	"fmt"
	"image"
	"io"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

// limit is a call that exceeds one of the limits in docs/limits.md, and either panics or fails.
type limit struct {
	name, says string
	panics     func()
	fails      func() error
	room       int  // MiB for the input itself, or for all that is allowed before the limit
	tiny       bool // go test runs it too
}

func (l limit) cap() int { return 192 + l.room }

func limits() []limit {
	return slices.Concat(callLimits(), sceneFileLimits(), recordingLimits(), assetFileLimits())
}

func errorOf[T any](_ T, err error) error { return err }

func callLimits() []limit {
	return []limit{
		{name: "component types", says: "240", tiny: true, panics: func() {
			w := ecs.NewWorld()
			for i := 0; ; i++ {
				w.Spawn(reflect.Zero(reflect.ArrayOf(i, reflect.TypeFor[byte]())).Interface())
			}
		}},
		{name: "column", says: "limit", panics: func() { ecs.NewWorld().SpawnN(1<<30, mgl32.Vec3{}) }},
		{name: "lowered column", says: "limit", panics: func() {
			w := ecs.NewWorld(ecs.WithColumnLimit(1 << 20))
			for {
				w.Spawn(mgl32.Vec3{})
			}
		}},
		{name: "unread events", says: "16777216", panics: func() {
			w := ecs.NewWorld()
			defer ecs.NewReceiver[byte](w).Close()
			sender := ecs.NewSender[byte](w)
			for {
				sender.Send(0)
			}
		}},
		{name: "chain of references", says: "100000", fails: func() error {
			type link struct{ next *link }
			var head link
			for range 1_000_000 {
				head.next = &link{head.next}
			}
			w := ecs.NewWorld()
			w.Spawn(head)
			return w.Snapshot(new(ecs.Snapshot))
		}},
		{name: "layer", says: "0 to 31", panics: func() { newScene().NewGameObject("o").SetLayerIndex(32) }},
		{name: "fixed step", says: "100µs", panics: func() { systems.NewEngine(systems.WithFixedStep(time.Nanosecond)) }},
		{name: "time scale", says: "100", panics: func() { newScene().Clock().SetTimeScale(101) }},
		{name: "collider size", says: "1e12", panics: func() { facade.NewSphereCollider(2e12) }},
		{name: "collider distance", says: "1e12", panics: func() {
			scene := newScene()
			scene.NewGameObject("o", facade.NewTransform(mgl32.Vec3{2e12}), facade.NewSphereCollider(1))
			scene.Step(time.Second)
		}},
		{name: "speed cap", says: "speed", panics: func() { facade.NewRigidbody().SetMaxSpeed(2e6) }},
		{name: "grid cells", says: "4194304", panics: func() {
			facade.NewNavGrid(facade.NavSettings{Size: mgl32.Vec3{4000, 1, 4000}})
		}},
		{name: "mesh cells", says: "16777216", panics: func() { facade.NewNavMesh(facade.NavSettings{Size: mgl32.Vec3{900, 1, 900}}) }},
		{name: "grid side", says: "8192", panics: func() { facade.NewNavGrid(facade.NavSettings{Size: mgl32.Vec3{5000, 1, 1}}) }},
		{name: "widget text", says: "65,536", panics: func() { facade.NewText(strings.Repeat("a", 1<<16+1), 12) }},
		{name: "particles", says: "65536", panics: func() { facade.NewParticleSystem(facade.ParticleSettings{Burst: 1 << 30}) }},
		{name: "actions", says: "128", panics: func() {
			in := newScene().Input()
			for i := 0; ; i++ {
				in.Bind(fmt.Sprint("action", i), input.KeyA)
			}
		}},
		{name: "action name", says: "64", panics: func() { newScene().Input().Bind(strings.Repeat("a", 65), input.KeyA) }},
		{name: "bindings file", says: "limit", fails: func() error { return newScene().Input().ReadBindings(endless("", " ")) }},
		{name: "height map", says: "2049", fails: func() error {
			return errorOf(asset.NewHeightMap(asset.HeightMapData{Columns: 1 << 20, Rows: 1 << 20, Spacing: 1}))
		}},
		{name: "texture", says: "16384", fails: func() error { return errorOf(asset.NewTexture(image.Black, asset.Sampler{})) }},
		{name: "mesh", says: "16777216", room: 256, fails: func() error {
			return errorOf(asset.NewMesh(asset.MeshData{Positions: make([]mgl32.Vec3, 16_777_216+2)}))
		}},
		{name: "sound", says: "limit", room: 256, fails: func() error {
			return errorOf(asset.NewSound(make([]float32, 1<<26+1), 1, 48_000))
		}},
		{name: "sound rate", says: "768000", fails: func() error { return errorOf(asset.NewSound([]float32{0}, 1, 768_000+1)) }},
	}
}

// endless reads as a head, and then one text over and over.
func endless(head, text string) io.Reader {
	block := strings.Repeat(text, 1+4096/len(text))
	return io.MultiReader(strings.NewReader(head), &pieces{next: func(int) string { return block }})
}

// pieces reads as the texts that next returns, one after another.
type pieces struct {
	next  func(i int) string
	count int
	rest  string
}

func (p *pieces) Read(into []byte) (int, error) {
	if p.rest == "" {
		p.rest = p.next(p.count)
		p.count++
	}
	n := copy(into, p.rest)
	p.rest = p.rest[n:]
	return n, nil
}
