package facade_test

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
)

func ExampleRigidbody() {
	scene := facade.NewScene()

	scene.NewGameObject("Floor", facade.NewBoxCollider(mgl32.Vec3{20, 1, 20}))
	scene.NewGameObject("Ball", facade.NewTransform(mgl32.Vec3{0, 5, 0}), facade.NewSphereCollider(0.5), facade.NewRigidbody())

	scene.Advance(3 * time.Second)
	ball := scene.Find("Ball")
	fmt.Printf("height %.1f, asleep %v\n", ball.GetTransform().GetPosition().Y(), ball.GetRigidbody().IsSleeping())
	// Output: height 1.0, asleep true
}

// Crate breaks under a hard blow.
type Crate struct{ facade.MonoBehaviour }

func (c *Crate) OnCollisionEnter(other *facade.GameObject) {
	if contact, _ := c.GetGameObject().GetContact(other); contact.Impulse > 10 {
		c.GetGameObject().Destroy()
	}
}

func ExampleGameObject_GetContact() {
	scene := facade.NewScene()
	scene.NewGameObject("Floor", facade.NewBoxCollider(mgl32.Vec3{20, 1, 20}))
	drop := func(from mgl32.Vec3) *facade.GameObject {
		return scene.NewGameObject("Crate", facade.NewTransform(from), facade.NewBoxCollider(mgl32.Vec3{1, 1, 1}), facade.NewRigidbody(), &Crate{})
	}
	low := drop(mgl32.Vec3{-2, 2, 0})
	high := drop(mgl32.Vec3{2, 20, 0})
	scene.Advance(3 * time.Second)
	fmt.Println(low.IsDestroyed(), high.IsDestroyed())
	// Output: false true
}

// Shelf says when it has come off its wall.
type Shelf struct{ facade.MonoBehaviour }

func (s *Shelf) OnJointBreak(joint *facade.Joint) {
	fmt.Println("it broke at", joint.GetBreakForce(), "newtons")
	s.GetGameObject().RemoveComponent(joint)
}

func ExampleJoint() {
	scene := facade.NewScene()
	bracket := facade.NewFixedJoint(nil)
	bracket.SetBreakForce(200)
	shelf := scene.NewGameObject("Shelf", facade.NewBoxCollider(mgl32.Vec3{2, 0.1, 0.5}), facade.NewRigidbody(), bracket, &Shelf{})
	scene.Advance(time.Second)
	shelf.GetRigidbody().SetMass(50)
	scene.Advance(time.Second)
	// Output: it broke at 200 newtons
}

// Shooter destroys what is clicked.
type Shooter struct{ facade.MonoBehaviour }

func (s *Shooter) Update() {
	if !s.Input().JustPressed(input.MouseLeft) {
		return
	}
	camera := s.GetGameObject().GetCamera()
	origin, direction := camera.ScreenPointToRay(s.Input().MousePosition())
	if hit, ok := s.Scene().Raycast(origin, direction, 100, facade.Ignoring(s.GetGameObject())); ok {
		hit.Object.Destroy()
	}
}

func ExampleScene_Raycast() {
	scene := facade.NewScene()
	scene.NewGameObject("Player", facade.NewCamera(), &Shooter{})
	target := scene.NewGameObject("Target", facade.NewTransform(mgl32.Vec3{0, 0, -10}), facade.NewSphereCollider(1))

	in := scene.Input()
	in.MoveMouse(in.ScreenSize().Mul(0.5))
	in.Press(input.MouseLeft)
	scene.Step(20 * time.Millisecond)
	fmt.Println(target.IsDestroyed())
	// Output: true
}

func ExampleTerrain() {
	scene := facade.NewScene()
	grass := &asset.Material{Color: mgl32.Vec3{0.3, 0.6, 0.2}}
	heights := make([]float32, 129*129)
	for i := range heights {
		heights[i] = 0.1 * float32(i%129) // rises along +X
	}

	heightMap, err := asset.NewHeightMap(asset.HeightMapData{Columns: 129, Rows: 129, Spacing: 0.5, Heights: heights})
	if err != nil {
		log.Fatal(err)
	}
	terrain := scene.NewGameObject("Island", facade.NewTerrain(heightMap, grass)).GetTerrain()
	y, inside := terrain.GetHeightAt(3, -7)

	fmt.Printf("%.1f %v\n", y, inside)
	// Output: 7.0 true
}

func ExampleNavAgent() {
	scene := facade.NewScene()
	scene.NewGameObject("Floor", facade.NewTransform(mgl32.Vec3{0, -0.5, 0}), facade.NewBoxCollider(mgl32.Vec3{40, 1, 40}))
	scene.NewGameObject("Wall", facade.NewTransform(mgl32.Vec3{5, 1, 0}), facade.NewBoxCollider(mgl32.Vec3{1, 2, 12}))

	scene.NewGameObject("Ground", facade.NewNavMesh(facade.NavSettings{Size: mgl32.Vec3{120, 30, 120}}))
	agent := facade.NewNavAgent()
	scene.NewGameObject("Hero", agent)
	agent.SetDestination(mgl32.Vec3{10, 0, -4})

	scene.Advance(10 * time.Second)
	at := agent.GetTransform().GetPosition()
	fmt.Printf("%.0f %.0f, moving %v\n", at.X(), at.Z(), agent.IsMoving())
	// Output: 10 -4, moving false
}

func ExampleNavMesh() {
	scene := facade.NewScene()
	scene.NewGameObject("Floor", facade.NewTransform(mgl32.Vec3{0, -0.5, 0}), facade.NewBoxCollider(mgl32.Vec3{40, 1, 40}))
	mesh := scene.NewGameObject("Ground", facade.NewNavMesh(facade.NavSettings{})).GetNavMesh()

	door := scene.NewGameObject("Door", facade.NewNavObstacle(mgl32.Vec3{0.2, 4, 40}))
	scene.NewGameObject("Mud", facade.NewTransform(mgl32.Vec3{-5, 0, 0}), facade.NewNavArea(mgl32.Vec3{2, 1, 4}, 10))
	jump := facade.NewNavLink(mgl32.Vec3{-1, 0, 9}, mgl32.Vec3{1, 0, 9})
	jump.SetOneWay(true)
	scene.NewGameObject("Jump", jump)

	fmt.Printf("%.0f\n", mesh.FindPath(mgl32.Vec3{-2, 0, 1}, mgl32.Vec3{2, 0, 1}))
	door.SetActive(false)
	fmt.Printf("%.0f\n", mesh.FindPath(mgl32.Vec3{-2, 0, 1}, mgl32.Vec3{2, 0, 1}))
	// Output:
	// [[-2 0 1] [-1 0 9] [1 0 9] [2 0 1]]
	// [[-2 0 1] [2 0 1]]
}
