// Package yard is the scene of the stacks example. It needs no window, so it can be tested.
package yard

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
)

const (
	shotSpeed   = 45 // metres a second
	hardImpulse = 4  // newton seconds
)

var (
	one     = mgl32.Vec3{1, 1, 1}
	painted = &asset.Material{Color: one, Gloss: 0.4}
)

// New returns a floor with a pyramid and two towers on it, and a camera that shoots.
func New() *facade.Scene {
	scene := facade.NewScene()
	scene.Environment().Background = mgl32.Vec3{0.62, 0.74, 0.86}
	scene.NewGameObject("Sun", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{-2, -4, -3})
	floor := scene.NewGameObject("Floor", facade.NewTransform(mgl32.Vec3{0, -0.5, 0}), facade.NewBoxCollider(one),
		facade.NewMeshRenderer(asset.Cube(), nil))
	floor.GetTransform().SetScale(mgl32.Vec3{60, 1, 60})
	floor.GetMeshRenderer().SetColor(mgl32.Vec3{0.42, 0.5, 0.4})
	camera := scene.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{5, 6, 16}), &gunner{})
	camera.GetTransform().LookAt(mgl32.Vec3{0, 3.5, 0})
	return scene
}

type gunner struct {
	facade.MonoBehaviour
	crates *facade.GameObject
}

func (g *gunner) Init() { g.stack() }

func (g *gunner) Update() {
	if g.Input().JustPressed(input.MouseLeft) {
		g.shoot(g.GetGameObject().GetCamera().ScreenPointToRay(g.Input().MousePosition()))
	}
	if g.Input().JustPressed(input.KeyR) {
		g.crates.Destroy()
		g.stack()
	}
}

func (g *gunner) shoot(origin, direction mgl32.Vec3) {
	body := facade.NewRigidbody()
	body.SetMass(6)
	body.SetAngularDrag(1)
	body.SetVelocity(direction.Mul(shotSpeed))
	shot := g.Scene().NewGameObject("Shot", facade.NewTransform(origin.Add(direction)),
		facade.NewSphereCollider(0.5), body, facade.NewMeshRenderer(asset.Sphere(), painted))
	shot.GetCollider().SetBounce(0.2)
	shot.GetMeshRenderer().SetColor(mgl32.Vec3{0.2, 0.2, 0.25})
	shot.DestroyAfter(10 * time.Second)
}

func (g *gunner) stack() {
	g.crates = g.Scene().NewGameObject("Crates")
	for level := range 8 {
		y := float32(level) + 0.5
		for i := range 8 - level {
			g.addCrate(mgl32.Vec3{1.1 * (float32(i) - float32(7-level)/2), y, 0})
		}
		g.addCrate(mgl32.Vec3{-7, y, 0})
		g.addCrate(mgl32.Vec3{7, y, 0})
	}
}

func (g *gunner) addCrate(at mgl32.Vec3) {
	o := g.Scene().NewGameObject("Crate", facade.NewTransform(at),
		facade.NewBoxCollider(one), facade.NewRigidbody(), facade.NewMeshRenderer(asset.Cube(), painted), &crate{})
	shade := 0.75 + 0.25*g.Scene().Random().Float32()
	o.GetMeshRenderer().SetColor(mgl32.Vec3{0.9, 0.68, 0.4}.Mul(shade))
	_ = o.GetTransform().SetParent(g.crates.GetTransform()) // a new object cannot make a cycle
}

// crate turns red when it takes a hard hit from a shot.
type crate struct{ facade.MonoBehaviour }

func (c *crate) OnCollisionEnter(other *facade.GameObject) {
	contact, _ := c.GetGameObject().GetContact(other)
	if other.GetName() == "Shot" && contact.Impulse > hardImpulse {
		c.GetGameObject().GetMeshRenderer().SetColor(mgl32.Vec3{0.85, 0.2, 0.15})
	}
}
