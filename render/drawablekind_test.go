package render

import (
	"math"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/particles"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// beads is a drawable from outside: so many cubes, each a metre behind the last.
type beads int

func extractBeads(d *Drawing, b *beads) {
	if *b < 0 {
		panic("no beads")
	}
	for i := range int(*b) {
		d.Add(cube, transform.Pose{Position: mgl32.Vec3{0, 0, -float32(i)}})
	}
}

func TestAnAddedExtractorIsCalledOnlyForWhatHasChanged(t *testing.T) {
	w, earlier := stage()
	all := w.SpawnN(20, ahead(-50), beads(1))
	expect.Equal(t, distances(earlier.Build(64, 64, Quality{})), "[]")
	var calls atomic.Int32
	AddExtractor(w, func(d *Drawing, b *beads) {
		calls.Add(1)
		extractBeads(d, b)
	})

	for _, builder := range []*Builder{earlier, NewBuilder(w)} {
		ecs.Set(w, all[3], ahead(5))
		ecs.Set(w, all[3], beads(1))
		expect.Equal(t, distances(builder.Build(64, 64, Quality{})), "[[5]]")
		calls.Store(0)
		builder.Build(64, 64, Quality{})
		ecs.Set(w, all[3], beads(3))
		expect.Equal(t, distances(builder.Build(64, 64, Quality{})), "[[5 6 7]]")
		expect.Equal(t, builder.Pick(mgl32.Vec2{32, 32}), all[3])
		expect.Equal(t, calls.Load(), 1)
	}
}

func TestAnAddedExtractorIsNoPartOfTheState(t *testing.T) {
	engine := systems.NewEngine()
	w := engine.World()
	w.Spawn(Camera{})
	body := physics.NewBody()
	body.UseGravity = false
	body.Velocity = mgl32.Vec3{0, 0, -50}
	w.Spawn(ahead(10), beads(2), body)
	var saved systems.Snapshot
	expect.NoError(t, engine.Snapshot(&saved))
	hash := engine.Hash()
	AddExtractor(w, extractBeads)
	expect.Equal(t, engine.Hash(), hash)

	expect.NoError(t, engine.Restore(&saved))
	engine.Step(2*systems.DefaultFixedStep + systems.DefaultFixedStep/2)
	expect.Equal(t, distances(NewBuilder(w).Build(64, 64, Quality{})), "[[11.5 12.5]]")
}

func TestMisusedExtractorsPanicAndLeaveTheBuilderWorking(t *testing.T) {
	w := ecs.NewWorld(ecs.WithWorkers(3))
	w.Spawn(Camera{})
	expect.Panic(t, func() { AddExtractor[beads](w, nil) }, "render.beads", "nil")
	AddExtractor(w, extractBeads)
	expect.Panic(t, func() { AddExtractor(w, extractBeads) }, "render.beads", "already")
	expect.Panic(t, func() { new(Drawing).Add(cube, transform.Pose{}) }, "outside an extractor")

	builder := NewBuilder(w)
	all := w.SpawnN(3000, ahead(-5), beads(1))
	builder.Build(64, 64, Quality{})
	ecs.Set(w, all[0], ahead(1))
	ecs.Set(w, all[2000], beads(-1))
	expect.Panic(t, func() { builder.Build(64, 64, Quality{}) }, "no beads", all[2000].String(), "extractBeads")
	w.Despawn(all[2000])
	expect.Equal(t, distances(builder.Build(64, 64, Quality{})), "[[1]]")
}

func TestEmissiveAndOutlineReachAllThatAnEntityDraws(t *testing.T) {
	engine := systems.NewEngine()
	w := engine.World()
	w.Spawn(Camera{})
	AddExtractor(w, extractBeads)
	builder := NewBuilder(w)
	sparks := particles.Emitter{Settings: particles.Settings{Burst: 1, Lifetime: 9, Size: 1, Color: mgl32.Vec4{1, 1, 1, 1}}}
	sparks.Play()
	levels := LODGroup{Levels: []LODLevel{{Mesh: asset.Cone()}}}
	e := w.Spawn(ahead(5), cube, ModelRenderer{Model: armModel()}, Billboard{Size: mgl32.Vec2{1, 1}}, levels, beads(1), sparks)
	w.SpawnN(100, ahead(-5), cube)
	engine.Step(systems.DefaultFixedStep)

	expectDrawn := func(emissive uint32, outline Outline) {
		t.Helper()
		instances := 0
		for _, block := range builder.Build(64, 64, Quality{}).Views[0].Blocks {
			for _, batch := range block.Batches {
				if batch.Material == softDotMaterial() {
					expect.Equal(t, batch.Outline, Outline{})
				} else {
					expect.Equal(t, batch.Outline, outline)
				}
			}
			for _, instance := range block.Instances {
				expect.Equal(t, instance.Emissive, emissive)
				instances++
			}
		}
		expect.Equal(t, instances, 5+len(armModel().Parts))
	}
	expectDrawn(0, Outline{})
	ecs.Set(w, e, Emissive{1, 0.5, 4})
	expectDrawn(255|128<<10|1020<<20, Outline{})
	ecs.Set(w, e, Outline{Color: white, Width: 2})
	expectDrawn(255|128<<10|1020<<20, Outline{Color: white, Width: 2})

	nan := float32(math.NaN())
	ecs.Set(w, e, Emissive{nan, 99, -1})
	ecs.Set(w, e, Outline{Color: mgl32.Vec3{nan, 1, 1}, Width: 99})
	expectDrawn(1020<<10, Outline{Color: mgl32.Vec3{0, 1, 1}, Width: MaxOutlineWidth})
	ecs.Remove[Emissive](w, e)
	ecs.Set(w, e, Outline{Color: white})
	expectDrawn(0, Outline{})
}

func TestMovesThatARestoreUndoesAreSeenByABuilderInASystem(t *testing.T) {
	engine := systems.NewEngine()
	w := engine.World()
	w.Spawn(Camera{})
	e := w.SpawnN(20, ahead(-5), cube, transform.WorldMatrix{})[0]
	builder := NewBuilder(w)
	var drawn string
	engine.Add(systems.FrameEnd, ecs.System{Name: "draw", Run: func(*ecs.Context) { drawn = distances(builder.Build(64, 64, Quality{})) }})
	engine.Step(systems.DefaultFixedStep)
	var saved systems.Snapshot
	expect.NoError(t, engine.Snapshot(&saved))

	ecs.Set(w, e, ahead(5))
	engine.Step(systems.DefaultFixedStep)
	expect.Equal(t, drawn, "[[5]]")
	expect.NoError(t, engine.Restore(&saved))
	engine.Step(systems.DefaultFixedStep)
	expect.Equal(t, drawn, "[]")
}
