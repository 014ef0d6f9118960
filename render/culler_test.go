package render

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/transform"
)

// town is a scene of several groups of regions, under random edits. Towns with one seed get the same edits.
type town struct {
	engine    *systems.Engine
	world     *ecs.World
	builder   *Builder
	random    *rand.Rand
	all       []ecs.Entity
	materials []*asset.Material
	saved     systems.Snapshot

	sets   [4]visibleSet
	params [4]cullParams
	gpu    mirror
}

func newTown(t *testing.T, seed uint64, options ...systems.Option) *town {
	n := &town{engine: systems.NewEngine(options...), random: rand.New(rand.NewPCG(seed, 1)), gpu: mirror{}}
	n.world = n.engine.World()
	n.world.Spawn(Camera{Far: 0.2})
	n.builder = NewBuilder(n.world)
	AddExtractor(n.world, extractBeads)
	for i := range 5 {
		n.materials = append(n.materials, &asset.Material{Name: fmt.Sprint(i)})
	}
	n.spawn(5000)
	for i := range n.params {
		n.aim(i)
	}
	expect.NoError(t, n.engine.Snapshot(&n.saved))
	return n
}

func (n *town) renderer() MeshRenderer {
	mesh := []*asset.Mesh{asset.Cube(), asset.Cone()}[n.random.IntN(2)]
	return MeshRenderer{Mesh: mesh, Material: n.materials[n.random.IntN(len(n.materials))], NoShadow: n.random.IntN(9) == 0}
}

func (n *town) spawn(count int) {
	for range count {
		n.all = append(n.all, n.world.Spawn(randomPlace(n.random, 40), n.renderer(), transform.WorldMatrix{}))
	}
}

// demolish despawns the oldest entities, and may leave so few that the caches shrink.
func (n *town) demolish(count int) {
	for _, e := range n.all[:min(count, len(n.all)-300)] {
		n.world.Despawn(e)
	}
}

// aim gives a set other parameters. The first sets see most of the town, and the last little.
func (n *town) aim(set int) {
	eye := mgl32.Vec3(randomPlace(n.random, 20))
	lens := culling.Lens{Rise: 1, Aspect: 1, Near: 0.1, Far: 25}
	if set < 2 {
		lens = culling.Lens{HalfHeight: 50, Aspect: 1, Near: -50, Far: 50}
	}
	n.params[set] = cullParams{
		frustum:       culling.NewFrustum(lens, eye, spatial.AxisAngle(eye, 1)),
		ignoredLayers: n.random.Uint32N(2) << 1,
		shadowPass:    set%2 == 1,
		viewer:        viewer{eye: eye, heightsPerMetre: 1},
	}
}

// edit makes one kind of change, to one entity, to some or to most.
func (n *town) edit(t *testing.T) {
	w := n.world
	random := n.random
	count := []int{1, 1, 20, 20, 600, 2 * len(n.all)}[random.IntN(6)]
	nudge := func(e ecs.Entity) {
		if p := ecs.Get[transform.Position](w, e); p != nil {
			p[random.IntN(3)] += random.Float32() - 0.5
		}
	}
	each := []func(e ecs.Entity){
		nudge, nudge, nudge, nudge,
		func(e ecs.Entity) { ecs.Set(w, e, randomPlace(random, 40)) },
		func(e ecs.Entity) { ecs.Set(w, e, randomPlace(random, 40)) },
		func(e ecs.Entity) { ecs.Set(w, e, transform.Scale(randomPlace(random, 2))) },
		func(e ecs.Entity) { ecs.Set(w, e, n.renderer()) },
		func(e ecs.Entity) { ecs.Set(w, e, transform.Layer(random.IntN(2))) },
		func(e ecs.Entity) { ecs.Set(w, e, Alpha(min(random.IntN(30), 3))/3) },
		func(e ecs.Entity) { w.Despawn(e) },
	}
	few := []func(e ecs.Entity){
		func(e ecs.Entity) { ecs.Set(w, e, transform.Position{float32(math.NaN())}) },
		func(e ecs.Entity) { ecs.Set(w, e, threeLevels) },
		func(e ecs.Entity) { ecs.Set(w, e, beads(random.IntN(4))) },
		func(e ecs.Entity) { ecs.Set(w, e, animation.NewAnimator(armModel())) },
		func(e ecs.Entity) { ecs.Set(w, e, Emissive{random.Float32()}) },
		func(e ecs.Entity) { ecs.Set(w, e, Outline{Width: float32(random.IntN(3))}) },
		func(e ecs.Entity) { ecs.Remove[transform.WorldMatrix](w, e) },
		func(e ecs.Entity) { transform.TreeOf(w).SetActive(e, random.IntN(2) == 0) },
	}
	once := []func(){
		func() { n.aim(random.IntN(len(n.params))) },
		func() { n.aim(random.IntN(len(n.params))) },
		func() { n.spawn(min(count, 3000)) },
		func() { n.builder.extractor.caches[objectCache].regions.wastedTests = 1e6 },
		func() { n.builder.extractor.caches[objectCache].regions.wastedTests = 1e6 },
		func() { n.demolish(count) },
		func() { n.materials[0].Order = random.IntN(3) - 1 },
		func() { expect.NoError(t, n.engine.Snapshot(&n.saved)) },
		func() { expect.NoError(t, n.engine.Restore(&n.saved)) },
	}

	choice := random.IntN(len(each) + len(few) + len(once))
	if choice >= len(each)+len(few) {
		once[choice-len(each)-len(few)]()
		return
	}
	if choice >= len(each) {
		count = min(count, 100)
	}
	change := slices.Concat(each, few)[choice]
	for range count {
		change(n.all[random.IntN(len(n.all))])
	}
}

