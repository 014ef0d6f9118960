package facade_test

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/cmd/game/arena/art"
	"github.com/facet/facet/facade"
)

func loadHero() *facade.GameObject {
	hero, err := facade.NewScene(facade.WithLibrary(asset.NewLibrary(art.Files))).LoadModel("hero.glb")
	if err != nil {
		log.Fatal(err)
	}
	return hero
}

func ExampleAnimator_SetBlend() {
	hero := loadHero()
	animator := hero.GetAnimator()
	const speed = 4

	err := animator.Play(facade.Motion{Loop: true, Blend: []facade.BlendClip{{Clip: "Idle"}, {Clip: "Run", X: 5}}})
	if err != nil {
		log.Fatal(err)
	}
	animator.SetBlend(0, speed, 0)
	err = animator.Play(facade.Motion{Clip: "Attack", Layer: 1, Mask: []string{"Chest"}, Fade: 0.1})
	if err != nil {
		log.Fatal(err)
	}

	hero.Scene().Advance(time.Second)
	fmt.Println(animator.GetLayer(0).Playing, animator.GetLayer(1).Playing)
	// Output: true false
}

type Aim struct {
	facade.MonoBehaviour
	Target, Elbow mgl32.Vec3
}

func (a *Aim) LateUpdate() {
	animator := a.GetGameObject().GetAnimator()
	animator.GetBone("Chest").Rotate(mgl32.Vec3{0, 1, 0}, 0.3)
	animator.LookAt("Head", mgl32.Vec3{0, 0, -1}, a.Target, 1)
	animator.Reach("Arm.R", "Forearm.R", "Hand.R", a.Target, a.Elbow, 1)
}

func ExampleAnimator_Reach() {
	hero := loadHero()
	hero.AddComponent(&Aim{Target: mgl32.Vec3{0.3, 1.2, -0.4}, Elbow: mgl32.Vec3{1, 0, 0}})
	hero.Scene().Advance(time.Second)
	fmt.Printf("%.2f\n", hero.GetAnimator().GetBone("Hand.R").GetPosition())
	// Output: [0.30 1.20 -0.40]
}

func ExampleAnimator_StartRagdoll() {
	hero := loadHero()
	scene := hero.Scene()
	scene.NewGameObject("Ground", facade.NewTransform(mgl32.Vec3{0, -0.5, 0}), facade.NewBoxCollider(mgl32.Vec3{20, 1, 20}))
	animator := hero.GetAnimator()

	animator.StartRagdoll(facade.Ragdoll{Velocity: mgl32.Vec3{0, 0, 3}})
	scene.Advance(3 * time.Second)
	hips := animator.GetLimbs()[0].GetTransform().GetPosition()
	animator.StopRagdoll(mgl32.Vec3{hips.X(), 0, hips.Z()}, 0.5)

	fmt.Println("it fell:", hips.Y() < 0.5)
	// Output: it fell: true
}
