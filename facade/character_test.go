package facade_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
)

// addRider returns a platform whose top is at 0, and a character that rides it 2 m from its middle.
func addRider(s *facade.Scene) (*facade.GameObject, *facade.CharacterController) {
	platform := s.NewGameObject("Platform", placedAt(0, -0.5, 0), facade.NewBoxCollider(mgl32.Vec3{6, 1, 6}))
	hero := addHero(s, 0.4, mgl32.Vec3{2, 0, 0})
	hero.SetRidesPlatforms(true)
	hero.Move(downward)
	return platform, hero
}

func expectFeet(t *testing.T, hero *facade.CharacterController, want mgl32.Vec3) {
	t.Helper()
	got := hero.GetTransform().GetPosition().Sub(mgl32.Vec3{0, 0.01, 0})
	expect.Near(t, got[:], want[:], 5e-3)
}

func TestACharacterRidesAPlatformHoweverThatIsMoved(t *testing.T) {
	for _, velocity := range []mgl32.Vec3{{3, 0, 1}, {1, 4, 0}, {0, -20, 2}} {
		for _, mover := range []string{"transform", "kinematic", "dynamic"} {
			if mover == "dynamic" && velocity.Y() > 0 {
				continue // A character is immovable, and so stops a dynamic body that rises into it.
			}
			s := facade.NewScene()
			platform, hero := addRider(s)
			if mover != "transform" {
				body := facade.NewRigidbody()
				body.SetKinematic(mover == "kinematic")
				body.SetUseGravity(false)
				body.SetVelocity(velocity)
				platform.AddComponent(body)
			}
			for range 50 {
				if mover == "transform" {
					platform.GetTransform().SetPosition(platform.GetTransform().GetPosition().Add(velocity.Mul(0.02)))
				}
				s.Step(frame)
				expect.Between(t, hero.Move(mgl32.Vec3{0, -0.004, 0}).Len(), 0, 1e-3)
				expect.Equal(t, hero.IsGrounded(), true)
			}
			expectFeet(t, hero, velocity.Add(mgl32.Vec3{2, 0, 0}))
		}
	}
}

func TestRidingAndTurningAreEachAnOption(t *testing.T) {
	for _, rides := range []bool{false, true} {
		for _, turns := range []bool{false, true} {
			platform, hero := addRider(facade.NewScene())
			hero.SetRidesPlatforms(rides)
			hero.SetTurnsWithPlatforms(turns)
			hero.Move(downward)
			for range 30 {
				platform.GetTransform().Rotate(up, math.Pi/60)
				hero.Move(downward)
			}
			expectFeet(t, hero, map[bool]mgl32.Vec3{false: {2, 0, 0}, true: {0, 0, -2}}[rides])
			expectVector(t, hero.GetTransform().GetRotation().Rotate(alongX), map[bool]mgl32.Vec3{false: alongX, true: {0, 0, -1}}[turns])
		}
	}
}

func TestACharacterJumpsFromARisingLiftAndLandsOnIt(t *testing.T) {
	platform, hero := addRider(facade.NewScene())
	var highest float32
	speed := float32(6)
	for i := range 60 {
		lift := 0.04 * float32(i+1)
		platform.GetTransform().SetPosition(mgl32.Vec3{0, lift - 0.5, 0})
		hero.Move(mgl32.Vec3{0, 0.02 * speed, 0})
		speed -= 0.2
		highest = max(highest, hero.GetTransform().GetPosition().Y()-lift)
		if i < 30 {
			expect.Equal(t, hero.IsGrounded(), false)
		}
	}
	expect.Within(t, highest, 0.89, 0.05)
	expectFeet(t, hero, mgl32.Vec3{2, 2.4, 0})
}

func TestARiderIsNotCarriedThroughWallsNorTwiceNorAfterATeleport(t *testing.T) {
	s := facade.NewScene()
	platform, hero := addRider(s)
	wall := s.NewGameObject("Wall", placedAt(3.5, 1.5, 0), facade.NewBoxCollider(mgl32.Vec3{1, 2, 9}))
	platform.GetTransform().SetPosition(mgl32.Vec3{2, -0.5, 0})
	hero.Move(downward)
	expectFeet(t, hero, mgl32.Vec3{2.59, 0, 0})
	wall.OnDestroy()

	hero.GetTransform().SetPosition(mgl32.Vec3{1, 0.01, 0})
	platform.GetTransform().SetPosition(mgl32.Vec3{3, -0.5, 0})
	hero.Move(downward)
	expectFeet(t, hero, alongX)

	ship := s.NewGameObject("Ship").GetTransform()
	expect.NoError(t, platform.GetTransform().SetParent(ship))
	expect.NoError(t, hero.GetTransform().SetParent(ship))
	ship.SetPosition(alongZ)
	hero.Move(downward)
	expectFeet(t, hero, mgl32.Vec3{1, 0, 1})
}

