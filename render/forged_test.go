package render

import (
	"math"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/spoil"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/particles"
	"github.com/facet/facet/systems/transform"
)

// isAccepted reports whether a state may hold a value: it passes its check, if need be once it has been migrated.
func isAccepted(pointer any) bool {
	value := reflect.ValueOf(pointer).Elem()
	migrated := reflect.New(value.Type())
	migrated.Elem().Set(value)
	if described, is := pointer.(component.Described); is && described.Describe().Migrate != nil {
		described.Describe().Migrate(migrated.Interface())
	}
	checked, has := migrated.Interface().(interface{ Check() error })
	return !has || checked.Check() == nil
}

// spoilerOf returns a function that damages an entity's T in any way that a state may.
func spoilerOf[T any](w *ecs.World, e ecs.Entity) func(spoil.Spoiler) {
	return func(random spoil.Spoiler) { spoilWithinCheck(random, ecs.Get[T](w, e)) }
}

func spoilWithinCheck[T any](random spoil.Spoiler, value *T) {
	for range 1 + random.IntN(4) {
		changed := *value
		random.Field(&changed)
		if isAccepted(&changed) {
			*value = changed
		}
	}
}

// spawnOneOfEach fills a world with all that is drawn, and returns the ways to damage it.
func spawnOneOfEach(w *ecs.World, canvas *asset.Texture) (spoilers []func(spoil.Spoiler)) {
	spawn := func(metres float32, components ...any) ecs.Entity {
		e := w.Spawn(append(components, ahead(metres), transform.Rotation(mgl32.QuatIdent()), transform.Scale{1, 1, 1})...)
		spoilers = append(spoilers, spoilerOf[transform.Position](w, e), spoilerOf[transform.Rotation](w, e), spoilerOf[transform.Scale](w, e))
		return e
	}
	// So many lights are sorted into clusters.
	w.SpawnN(MaxLocalLights+1, ahead(6), Light{Type: Point, Color: white, Intensity: 1})
	mesh := spawn(5, cube, Alpha(0.7), Emissive{1}, Outline{Width: 2}, transform.Layer(1))
	levels := []LODLevel{{Mesh: asset.Sphere(), ScreenHeight: 0.5}, {Model: armModel()}}
	sparks := particles.Settings{Burst: 3, Rate: 100, Lifetime: 0.1, Speed: 1, Drag: 1, Size: 1, Color: mgl32.Vec4{1, 1, 1, 1}}
	others := []func(spoil.Spoiler){
		spoilerOf[Camera](w, spawn(0, Camera{})),
		spoilerOf[Camera](w, spawn(-1, Camera{OrthographicHeight: 9, Target: canvas})),
		spoilerOf[Light](w, spawn(0, Light{Color: white, Intensity: 1, Shadows: true})),
		spoilerOf[Light](w, spawn(2, Light{Type: Point, Color: white, Intensity: 1, Shadows: true})),
		spoilerOf[Light](w, spawn(2, Light{Type: Spot, Color: white, Intensity: 1, Shadows: true})),
		spoilerOf[MeshRenderer](w, mesh),
		spoilerOf[MeshRenderer](w, spawn(4, cube, transform.WorldMatrix{})),
		spoilerOf[Alpha](w, mesh),
		spoilerOf[Emissive](w, mesh),
		spoilerOf[Outline](w, mesh),
		spoilerOf[transform.Layer](w, mesh),
		spoilerOf[ModelRenderer](w, spawn(6, ModelRenderer{Model: armModel(), Hidden: []int{1}, Morphs: []MorphWeight{{Weight: 1}}})),
		spoilerOf[Billboard](w, spawn(7, Billboard{Size: mgl32.Vec2{1, 1}})),
		spoilerOf[LODGroup](w, spawn(8, LODGroup{Levels: levels})),
		spoilerOf[ScreenPass](w, spawn(0, ScreenPass{Shader: &asset.Shader{Screen: "code"}})),
		spoilerOf[particles.Emitter](w, spawn(3, particles.Emitter{Settings: sparks})),
		func(random spoil.Spoiler) { spoilWithinCheck(random, EnvironmentOf(w)) },
	}
	return append(spoilers, others...)
}

func TestComponentsThatPassTheirChecksAreSafeToDraw(t *testing.T) {
	canvas, err := asset.NewRenderTexture(8, 8)
	expect.NoError(t, err)
	random := spoil.New(1, canvas, armModel(), asset.Cone(), &asset.Material{AlphaMode: asset.Blend})
	engine := systems.NewEngine(systems.WithWorkers(1))
	spoilers := spawnOneOfEach(engine.World(), canvas)
	builder := NewBuilder(engine.World())
	engine.Step(systems.DefaultFixedStep)
	var sound systems.Snapshot
	expect.NoError(t, engine.Snapshot(&sound))
	want := mirror{}.contents(builder.Build(32, 18, Quality{}))

	for range 1000 {
		for range 1 + random.IntN(200) {
			spoil.Pick(random, spoilers...)(random)
		}
		for range 2 {
			builder.Build(32, 18, Quality{})
			builder.Pick(mgl32.Vec2{16, 9})
			engine.Step(systems.DefaultFixedStep)
		}
		expect.NoError(t, engine.Restore(&sound))
	}
	expect.Equal(t, mirror{}.contents(builder.Build(32, 18, Quality{})), want)
}

func TestAMeshThatVanishesAsItMovesOutOfRangeLeavesAFiniteBox(t *testing.T) {
	w, builder := stage()
	meshes := w.SpawnN(40, ahead(5), cube, transform.WorldMatrix{}, Alpha(1))
	builder.Build(64, 64, Quality{})
	ecs.Set(w, meshes[0], ahead(float32(math.Inf(1))))
	ecs.Set(w, meshes[0], Alpha(0))
	builder.Build(64, 64, Quality{})
	// The hole that it leaves is sorted with the rest, and a sort of boxes that are not finite never ends.
	for _, box := range builder.extractor.caches[objectCache].boxes {
		expect.Equal(t, spatial.FiniteVector(box.Center), true)
	}
}
