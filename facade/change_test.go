package facade_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestSceneChangesAtTheEndOfTheFrameAndCarriesKeptObjectsOver(t *testing.T) {
	s := newStage(t)
	level, old := s.object("old")
	hero, _ := s.object("hero")
	sword := s.NewGameObject("sword")
	s.chain(level, hero, sword)
	level.GetTransform().SetPosition(mgl32.Vec3{3, 0, 0})
	hero.SetKeptAcrossScenes(true)
	s.World().Spawn(1)
	s.settle()
	s.Clock().SetTimeScale(0)
	s.Physics().SetLayersInteract(1, 2, false)
	old.on["Destroy"] = func() { s.NewGameObject("debris") }
	old.on["Update"] = func() {
		s.ChangeScene(func(*facade.Scene) { t.Error("only the last call counts") })
		s.ChangeScene(func(*facade.Scene) { s.object("new") })
	}
	s.Step(frame)
	s.saw("old.Update hero.Update old.Disable old.Destroy new.Init new.Enable")
	expect.Equal(t, names(s.FindByLayer(0)), []string{"hero", "sword", "new"})
	expect.Equal(t, []any{s.World().Len(), s.Clock().TimeScale(), s.Physics().LayersInteract(1, 2)}, []any{3, float32(1), true})
	expectVector(t, sword.GetTransform().GetPosition(), mgl32.Vec3{3, 0, 0})
}

func TestPauseLeavesUnscaledTimeRunningAndQuitIsSeen(t *testing.T) {
	s := newStage(t)
	script := s.idler()
	s.Clock().SetTimeScale(0)
	s.Step(frame)
	expect.Equal(t, []any{script.DeltaTime(), script.UnscaledDeltaTime(), s.Clock().UnscaledElapsed(), s.IsQuitting()}, []any{float32(0), float32(0.02), frame, false})
	s.Quit()
	expect.Equal(t, s.IsQuitting(), true)
}
