package render

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/particles"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

var armModel = testmodel.Loader(asset.NewLibrary(testmodel.Files()).Model)

// mirror holds blocks as a graphics card would, taking one again only when its version has changed.
type mirror map[*Block]Block

// upload takes only the changed instances where the block says which those are.
func (m mirror) upload(live *Block) {
	held := m[live]
	if held.Version == live.Version {
		return
	}
	instances := slices.Clone(live.Instances)
	if live.Changed != nil && held.Version == live.Version-1 {
		clear(instances)
		copy(instances, held.Instances)
		for _, i := range live.Changed {
			instances[i] = live.Instances[i]
		}
	}
	m[live] = Block{Version: live.Version, Batches: slices.Clone(live.Batches), Instances: instances}
}

// contents describes each instance of a list, in an order that does not depend on how they were kept.
func (m mirror) contents(list *DrawList) (lines []string) {
	add := func(pass int, blocks []*Block) {
		for _, live := range blocks {
			m.upload(live)
			for _, batch := range m[live].Batches {
				for _, instance := range m[live].Instances[batch.First:][:batch.Count] {
					var joint mgl32.Mat3x4
					if batch.Skinned {
						joint = batch.Poses.Joints[instance.FirstJoint+1]
					}
					lines = append(lines, fmt.Sprintf("%d %p %v %v %v %v", pass, batch.Mesh, batch.Translucent, instance.Matrix[:], instance.Tint, joint[:]))
				}
			}
		}
	}
	for _, view := range list.Views {
		add(-1, view.Blocks)
		for i, cascade := range view.Cascades {
			add(i, cascade.Blocks)
		}
	}
	slices.Sort(lines)
	return lines
}

func TestKeptListsAreThoseOfANewBuilderAfterAnyChange(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		engine := systems.NewEngine(systems.WithAsset("arm", armModel()))
		w := engine.World()
		tree := transform.TreeOf(engine.World())
		material := &asset.Material{}
		camera := w.Spawn(Camera{}, Light{Color: white, Intensity: 1, Shadows: true})
		kept := NewBuilder(w)
		gpu := mirror{}
		all := []ecs.Entity{0}
		// With scenery, a few changes are patched in, and without it the cache is filled again.
		for i := range rapid.SampledFrom([]int{0, 30, 30}).Draw(t, "scenery") {
			mesh := []*asset.Mesh{asset.Cube(), asset.Cone(), asset.Sphere()}[i%3]
			scenery := w.Spawn(ahead(float32(12-i)), MeshRenderer{Mesh: mesh, Material: material}, transform.WorldMatrix{})
			if i%5 == 0 {
				all = append(all, scenery)
			}
		}
		var saved systems.Snapshot
		expect.NoError(t, engine.Snapshot(&saved))
		var written bytes.Buffer
		expect.NoError(t, engine.WriteState(&written))
		for range 25 {
			number := func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "number") }
			e := all[number(len(all))]
			place := ahead(float32(number(12) - 3))
			body := physics.NewBody()
			animator := animation.NewAnimator(armModel())
			expect.NoError(t, animator.Play(animation.Motion{Clip: "Run", Loop: true}))
			changes := []func(){
				func() { all = append(all, w.Spawn(place, MeshRenderer{Mesh: asset.Cube(), Material: material})) },
				func() { all = append(all, w.Spawn(place, cube, transform.WorldMatrix{})) },
				func() { all = append(all, w.Spawn(place, animator)) },
				func() {
					all = append(all, w.SpawnN(40, ahead(-900), MeshRenderer{Mesh: asset.Cone(), NoShadow: true}, transform.Scale{})[0])
				},
				func() { w.Despawn(e) },
				func() { ecs.Set(w, e, place) },
				func() { ecs.Set(w, e, Alpha(number(4))/3) },
				func() { ecs.Set(w, e, transform.Layer(number(2))) },
				func() { ecs.Set(w, e, ModelRenderer{Model: armModel()}) },
				func() { ecs.Set(w, e, body) },
				func() { ecs.Remove[MeshRenderer](w, e) },
				func() { _ = tree.SetParentLocal(e, all[number(len(all))]) },
				func() { tree.SetActive(e, !tree.Active(e)) },
				func() { ecs.Set(w, camera, place) },
				func() { ecs.Get[Camera](w, camera).IgnoredLayers ^= 2 },
				func() { material.AlphaMode = asset.AlphaMode(number(4)) },
				func() { engine.Step(systems.DefaultFixedStep * 3 / 5) },
				func() { engine.Step(systems.DefaultFixedStep * 3 / 5) },
				func() { expect.NoError(t, engine.Snapshot(&saved)) },
				func() { expect.NoError(t, engine.Restore(&saved)) },
				func() {
					written.Reset()
					expect.NoError(t, engine.WriteState(&written))
				},
				func() { expect.NoError(t, engine.ReadState(bytes.NewReader(written.Bytes()))) },
				func() { ecs.Set(w, e, MeshRenderer{Mesh: asset.Sphere(), Material: &asset.Material{}}) },
				func() { ecs.Set(w, e, Billboard{Size: mgl32.Vec2{1, 1}}) },
				func() {
					sparks := particles.Emitter{Settings: particles.Settings{Rate: 200, Lifetime: 0.05, Size: 1, Color: mgl32.Vec4{1, 1, 1, 1}}}
					sparks.Play()
					ecs.Set(w, e, sparks)
				},
				func() { ecs.Remove[animation.Animator](w, e) },
				func() { w.Shrink() },
			}
			for range 1 + number(3) {
				changes[number(len(changes))]()
			}
			expect.Equal(t, gpu.contents(kept.Build(16, 9, Quality{})), mirror{}.contents(NewBuilder(w).Build(16, 9, Quality{})))
		}
	})
}
