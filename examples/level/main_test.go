package main

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/systems/input"
)

type walk struct {
	player.Player[input.Key]
	scene *facade.Scene
	hero  *facade.GameObject
}

// load returns one of the dungeon's models.
func load(t *testing.T, name string) *asset.Model {
	model, err := asset.LoadModel(filepath.Join("../../cmd/game/dungeon/files/models", name+".glb"))
	expect.NoError(t, err)
	return model
}

func begin(t *testing.T, level, character *asset.Model) walk {
	scene := newScene(level, character)
	t.Cleanup(scene.Close)
	w := walk{player.New(scene, scene.Input(), input.MouseLeft), scene, scene.Find("Hero")}
	w.Wait(1)
	return w
}

func (w walk) feet() mgl32.Vec3 { return w.hero.GetTransform().GetPosition() }

func TestCharacterRunsWhereTheMouseLooksAndStopsAtTheEdge(t *testing.T) {
	w := begin(t, load(t, "stairs"), load(t, "warden"))
	machine := w.hero.GetAnimationStateMachine()
	w.Down(input.KeyW)
	w.Wait(150)
	expect.Equal(t, machine.GetState(), facade.AnimationRun)
	expect.Within(t, w.feet().Y(), 3.8, 0.25)
	expect.Within(t, w.feet().Z(), -3.5, 0.25)

	w.scene.Input().MoveMouseBy(mgl32.Vec2{math.Pi / 0.003, 0})
	w.Wait(150)
	expect.Within(t, w.feet().Y(), 0.4, 0.25)
	expect.Within(t, w.feet().Z(), 3.5, 0.25)
	expect.Within(t, w.scene.Find("Camera").GetTransform().GetPosition().Z(), w.feet().Z()-2.5, 1.5)

	w.Up(input.KeyW)
	expect.Equal(t, machine.GetState(), facade.AnimationIdle)
	w.Tap(input.KeyEscape)
	expect.Equal(t, w.scene.IsQuitting(), true)
}

func TestCharacterOfAnySizeAndWithAnyClipsWalks(t *testing.T) {
	for _, character := range []string{"key", "chest", "warden"} {
		t.Run(character, func(t *testing.T) {
			w := begin(t, load(t, "bridge"), load(t, character))
			start := w.feet()
			expect.Within(t, start.Y(), 4, 0.01)
			height := 2 * w.hero.GetModelRenderer().GetModel().Bounds().HalfSize.Y() * w.hero.GetTransform().GetScale().Y()
			expect.Between(t, height, 1.2, 2.2)
			w.Down(input.KeyS)
			w.Wait(20)
			expect.Within(t, w.feet().Z()-start.Z(), 1.17, 0.1)
		})
	}
}

func TestLevelFarFromTheOriginKeepsItsOwnLights(t *testing.T) {
	expect.Equal(t, begin(t, load(t, "floor"), load(t, "key")).scene.Find("Sun") != nil, true)

	at := mgl32.Vec3{5000, -300, 5000}
	level := *load(t, "floor")
	level.Rest.Positions = []mgl32.Vec3{at}
	level.Nodes = slices.Clone(level.Nodes)
	level.Nodes[0].Rest.SetCol(3, at)
	level.Lights = []asset.Light{{Type: asset.PointLight, Intensity: 1000}}
	w := begin(t, &level, load(t, "key"))
	feet := w.feet()
	expect.Near(t, feet[:], at[:], 0.5)
	expect.Equal(t, w.scene.Find("Sun") == nil, true)
	expect.Equal(t, len(facade.GetComponentsInChildren[*facade.Light](w.scene.Find("Level"))), 1)
}
