package facade_test

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
)

// twoStoreys is a floor with a deck 4 metres above it, and a ladder between them.
func twoStoreys(s *facade.Scene) *facade.GameObject {
	house := s.NewGameObject("House", facade.NewNavMesh(facade.NavSettings{Size: mgl32.Vec3{20, 12, 20}}))
	for _, part := range []*facade.GameObject{
		s.NewGameObject("Floor", facade.NewBoxCollider(mgl32.Vec3{20, 1, 20}), placedAt(0, -0.5, 0)),
		s.NewGameObject("Deck", facade.NewBoxCollider(mgl32.Vec3{8, 1, 8}), placedAt(0, 3.5, 0)),
		s.NewGameObject("Crate", facade.NewNavObstacle(mgl32.Vec3{1, 1, 2}), placedAt(2, 4.5, 0)),
		s.NewGameObject("Ladder", facade.NewNavLink(mgl32.Vec3{4.2, 0, 0}, mgl32.Vec3{4, 4, 0})),
	} {
		_ = part.GetTransform().SetParent(house.GetTransform())
	}
	return house
}

func TestAgentOnAMeshGoesOnAfterALoadAtAnyMoment(t *testing.T) {
	s := savingScene()
	twoStoreys(s)
	agent := s.NewGameObject("Walker", facade.NewNavAgent()).GetNavAgent()
	agent.SetDestination(mgl32.Vec3{0, 4, 0})
	climbed := false
	for range 20 {
		climbed = climbed || agent.IsOnLink()
		text := saved(t, s)
		twin := loaded(t, text)
		expect.Equal(t, saved(t, twin), text)
		for range 10 {
			s.Step(20 * time.Millisecond)
			twin.Step(20 * time.Millisecond)
		}
		expectVector(t, twin.Find("Walker").GetTransform().GetPosition(), agent.GetTransform().GetPosition())
	}
	expect.Equal(t, climbed, true)
	expectVector(t, agent.GetTransform().GetPosition(), mgl32.Vec3{0, 4, 0})

	spoiled := strings.Replace(saved(t, s), `"GoalHeight": 4`, `"GoalHeight": 4e30`, 1)
	expect.Error(t, savingScene().Load(strings.NewReader(spoiled)), "Walk's Mesh")
}

func TestCopyOfANavMeshBakesForItself(t *testing.T) {
	s := facade.NewScene()
	house := twoStoreys(s)
	expect.NoError(t, house.GetNavMesh().GetError())
	mesh := s.Instantiate(facade.PrefabOf(house), facade.Placement{Position: mgl32.Vec3{100, 0, 0}}).GetNavMesh()
	expect.Equal(t, []bool{mesh.IsWalkable(mgl32.Vec3{}), mesh.IsWalkable(mgl32.Vec3{102, 4, 0})}, []bool{false, false})
	path := mesh.FindPath(mgl32.Vec3{100, 0, 0}, mgl32.Vec3{100, 4, 0})
	expectVector(t, path[len(path)-1], mgl32.Vec3{100, 4, 0})
	point, _ := mesh.GetRandomPoint(path[0])
	expect.Between(t, point.X(), 90, 110)
}

func TestAgentWithAParentWalksOnAMeshInTheWorld(t *testing.T) {
	s := facade.NewScene()
	twoStoreys(s)
	walker := s.NewGameObject("Walker", facade.NewNavAgent())
	carrier := s.NewGameObject("Carrier", placedAt(0.3, 7.7, 1.1))
	carrier.GetTransform().SetRotation(mgl32.QuatRotate(1, up))
	expect.NoError(t, walker.GetTransform().SetParent(carrier.GetTransform()))
	walker.GetNavAgent().SetDestination(mgl32.Vec3{0, 4, 0})
	walkFor(s, 5)
	at := walker.GetTransform().GetPosition()
	expect.Near(t, at[:], []float32{0, 4, 0}, 0.002)
}

func TestNavMeshRefusesBadValuesByName(t *testing.T) {
	expect.Panic(t, func() { facade.NewNavMeshFrom(nil, facade.NavSettings{}) }, "NewNavMeshFrom", "nil")
	expect.Panic(t, func() { facade.NewNavObstacle(mgl32.Vec3{1, 0, 1}) }, "NewNavObstacle", "Size")
	expect.Panic(t, func() { facade.NewNavArea(mgl32.Vec3{1, 1, 1}, 0) }, "NewNavArea", "Cost")
}

func TestAgentClimbsAKitsStairs(t *testing.T) {
	stairs := must(asset.LoadModel(samples.KitPiece(t, "stairs.glb")))
	s := facade.NewScene()
	s.NewGameObject("Floor", facade.NewBoxCollider(mgl32.Vec3{20, 1, 20}), placedAt(0, -0.5, 0))
	s.NewGameObject("Stairs", facade.NewModelCollider(stairs))
	s.NewGameObject("Landing", facade.NewBoxCollider(mgl32.Vec3{4, 4, 4}), placedAt(0, 2, -2))
	s.NewGameObject("Ground", facade.NewNavMesh(facade.NavSettings{Size: mgl32.Vec3{20, 20, 20}, StepHeight: 0.6}))
	walker := s.NewGameObject("Walker", facade.NewNavAgent(), placedAt(6, 0, -2))
	walker.GetNavAgent().SetDestination(mgl32.Vec3{0, 4, -2})
	walkFor(s, 8)
	expectVector(t, walker.GetTransform().GetPosition(), mgl32.Vec3{0, 4, -2})
}

func TestSpawnPointIsOnTheMainFloor(t *testing.T) {
	s := facade.NewScene()
	mesh := s.NewGameObject("Ground", facade.NewNavMesh(facade.NavSettings{Size: mgl32.Vec3{30, 20, 30}})).GetNavMesh()
	_, found := mesh.GetSpawnPoint()
	expect.Equal(t, found, false)

	s.NewGameObject("Roof", facade.NewBoxCollider(mgl32.Vec3{12, 1, 12}), placedAt(5, 4, 5))
	s.NewGameObject("Pit", facade.NewBoxCollider(mgl32.Vec3{6, 1, 6}), placedAt(-5, -5, -5))
	s.NewGameObject("Floor", facade.NewBoxCollider(mgl32.Vec3{10, 1, 10}), placedAt(5, -0.5, 5))
	mesh.Bake()
	at, found := mesh.GetSpawnPoint()
	expect.Equal(t, found, true)
	expect.Within(t, at.Y(), 0, 0.01)
	expect.Within(t, at.X(), 5, 2)
	expect.Within(t, at.Z(), 5, 2)
}
