//go:build linux

package soak

import (
	"bytes"
	"encoding/binary"
	"io"
	"reflect"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/transform"
)

// holder is a component with whatever a state is to be refused for.
type holder struct {
	Bytes    []byte
	Models   []*asset.Model
	Textures []*asset.Texture
	States   *animation.States
}

// writing returns a call that builds a scene and writes its state, which makes the same checks as reading it.
func writing(build func(*facade.Scene)) func() error {
	return func() error {
		scene := facade.NewScene(facade.WithScriptState(), facade.WithLibrary(asset.NewLibrary(testmodel.Files())))
		build(scene)
		return scene.Engine().WriteState(io.Discard)
	}
}

func armOf(scene *facade.Scene) *asset.Model { return valueOf(scene.Library().Model(testmodel.Path)) }

// spawnTables makes a table for each combination of some types of component, and gives all of them some more.
func spawnTables(w *ecs.World, combined, shared int) {
	for combination := range 1 << combined {
		var components []any
		for i := range combined + shared {
			if i >= combined || combination>>i&1 == 1 {
				components = append(components, reflect.Zero(reflect.ArrayOf(1+i, reflect.TypeFor[byte]())).Interface())
			}
		}
		w.Spawn(components...)
	}
}

func stateLimits() []limit {
	return slices.Concat(stateSizeLimits(), stateRangeLimits(), stateAssetLimits())
}

func stateSizeLimits() []limit {
	return []limit{
		{name: "state size, read", says: "512 MiB", tiny: true, fails: func() error {
			head := binary.LittleEndian.AppendUint64([]byte("FACETSTA\x01\x00\x00\x00"), 512<<20+1)
			return newScene().Engine().ReadState(endless(string(head), "\x00"))
		}},
		{name: "state size, written", says: "512 MiB", room: 520, fails: writing(func(s *facade.Scene) {
			s.World().Spawn(holder{Bytes: make([]byte, 512<<20+1)})
		})},
		{name: "state memory", says: "16 MiB", fails: readGrownRows},
		{name: "state tables", says: "4096 tables", fails: writing(func(s *facade.Scene) { spawnTables(s.World(), 13, 0) })},
		{name: "state columns", says: "32768 columns", fails: writing(func(s *facade.Scene) { spawnTables(s.World(), 11, 12) })},
		{name: "state receivers", says: "16384", fails: writing(func(s *facade.Scene) {
			for range 16_384 + 1 {
				ecs.NewReceiver[byte](s.World())
			}
		})},
	}
}

// readGrownRows reads a small state in a program whose rows have gained a large field, so that they would take 6 GiB.
func readGrownRows() error {
	type row struct{ Number byte }
	type grownRow struct {
		Number byte
		Added  [1 << 16]byte
	}
	type small struct{ Rows []row }
	type grown struct{ Rows []grownRow }
	sender := systems.NewEngine(systems.WithType[small]("Rows"))
	sender.World().Spawn(small{make([]row, 100_000)})
	var state bytes.Buffer
	if err := sender.WriteState(&state); err != nil {
		panic(err)
	}
	return systems.NewEngine(systems.WithType[grown]("Rows")).ReadState(&state)
}

func stateRangeLimits() []limit {
	addFloor := func(s *facade.Scene, at mgl32.Vec3) {
		s.NewGameObject("floor", facade.NewTransform(at), facade.NewBoxCollider(mgl32.Vec3{4, 0.1, 4}))
	}
	bake := func(s *facade.Scene, at, size mgl32.Vec3) {
		s.NewGameObject("ground", facade.NewTransform(at), facade.NewNavMesh(facade.NavSettings{Size: size})).GetNavMesh().Bake()
	}
	return []limit{
		{name: "state timer", says: "1s late", fails: writing(makeTimerLate)},
		{name: "state distance", says: "1e11", fails: writing(func(s *facade.Scene) { addFloor(s, mgl32.Vec3{2e11}) })},
		{name: "state velocity", says: "1e6", fails: writing(func(s *facade.Scene) {
			ecs.Set(s.World(), s.NewGameObject("o", facade.NewSphereCollider(1)).Entity(), transform.Velocity{2e6})
		})},
		{name: "state scale", says: "1e12", fails: writing(func(s *facade.Scene) {
			s.NewGameObject("o", facade.NewSphereCollider(1e-6)).GetTransform().SetLocalScale(mgl32.Vec3{2e12, 1, 1})
		})},
		{name: "state gravity", says: "1e9", fails: writing(func(s *facade.Scene) { s.Physics().SetGravity(mgl32.Vec3{2e9}) })},
		{name: "state bake distance", says: "1e9", fails: writing(func(s *facade.Scene) {
			bake(s, mgl32.Vec3{2e9}, mgl32.Vec3{4, 4, 4})
		})},
		{name: "state bake floors", says: "128 floors", fails: writing(func(s *facade.Scene) {
			for i := range 128 + 1 {
				addFloor(s, mgl32.Vec3{0, 2 * float32(i), 0})
			}
			bake(s, mgl32.Vec3{0, 130, 0}, mgl32.Vec3{4, 270, 4})
		})},
		{name: "state bake areas", says: "64 times", fails: writing(func(s *facade.Scene) {
			s.NewGameObject("floor", facade.NewBoxCollider(mgl32.Vec3{100, 1, 100}))
			for range 200 {
				s.NewGameObject("area", facade.NewNavArea(mgl32.Vec3{100, 4, 100}, 2))
			}
			bake(s, mgl32.Vec3{}, mgl32.Vec3{100, 8, 100})
		})},
	}
}

// makeTimerLate has a panic cut each frame short before its timers run.
func makeTimerLate(s *facade.Scene) {
	a := &actor{}
	s.NewGameObject("o", a)
	a.InvokeRepeating(0, time.Millisecond, a.Ring)
	s.Engine().Add(systems.FrameStart, ecs.System{Name: "fail", Run: func(*ecs.Context) { panic("a mistake") }})
	for range 6 {
		func() {
			defer func() { _ = recover() }()
			s.Step(time.Second / 4)
		}()
	}
}

func stateAssetLimits() []limit {
	return []limit{
		{name: "state render textures", says: "16777216 pixels", fails: writing(func(s *facade.Scene) {
			s.World().Spawn(holder{Textures: []*asset.Texture{valueOf(asset.NewRenderTexture(16_384, 16_384))}})
		})},
		{name: "state animation states", says: "limit of 256", fails: writing(func(s *facade.Scene) {
			states := make([]animation.State, 256+1)
			for i := range states {
				states[i].Type = animation.FirstCustom + animation.StateType(i)
			}
			s.World().Spawn(holder{States: valueOf(animation.NewStates(armOf(s), states...))})
		})},
		{name: "state model additions", says: "limit is 256", fails: writing(func(s *facade.Scene) {
			model := *armOf(s)
			model.Parts = slices.Repeat(model.Parts, 200)
			s.World().Spawn(holder{Models: []*asset.Model{&model}})
		})},
	}
}
