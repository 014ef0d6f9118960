package render

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/transform"
)

// lampParams is one face of a point light's shadow.
func lampParams(position mgl32.Vec3, reach float32) cullParams {
	lens := culling.Lens{Rise: 1, Aspect: 1, Near: 0.1, Far: reach}
	return cullParams{frustum: culling.NewFrustum(lens, position, mgl32.QuatIdent()), shadowPass: true}
}

func randomPlace(random *rand.Rand, reach float32) transform.Position {
	return transform.Position(mgl32.Vec3{2*random.Float32() - 1, 2*random.Float32() - 1, 2*random.Float32() - 1}.Mul(reach))
}

// scatter spawns cubes in no order, up to 100 metres from a point along each axis.
func scatter(w *ecs.World, count int, center mgl32.Vec3) (cubes []ecs.Entity) {
	random := rand.New(rand.NewPCG(1, 2))
	for range count {
		place := mgl32.Vec3(randomPlace(random, 100)).Add(center)
		cubes = append(cubes, w.Spawn(transform.Position(place), cube, transform.WorldMatrix{}))
	}
	return cubes
}

func TestMaterialsAreDrawnInTheirOrder(t *testing.T) {
	w, builder := stage()
	opaque := &asset.Material{Order: 1}
	glass := &asset.Material{AlphaMode: asset.Blend, Order: 1}
	w.Spawn(ahead(1), MeshRenderer{Mesh: asset.Cube(), Material: opaque})
	w.Spawn(ahead(2), cube)
	w.Spawn(ahead(3), cube, Alpha(0.5))
	w.Spawn(ahead(4), MeshRenderer{Mesh: asset.Cube(), Material: glass})
	w.Spawn(ahead(5), MeshRenderer{Mesh: asset.Cube(), Material: glass})
	w.Spawn(ahead(6), cube, Alpha(0.5))
	expect.Equal(t, distances(builder.Build(64, 64, Quality{})), "[[2] [1] [6 3] [5 4]]")
	opaque.Order = -1
	glass.Order = 0
	expect.Equal(t, distances(builder.Build(64, 64, Quality{})), "[[1] [2] [6] [5 4] [3]]")
}

func TestAMovingCameraChangesOnlyTheInstancesThatComeAndGo(t *testing.T) {
	w := ecs.NewWorld()
	camera := w.Spawn(Camera{Far: 900})
	scatter(w, 3000, mgl32.Vec3{0, 0, -400})
	w.Spawn(ahead(20), cube, Alpha(0.5))
	w.Spawn(ahead(905), MeshRenderer{Mesh: asset.Sphere()})
	builder := NewBuilder(w)
	blocks := builder.Build(64, 64, Quality{}).Views[0].Blocks
	opaque, translucent := blocks[0], blocks[1]
	before := []uint64{opaque.Version, translucent.Version}

	ecs.Set(w, camera, ahead(1))
	builder.Build(64, 64, Quality{})
	expect.Equal(t, []uint64{opaque.Version, translucent.Version}, before)
	ecs.Set(w, camera, ahead(10))
	builder.Build(64, 64, Quality{})
	expect.Equal(t, []any{opaque.Version, opaque.Changed}, []any{before[0] + 1, []int{3000}})
}

