package facade_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
)

func TestLevelsEmissiveAndOutlineSurviveFilesPrefabsAndSnapshots(t *testing.T) {
	levels := []facade.LODLevel{{Model: armModel(), ScreenHeight: 0.5}, {Mesh: asset.Cube(), Material: &asset.Material{Order: 2}}}
	flash := mgl32.Vec3{4, 0.5, 0}
	outline := render.Outline{Color: mgl32.Vec3{1, 1, 0}, Width: 3}
	newRock := func(s *facade.Scene) *facade.GameObject {
		o := s.NewGameObject("Rock", facade.NewLODGroup(levels...))
		o.SetEmissive(flash)
		o.SetOutline(outline)
		return o
	}
	expectRock := func(o *facade.GameObject) {
		t.Helper()
		expect.Equal(t, []any{o.GetLODGroup().GetLevels(), o.GetEmissive(), o.GetOutline()}, []any{levels, flash, outline})
	}

	s := savingScene()
	rock := newRock(s)
	expectRock(loaded(t, saved(t, s)).Find("Rock"))
	expectRock(s.Instantiate(facade.NewPrefab(newRock), facade.Placement{}))

	var snapshot systems.Snapshot
	expect.NoError(t, s.Engine().Snapshot(&snapshot))
	rock.GetLODGroup().SetLevels(nil)
	rock.SetEmissive(mgl32.Vec3{})
	rock.SetOutline(render.Outline{})
	expect.NoError(t, s.Engine().Restore(&snapshot))
	expectRock(rock)
}

func TestLevelsEmissiveAndOutlineRefuseWhatCannotBeDrawn(t *testing.T) {
	o := facade.NewScene().NewGameObject("Rock")
	expect.Panic(t, func() { o.SetEmissive(mgl32.Vec3{5, 0, 0}) }, "SetEmissive", "Rock", "0 to 4")
	expect.Panic(t, func() { o.SetEmissive(mgl32.Vec3{0, float32(math.NaN()), 0}) }, "0 to 4")
	expect.Panic(t, func() { o.SetOutline(render.Outline{Width: 17}) }, "SetOutline", "Rock", "0 to 16")
	expect.Panic(t, func() { facade.NewLODGroup(facade.LODLevel{}, facade.LODLevel{ScreenHeight: 0.5}) }, "level 1", "less than")
	expect.Panic(t, func() { facade.NewLODGroup(facade.LODLevel{ScreenHeight: -1}) }, "level 0", "0 or more")

	o.SetEmissive(mgl32.Vec3{})
	expect.Equal(t, ecs.Has[render.Emissive](o.Scene().World(), o.Entity()), false)
}