// build culls the sets for which a mask has a bit. It wakes the workers, which so small a scene would not.
func (n *town) build(builder *Builder, sets *[4]visibleSet, mask int) {
	for i := range sets {
		if mask>>i&1 != 0 {
			builder.culler.add(&sets[i], n.params[i])
		}
	}
	builder.extractor.team.Start(n.world.Workers())
	if builder.culler.team.Team != nil {
		builder.culler.team.Start(n.world.Workers())
	}
	builder.Build(64, 64, Quality{})
}

// drawnInstance is an instance without its places in the poses, which depend on what went before.
type drawnInstance struct {
	mesh     *asset.Mesh
	material *asset.Material
	mirrored bool
	outline  Outline
	matrix   mgl32.Mat3x4
	alpha    float32
	emissive uint32
}

// count counts the instances that a graphics card would hold of some blocks.
func (m mirror) count(t *testing.T, blocks []*Block) map[drawnInstance]int {
	counts := map[drawnInstance]int{}
	for _, live := range blocks {
		m.upload(live)
		expect.Equal(t, slices.IsSorted(live.Changed), true)
		expect.Equal(t, slices.IsSortedFunc(live.Batches, func(a, b Batch) int { return a.Material.Order - b.Material.Order }), true)
		for _, b := range m[live].Batches {
			for _, i := range m[live].Instances[b.First:][:b.Count] {
				counts[drawnInstance{b.Mesh, b.Material, b.Mirrored, b.Outline, i.Matrix, i.Tint[3], i.Emissive}]++
			}
		}
	}
	return counts
}

// expectMeshes tests each MeshRenderer against a set's parameters, without the caches. Only those have the town's materials.
func (n *town) expectMeshes(t *testing.T, drawn map[drawnInstance]int, params *cullParams) {
	w := n.world
	want := map[mgl32.Mat3x4]int{}
	renderers := ecs.Read[MeshRenderer](w)
	layers := ecs.Read[transform.Layer](w)
	alphas := ecs.Read[Alpha](w)
	ecs.Each(w.Query(renderers), renderers, func(e ecs.Entity, r *MeshRenderer) {
		matrix := mgl32.Mat3x4(transform.TreeOf(w).WorldMatrix(e))
		var box culling.Box
		culling.PlaceBox(&box, &matrix, (*culling.Box)(&r.Mesh.Bounds().Box))
		alpha := alphas.Of(e)
		layer := layers.Of(e)
		switch {
		case !params.frustum.Meets(&box):
		case layer != nil && params.ignoredLayers>>*layer&1 != 0:
		case alpha != nil && *alpha == 0:
		case params.shadowPass && (r.NoShadow || alpha != nil && *alpha < 0.5):
		default:
			want[matrix]++
		}
	})

	got := map[mgl32.Mat3x4]int{}
	for instance, count := range drawn {
		if slices.Contains(n.materials, instance.material) {
			got[instance.matrix] += count
		}
	}
	expect.Equal(t, maps.Equal(got, want), true)
}

func expectSameBlocks(t *testing.T, got, want []*Block) {
	expect.Equal(t, len(got), len(want))
	for i := range want {
		expect.Equal(t, []any{got[i].Version, got[i].Changed}, []any{want[i].Version, want[i].Changed})
		expect.Equal(t, slices.Equal(got[i].Instances, want[i].Instances), true)
		expect.Equal(t, slices.EqualFunc(got[i].Batches, want[i].Batches, func(a, b Batch) bool {
			return a.Mesh == b.Mesh && a.Material.Name == b.Material.Name && a.Count == b.Count
		}), true)
	}
}

func TestKeptSetsAreRightAndTheSameOnAnyWorkersWithOrWithoutKernels(t *testing.T) {
	for seed := range uint64(4) {
		alone := newTown(t, seed, systems.WithWorkers(1), systems.WithVectorKernels(false))
		shared := newTown(t, seed, systems.WithWorkers(3))
		for frame := range 40 {
			mask := 15
			if frame%4 == 2 {
				mask = frame / 4 // A set that is left out must catch up.
			}
			for _, n := range []*town{alone, shared} {
				for range n.random.IntN(4) {
					n.edit(t)
				}
				n.build(n.builder, &n.sets, mask)
			}

			var fresh [4]visibleSet
			alone.build(NewBuilder(alone.world), &fresh, mask&(1<<(frame%4)))
			for i := range fresh {
				if mask>>i&1 == 0 {
					continue
				}
				expectSameBlocks(t, shared.sets[i].blocks, alone.sets[i].blocks)
				for _, block := range alone.sets[i].blocks {
					alone.gpu.upload(block)
				}
				if i == frame%4 {
					drawn := alone.gpu.count(t, alone.sets[i].blocks)
					alone.expectMeshes(t, drawn, &alone.params[i])
					expect.Equal(t, maps.Equal(drawn, mirror{}.count(t, fresh[i].blocks)), true)
				}
			}
		}
	}
}