func TestAShadowKeepsItsVersionUntilWhatItShowsChanges(t *testing.T) {
	w, builder := stage()
	others := scatter(w, 3000, mgl32.Vec3{500, 0, 0})
	crate := w.Spawn(ahead(3), cube, transform.WorldMatrix{})
	arm := w.Spawn(ahead(4), animation.NewAnimator(armModel()))
	var lamp visibleSet
	version := func() uint64 {
		builder.culler.add(&lamp, lampParams(mgl32.Vec3{}, 10))
		builder.Build(64, 64, Quality{})
		return lamp.blocks[0].Version
	}
	version()
	expect.NoError(t, ecs.Get[animation.Animator](w, arm).Play(animation.Motion{Clip: "Run", Loop: true}))
	ecs.Set(w, crate, ahead(2))
	before := version()

	// These few moves and many have the regions sorted again, with the crate and the arm in them.
	random := rand.New(rand.NewPCG(3, 4))
	sorts := 0
	for frame := range 60 {
		for _, e := range others[:100+frame/30*2900] {
			place := randomPlace(random, 100)
			place[0] += 500
			ecs.Set(w, e, place)
		}
		ecs.Get[MeshRenderer](w, crate) // It counts as a write, though it changes nothing.
		expect.Equal(t, version(), before)
		if builder.extractor.caches[objectCache].regions.wastedTests == 0 {
			sorts++
		}
	}
	expect.Between(t, sorts, 2, 30)

	// The joints change, but no instance does.
	hidden, _ := armModel().FindNode("Badge")
	ecs.Set(w, arm, ModelRenderer{Hidden: []int{hidden}})
	before = version()
	ecs.Get[animation.Animator](w, arm).SetTime(0.2)
	expect.Equal(t, version(), before+1)
}

func TestASmallViewLooksAtFewRegionsHoweverThingsWereMadeOrMove(t *testing.T) {
	w, builder := stage()
	cubes := scatter(w, 40_000, mgl32.Vec3{})
	var lamp visibleSet
	part := &lamp.parts[objectCache]
	random := rand.New(rand.NewPCG(3, 4))
	frames := func(count int, movers []ecs.Entity) {
		for range count {
			for _, e := range movers {
				ecs.Set(w, e, randomPlace(random, 100))
			}
			builder.culler.add(&lamp, lampParams(mgl32.Vec3{40, 40, 40 + random.Float32()}, 10))
			builder.Build(64, 64, Quality{})
		}
	}

	const regions = 40_000 / regionSize
	frames(1, nil)
	expect.Less(t, len(part.visits), regions/15)
	expect.Less(t, cap(part.block.Instances)+regionSize*cap(part.seen.records.values), 40_000/20)
	frames(10, cubes[:400])
	expect.Less(t, len(part.visits), regions/15)
	frames(1, cubes)
	expect.Greater(t, len(part.visits), regions/2)
	frames(30, nil)
	expect.Less(t, len(part.visits), regions/15)
}

func TestFramesInWhichAllMoveAllocateNothingThoughTheRegionsAreSorted(t *testing.T) {
	w := ecs.NewWorld(ecs.WithWorkers(1))
	w.Spawn(Camera{}, ahead(-500))
	cubes := scatter(w, 3000, mgl32.Vec3{})
	builder := NewBuilder(w)
	random := rand.New(rand.NewPCG(3, 4))
	positions := ecs.Write[transform.Position](w)
	expect.NoAllocations(t, 1, func() {
		for range 80 {
			for _, e := range cubes {
				*positions.Of(e) = randomPlace(random, 100)
			}
			builder.Build(64, 64, Quality{})
		}
	})
}

func TestManyMoversReturnToTheOrderOfTheirRowsAfterMuchComingAndGoing(t *testing.T) {
	w := ecs.NewWorld()
	w.Spawn(Camera{}, ahead(-500))
	cubes := scatter(w, 10_000, mgl32.Vec3{})
	builder := NewBuilder(w)
	var view visibleSet
	build := func() {
		builder.culler.add(&view, cullParams{})
		builder.Build(64, 64, Quality{})
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 20 {
		build()
		for range 1000 {
			i := random.IntN(len(cubes))
			w.Despawn(cubes[i])
			cubes[i] = w.Spawn(randomPlace(random, 100), cube, transform.WorldMatrix{})
		}
	}

	for range 2 {
		for _, e := range cubes {
			ecs.Get[transform.Position](w, e)[0]++
		}
		build()
	}
	matrices := ecs.Read[transform.WorldMatrix](w)
	for table := range w.Query(matrices).Tables() {
		expect.Equal(t, slices.EqualFunc(view.blocks[0].Instances, matrices.In(table), func(i Instance, m transform.WorldMatrix) bool {
			return i.Matrix == mgl32.Mat3x4(m)
		}), true)
	}
}