func TestARideGoesOnAfterALoadOrARestoreButNotInACopy(t *testing.T) {
	k := newKit()
	platform, hero := addRider(k.Scene)
	platform.GetTransform().SetPosition(mgl32.Vec3{0, -0.5, 1})
	again := k.reopened(t).Find("Hero").GetCharacterController()
	again.Move(downward)
	expectFeet(t, again, mgl32.Vec3{2, 0, 1})

	prefab := facade.PrefabOf(hero.GetGameObject())
	var snapshot ecs.Snapshot
	expect.NoError(t, k.World().Snapshot(&snapshot))
	for range 2 {
		hero.Move(downward)
		expectFeet(t, hero, mgl32.Vec3{2, 0, 1})
		expect.NoError(t, k.World().Restore(&snapshot))
	}

	hero.GetGameObject().OnDestroy()
	twin := k.Instantiate(prefab, facade.Placement{Position: mgl32.Vec3{2, 0.01, 0}}).GetCharacterController()
	twin.Move(downward)
	expectFeet(t, twin, mgl32.Vec3{2, 0, 0})
	expect.Equal(t, twin.GetRidesPlatforms(), true)
}

// addPacer adds a character that walks along +X at 2 m/s.
func addPacer(s *facade.Scene, force float32) *facade.CharacterController {
	hero := addHero(s, 0.4, mgl32.Vec3{})
	hero.SetPushForce(force)
	s.Engine().Add(systems.Update, ecs.System{Name: "pace", Run: func(*ecs.Context) {
		hero.Move(mgl32.Vec3{2, -1, 0}.Mul(s.Clock().DeltaTime()))
	}})
	return hero
}

func TestACharacterPushesWhatItsForceCanMoveAtAnyFrameRate(t *testing.T) {
	// Friction holds a crate with 5.9 newtons for each kilogram.
	for _, c := range []struct{ force, mass, least, most float32 }{{0, 1, 0, 0}, {300, 0.5, 4.5, 6}, {300, 20, 3.5, 6}, {300, 80, 0, 0.05}} {
		for _, rate := range []int{30, 144} {
			s := facade.NewScene()
			addFloor(s)
			addPacer(s, c.force)
			crate := s.NewGameObject("Crate", placedAt(1, 0.5, 0), facade.NewBoxCollider(metreCube), facade.NewRigidbody())
			crate.GetRigidbody().SetMass(c.mass)
			for range 3 * rate {
				s.Step(time.Second / time.Duration(rate))
			}
			at := crate.GetTransform().GetPosition()
			expect.Between(t, at.X()-1, c.least-1e-3, c.most+0.1)
			expect.Within(t, at.Y(), 0.5, 0.02)
		}
	}
}

func TestACharacterPushesAHingedDoorOpen(t *testing.T) {
	s := facade.NewScene()
	addFloor(s)
	hero := addPacer(s, 300)
	hinge := facade.NewHingeJoint(nil, mgl32.Vec3{0, 0, -0.8}, up)
	s.NewGameObject("Door", placedAt(1, 1.1, 0), facade.NewBoxCollider(mgl32.Vec3{0.1, 2, 1.6}), facade.NewRigidbody(), hinge).GetRigidbody().SetMass(20)
	hinge.SetLimits(-2, 2)
	walkFor(s, 3)
	expect.Between(t, hero.GetTransform().GetPosition().X(), 4.5, 6)
	expect.Between(t, hinge.GetPosition(), 1, 2.05)
}

type bumper struct {
	facade.MonoBehaviour
	hits []facade.CharacterHit
}

func (b *bumper) OnCharacterHit(hit facade.CharacterHit) {
	b.hits = append(b.hits, hit)
	b.GetGameObject().GetCharacterController().Move(mgl32.Vec3{})
}

func TestAMoveTellsEachSurfaceOnceAndAllocatesNothing(t *testing.T) {
	s := facade.NewScene()
	addFloor(s)
	s.NewGameObject("Corner", facade.NewMeshCollider(meshOfBoxes([2]mgl32.Vec3{{1, 0, -5}, {2, 3, 5}}, [2]mgl32.Vec3{{-5, 0, 2}, {5, 3, 3}})))
	hero := addHero(s, 0.4, mgl32.Vec3{})
	b := &bumper{}
	hero.GetGameObject().AddComponent(b)
	offset := mgl32.Vec3{3, -0.1, 3}
	hero.Move(offset)
	expect.Equal(t, len(b.hits), 3)
	for i, normal := range []mgl32.Vec3{{-1, 0, 0}, {0, 0, -1}, up} {
		expectVector(t, b.hits[i].Normal, normal)
		expect.Equal(t, b.hits[i].Object.GetName(), []string{"Corner", "Corner", "Floor"}[i])
		expect.Equal(t, b.hits[i].Offset, offset)
	}

	hero.GetGameObject().RemoveComponent(b)
	hero.SetPushForce(100)
	hero.SetRidesPlatforms(true)
	e := hero.GetGameObject().Entity()
	hits := make([]physics.Hit, 1, 8)
	expect.NoAllocations(t, 10, func() {
		hero.Move(offset)
		_, hits = s.Physics().Walk(e, offset, 0.02, hits[:1])
	})
	expect.Equal(t, len(hits), 4)
	expect.Panic(t, func() { s.Physics().Move(e, offset) }, "PushForce", "call Walk")
	expect.Panic(t, func() { hero.SetPushForce(-1) }, "push force")
	hero.GetGameObject().AddComponent(facade.NewMeshCollider(asset.Cube()))
	expect.Panic(t, func() { hero.Move(offset) }, `"Hero"`, "NewCapsuleCollider")
}
