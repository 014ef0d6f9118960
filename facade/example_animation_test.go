package facade_test

import (
	"fmt"
	"log"
	"time"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/cmd/game/arena/art"
	"github.com/facet/facet/facade"
)

func ExampleScene_LoadModel() {
	// Without a library, paths lead to the disk.
	scene := facade.NewScene(facade.WithLibrary(asset.NewLibrary(art.Files)))

	hero, err := scene.LoadModel("hero.glb")
	if err != nil {
		log.Fatal(err)
	}
	hero.GetAnimationStateMachine().RequestStateChange(facade.AnimationRun)

	scene.Advance(time.Second)
	fmt.Println(hero.GetAnimator().GetClip().Name)
	// Output: Run
}

type Fighter struct{ facade.MonoBehaviour }

func (*Fighter) OnAnimationEvent(name string) { fmt.Println("event:", name) }

func ExampleNewAnimationStates() {
	scene := facade.NewScene()
	model, err := asset.NewLibrary(art.Files).Model("hero.glb")
	if err != nil {
		log.Fatal(err)
	}

	states, err := facade.NewAnimationStates(model,
		facade.AnimationState{Type: facade.AnimationIdle, Clip: "Idle", Loop: true, Fade: 0.2},
		facade.AnimationState{Type: facade.AnimationAttack, Clip: "Slam", Fade: 0.1, Next: facade.AnimationIdle,
			Uninterruptible: true, Events: []facade.ClipEvent{{Time: 0.35, Name: "hit"}}},
		facade.AnimationState{Type: facade.AnimationDeath, Clip: "Death", Final: true},
	)
	if err != nil {
		log.Fatal(err)
	}
	hero := scene.NewModelObject("Hero", model, facade.NewAnimationStateMachine(states))

	hero.AddComponent(&Fighter{})
	machine := hero.GetAnimationStateMachine()
	fmt.Println(machine.RequestStateChange(facade.AnimationAttack), machine.RequestStateChange(facade.AnimationIdle))
	scene.Advance(time.Second)
	fmt.Println(machine.GetState())
	// Output:
	// true false
	// event: hit
	// Idle
}

func ExampleAnimator_GetBone() {
	scene := facade.NewScene(facade.WithLibrary(asset.NewLibrary(art.Files)))
	hero, err := scene.LoadModel("hero.glb")
	if err != nil {
		log.Fatal(err)
	}
	torch := scene.NewGameObject("Torch", facade.NewPointLight(5))

	err = torch.GetTransform().SetParentLocal(hero.GetAnimator().GetBone("Hand.L"))
	if err != nil {
		log.Fatal(err)
	}

	before := torch.GetTransform().GetPosition()
	hero.GetAnimationStateMachine().RequestStateChange(facade.AnimationRun)
	scene.Advance(450 * time.Millisecond)
	fmt.Println("it swings with the arm:", torch.GetTransform().GetPosition().Sub(before).Len() > 0.1)
	// Output: it swings with the arm: true
}
