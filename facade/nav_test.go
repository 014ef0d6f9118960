package facade_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

// walledYard is a floor of 20 x 20 metres, with a wall across it at x = 5.
func walledYard(s *facade.Scene) *facade.GameObject {
	yard := s.NewGameObject("Yard", facade.NewNavGrid(facade.NavSettings{Size: mgl32.Vec3{20, 10, 20}, AgentRadius: 0.45}))
	floor := s.NewGameObject("Floor", facade.NewBoxCollider(mgl32.Vec3{20, 1, 20}), facade.NewTransform(mgl32.Vec3{0, -0.5, 0}))
	wall := s.NewGameObject("Wall", facade.NewBoxCollider(mgl32.Vec3{1, 4, 20}), facade.NewTransform(mgl32.Vec3{5, 0, 0}))
	_ = floor.GetTransform().SetParent(yard.GetTransform())
	_ = wall.GetTransform().SetParent(yard.GetTransform())
	return yard
}

func walkFor(s *facade.Scene, seconds int) {
	for range 50 * seconds {
		s.Step(20 * time.Millisecond)
	}
}

func TestLoadedNavAgentWalksOnToTheNearestReachablePoint(t *testing.T) {
	s := savingScene()
	agent := facade.NewNavAgent()
	walledYard(s)
	agent.SetSpeed(2)
	s.NewGameObject("Walker", agent, facade.NewCapsuleCollider(0.4, 1.8))
	agent.SetDestination(mgl32.Vec3{8, 0, 0})
	goal := agent.GetDestination()
	expect.Near(t, goal[:], []float32{4, 0, 0}, 0.03)
	walkFor(s, 1)

	text := saved(t, s)
	s = loaded(t, text)
	expect.Equal(t, saved(t, s), text)
	agent = s.Find("Walker").GetNavAgent()
	expect.Equal(t, agent.IsMoving() && agent.GetSpeed() == 2, true)
	walkFor(s, 2)
	at := agent.GetTransform().GetPosition()
	expect.Near(t, at[:], goal[:], 0.002)
	expect.Equal(t, agent.IsMoving(), false)

	s.Find("Wall").SetActive(false)
	s.Find("Yard").GetNavGrid().Bake()
	expect.Equal(t, len(s.Find("Yard").GetNavGrid().FindPath(at, mgl32.Vec3{8, 0, 0})), 2)
	agent.Warp(mgl32.Vec3{-50, 7, 0})
	at = agent.GetTransform().GetPosition()
	expect.Near(t, at[:], []float32{-9.5, 0, 0}, 0.03)
}

func TestCopyOfANavGridBakesForItself(t *testing.T) {
	s := facade.NewScene()
	yard := walledYard(s)
	expect.Equal(t, yard.GetNavGrid().IsWalkable(mgl32.Vec3{}), true)
	grid := s.Instantiate(facade.PrefabOf(yard), facade.Placement{Position: mgl32.Vec3{100, 0, 0}}).GetNavGrid()
	expect.Equal(t, []bool{grid.IsWalkable(mgl32.Vec3{}), grid.IsWalkable(mgl32.Vec3{100, 0, 0})}, []bool{false, true})
}

func TestNavAgentWithAParentWalksInTheWorld(t *testing.T) {
	s := facade.NewScene()
	agent := facade.NewNavAgent()
	walledYard(s)
	expect.NoError(t, s.NewGameObject("Walker", agent).GetTransform().SetParent(s.Find("Wall").GetTransform()))
	agent.SetDestination(mgl32.Vec3{-3, 0, 0})
	walkFor(s, 1)
	at := agent.GetTransform().GetPosition()
	look := agent.GetTransform().GetLook()
	expect.Near(t, append(at[:], look[:]...), []float32{-3, 0, 0, -1, 0, 0}, 0.002)
}

func TestNavRefusesBadValuesByName(t *testing.T) {
	expect.Panic(t, func() { facade.NewNavGrid(facade.NavSettings{CellSize: -1}) }, "NewNavGrid", "CellSize")
	expect.Panic(t, func() { facade.NewNavAgent().SetSpeed(-1) }, "SetSpeed", "Speed is -1")
	expect.Panic(t, func() { facade.NewNavAgent().SetDestination(mgl32.Vec3{float32(math.NaN())}) }, "SetDestination", "NaN")
}

func TestAFloorBeneathATerrainDoesNotTakeItsPlace(t *testing.T) {
	flat, err := asset.NewHeightMap(asset.HeightMapData{Columns: 2, Rows: 2, Spacing: 10, Heights: make([]float32, 4)})
	expect.NoError(t, err)
	s := facade.NewScene()
	grid := s.NewGameObject("Island", facade.NewTerrain(flat, nil), facade.NewNavGrid(facade.NavSettings{Size: mgl32.Vec3{30, 20, 30}})).GetNavGrid()
	s.NewGameObject("Sea bed", facade.NewBoxCollider(mgl32.Vec3{30, 1, 30}), facade.NewTransform(mgl32.Vec3{0, -5.5, 0}))
	above, _ := grid.GetNearestPoint(mgl32.Vec3{1, 0, 1})
	beside, _ := grid.GetNearestPoint(mgl32.Vec3{10, 0, 1})
	expect.Near(t, []float32{above.Y(), beside.Y()}, []float32{0, -5}, 0.01)
}

func TestNavigationLeavesOutWhatIsDestroyed(t *testing.T) {
	s := facade.NewScene()
	old := walledYard(s)
	s.Find("Wall").Destroy()
	old.GetNavGrid().Bake()
	expect.Equal(t, old.GetNavGrid().IsWalkable(mgl32.Vec3{5, 0, 0}), true)

	old.Destroy()
	far := mgl32.Vec3{100, 0, 0}
	walledYard(s).GetTransform().SetPosition(far)
	walker := s.NewGameObject("Walker", facade.NewNavAgent(), facade.NewTransform(far))
	walkFor(s, 1)
	expectVector(t, walker.GetTransform().GetPosition(), far)
}
