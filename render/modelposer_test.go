package render_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/transform"
)

// drawArmsAmongCubes returns the last of some frames of arms that morph, have edited bones, or are invisible.
func drawArmsAmongCubes(t *testing.T, model *asset.Model, workers, cubes int) []*render.Block {
	engine := systems.NewEngine(systems.WithWorkers(workers))
	w := engine.World()
	w.Spawn(render.Camera{}, transform.Position{0, 0, 30})
	w.SpawnN(cubes, render.MeshRenderer{Mesh: asset.Cube()}, transform.Position{0, 0, 99})
	for i := range 100 {
		a := animation.NewAnimator(model)
		expect.NoError(t, a.Play(animation.Motion{Clip: model.Clips[i%4].Name, Loop: true}))
		a.SetTime(0.01 * float32(i))
		arm := w.Spawn(a, transform.Position{}, render.Alpha(min(i%7, 1)))
		offset := animation.BoneOffset(transform.IdentityPose())
		offset.Position = mgl32.Vec3{0, 0, 0.01 * float32(i)}
		expect.NoError(t, transform.TreeOf(w).SetParentLocal(w.Spawn(animation.Follower{Bone: "Elbow"}, offset), arm))
		if i%9 == 0 {
			ecs.Set(w, arm, ecs.Inactive{})
		}
	}
	builder := render.NewBuilder(w)
	var list *render.DrawList
	for range 4 {
		engine.Step(20 * time.Millisecond)
		list = builder.Build(64, 64, render.Quality{})
	}
	return list.Views[0].Blocks
}

func TestModelsArePosedAlikeOnAnyNumberOfWorkers(t *testing.T) {
	model := testmodel.Loader(asset.NewLibrary(testmodel.Files()).Model)()
	for _, cubes := range []int{0, 2000} { // Among many still things, the cache is patched and not refilled.
		want := drawArmsAmongCubes(t, model, 1, cubes)
		got := drawArmsAmongCubes(t, model, 4, cubes)
		expect.Equal(t, len(got), len(want))
		instances := 0
		for i := range want {
			instances += len(want[i].Instances)
			expect.Equal(t, got[i].Instances, want[i].Instances)
			for j, batch := range want[i].Batches {
				expect.Equal(t, got[i].Batches[j].Poses, batch.Poses)
			}
		}
		expect.Between(t, instances, 140, 160)
	}
}

func TestAPartWithNoMaterialIsWhite(t *testing.T) {
	model := *testmodel.Loader(asset.NewLibrary(testmodel.Files()).Model)()
	model.Parts = []asset.Part{{Skin: -1, Mesh: asset.Cube()}}
	w := systems.NewEngine().World()
	w.Spawn(render.Camera{}, transform.Position{0, 0, 30})
	w.Spawn(render.ModelRenderer{Model: &model}, transform.Position{})
	blocks := render.NewBuilder(w).Build(64, 64, render.Quality{}).Views[0].Blocks
	expect.Equal(t, blocks[0].Batches[0].Material.Color, mgl32.Vec3{1, 1, 1})
}
