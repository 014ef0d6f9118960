package systems_test

import (
	"bytes"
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

// process is an engine with assets of its own.
type process struct {
	*systems.Engine
	arm    *asset.Model
	shader *asset.Shader
}

func newRenderingEngine(options ...systems.Option) *systems.Engine {
	return systems.NewEngine(append(options, systems.WithType[render.MeshRenderer](), systems.WithType[render.ModelRenderer]())...)
}

func newProcess(t *testing.T) process {
	library := asset.NewLibrary(testmodel.Files())
	arm, err := library.Model(testmodel.Path)
	expect.NoError(t, err)
	shader := &asset.Shader{}
	return process{newRenderingEngine(systems.WithLibrary(library), systems.WithAsset("Glow", shader)), arm, shader}
}

func TestAnEnginesAssetsAreSentByName(t *testing.T) {
	sender := newProcess(t)
	states, err := animation.NewStates(sender.arm, animation.GuessStates(sender.arm)...)
	expect.NoError(t, err)
	red := &asset.Material{Color: mgl32.Vec3{1, 0, 0}, Shader: sender.shader}
	hero := sender.World().Spawn(transform.Position{}, render.ModelRenderer{Model: sender.arm, Material: red}, animation.NewMachine(states))
	crate := sender.World().Spawn(transform.Position{}, render.MeshRenderer{Mesh: asset.Cube(), Material: red})
	sender.Advance(300 * time.Millisecond)

	var state bytes.Buffer
	expect.NoError(t, sender.WriteState(&state))
	receiver := newProcess(t)
	expect.NoError(t, receiver.ReadState(&state))

	w := receiver.World()
	box := ecs.Get[render.MeshRenderer](w, crate)
	expect.Same(t, box.Mesh, asset.Cube())
	expect.Same(t, *box.Material, asset.Material{Color: red.Color, Shader: receiver.shader})
	expect.Same(t, ecs.Get[render.ModelRenderer](w, hero).Material, box.Material)
	expect.Same(t, ecs.Get[render.ModelRenderer](w, hero).Model, receiver.arm)
	expect.Same(t, ecs.Get[animation.Animator](w, hero).Model(), receiver.arm)
	expect.Same(t, ecs.Get[animation.Machine](w, hero).States().Model(), receiver.arm)
	for _, p := range []process{sender, receiver} {
		ecs.Get[animation.Machine](p.World(), hero).Request(animation.Attack)
		p.Advance(700 * time.Millisecond)
	}
	expect.Equal(t, receiver.Hash(), sender.Hash())
}

func TestAnAssetWithNoNameStopsAStateAtEitherEnd(t *testing.T) {
	sender := newProcess(t)
	material := &asset.Material{Shader: &asset.Shader{}}
	sender.World().Spawn(render.MeshRenderer{Material: material})
	var state bytes.Buffer
	expect.Error(t, sender.WriteState(&state), "MeshRenderer", "name it with WithAsset")

	material.Shader = sender.shader
	expect.NoError(t, sender.WriteState(&state))
	expect.Error(t, newRenderingEngine().ReadState(&state), `"Glow"`, "WithAsset")
}

func TestARefusedStateLeavesAModelsMaterialAlone(t *testing.T) {
	sender := newProcess(t)
	sender.arm.Parts[0].Material.Gloss = 0.5
	sender.World().Spawn(render.ModelRenderer{Model: sender.arm})
	var good, bad bytes.Buffer
	expect.NoError(t, sender.WriteState(&good))
	sender.World().Spawn(render.MeshRenderer{Material: &asset.Material{Shader: sender.shader}})
	expect.NoError(t, sender.WriteState(&bad))

	library := asset.NewLibrary(testmodel.Files())
	arm, err := library.Model(testmodel.Path)
	expect.NoError(t, err)
	receiver := newRenderingEngine(systems.WithLibrary(library))
	expect.Error(t, receiver.ReadState(&bad), `"Glow"`)
	expect.Equal(t, arm.Parts[0].Material.Gloss, 0)
	expect.NoError(t, receiver.ReadState(&good))
	expect.Equal(t, arm.Parts[0].Material.Gloss, 0.5)
}

func TestWithAssetRefusesNilAndATakenName(t *testing.T) {
	expect.Panic(t, func() { systems.WithAsset[asset.Mesh]("Rock", nil) }, `systems: WithAsset("Rock")`, "not nil")
	options := []systems.Option{systems.WithAsset("Rock", asset.Cube()), systems.WithAsset("rock", asset.Cone())}
	expect.Panic(t, func() { systems.NewEngine(options...) }, `systems: WithAsset("rock")`, "something else has that name")
}
