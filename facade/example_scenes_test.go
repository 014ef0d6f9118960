package facade_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

type Bullet struct {
	facade.MonoBehaviour
	Speed float32
}

func (b *Bullet) Update() {
	b.GetTransform().Translate(b.GetTransform().GetLook().Mul(b.Speed * b.DeltaTime()))
}

func ExampleNewPrefab() {
	scene := facade.NewScene()
	muzzle := mgl32.Vec3{0, 1, 0}
	aim := mgl32.QuatIdent()

	bullet := facade.NewPrefab(func(s *facade.Scene) *facade.GameObject {
		return s.NewGameObject("Bullet", facade.NewSphereCollider(0.1), &Bullet{Speed: 40})
	})

	shot := scene.Instantiate(bullet, facade.Placement{Position: muzzle, Rotation: aim})

	scene.Step(250 * time.Millisecond)
	fmt.Println(shot.GetTransform().GetPosition())
	// Output: [0 1 -10]
}

type Meteor struct{ facade.MonoBehaviour }

func (s *Meteor) Start() {
	s.StartCoroutine(func(co *facade.Coroutine) {
		defer s.glow(false)
		s.glow(true)
		co.WaitForTime(2 * time.Second)
		co.WaitUntil(s.landed)
	})
}

func (s *Meteor) glow(on bool) { fmt.Println("glowing:", on) }
func (s *Meteor) landed() bool { return s.GetTransform().GetPosition().Y() <= 0 }

func ExampleCoroutine() {
	scene := facade.NewScene()
	defer scene.Close()
	scene.NewGameObject("Meteor", facade.NewTransform(mgl32.Vec3{0, 60, 0}), facade.NewRigidbody(), &Meteor{})
	scene.Advance(3 * time.Second)
	fmt.Println("after 3 s")
	scene.Advance(time.Second)
	fmt.Println("after 4 s")
	// Output:
	// glowing: true
	// after 3 s
	// glowing: false
	// after 4 s
}

func ExampleScene_ChangeScene() {
	buildLevel := func(s *facade.Scene, level int) { s.NewGameObject(fmt.Sprint("Level ", level)) }
	scene := facade.NewScene()
	buildLevel(scene, 1)
	hero := scene.NewGameObject("Hero")

	hero.SetKeptAcrossScenes(true)
	scene.ChangeScene(func(s *facade.Scene) { buildLevel(s, 2) })

	scene.Step(20 * time.Millisecond)
	for _, name := range []string{"Level 1", "Level 2", "Hero"} {
		fmt.Println(name, scene.Find(name) != nil)
	}
	// Output:
	// Level 1 false
	// Level 2 true
	// Hero true
}
