package swarm

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/input"
)

func TestKeysSteerTheHeroAndTheCameraFollows(t *testing.T) {
	g := New(Config{Size: 10})
	g.Scene.Input().Press(input.KeyD)
	g.Scene.Advance(time.Second)
	g.Scene.Input().ReleaseAll()
	g.Scene.Advance(3 * time.Second)
	hero := g.Scene.Find("Hero").GetTransform().GetPosition()
	camera := g.Scene.Find("Camera").GetTransform()
	expect.Near(t, hero[:], []float32{heroSpeed, 0, 0}, 0.1)
	look := camera.GetLook()
	toHero := hero.Sub(camera.GetPosition()).Normalize()
	expect.Near(t, look[:], toHero[:], 1e-3)
}

func TestTouchingAGemPutsItInTheInventory(t *testing.T) {
	g := New(Config{})
	gem := g.Scene.Find("Gem")
	kind := facade.GetComponent[*Gem](gem).Kind
	gem.GetTransform().SetPosition(mgl32.Vec3{1, 0, 0})
	g.Scene.Advance(time.Second)
	inventory := facade.GetComponent[*Inventory](g.Scene.Find("Hero"))
	expect.Equal(t, gem.IsDestroyed(), true)
	expect.Equal(t, inventory.Counts[kind], 1)
	expect.Equal(t, inventory.Total(), 1)
	expect.Equal(t, inventory.GetType(), facade.TypeCustom)
	expect.Mentions(t, g.Status(), "1/4 rubies")
}

func TestBotWins(t *testing.T) {
	for seed := range uint64(10) {
		g := New(Config{Size: 20, Seed: seed, Bot: true})
		g.Scene.Advance(time.Minute)
		expect.Equal(t, g.Won(), true)
	}
}

func TestFullSwarmTakesFewDrawCallsAndNoAllocations(t *testing.T) {
	g := New(Config{Size: 20_000})
	facade.GetComponent[*FollowCamera](g.Scene.Find("Camera")).Distance = maxZoom
	builder := render.NewBuilder(g.Scene.World())
	var list *render.DrawList
	frame := func() {
		g.Scene.Step(time.Second / 60)
		list = builder.Build(1280, 720, render.Quality{})
	}
	frame()
	expect.NoAllocations(t, 5, frame)
	objects := 0
	calls := 0
	for _, block := range list.Views[0].Blocks {
		objects += len(block.Instances)
		calls += len(block.Batches)
	}
	expect.Between(t, objects, 20_000, g.Scene.World().Len())
	expect.Between(t, calls, 1, 10)
}
