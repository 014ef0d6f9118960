package facade_test

import (
	"bytes"
	"fmt"
	"log"
	"time"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
)

type Bomb struct {
	facade.MonoBehaviour
	blasts int
	flash  float32 `state:"local"`
}

func (b *Bomb) Start() { b.Invoke(time.Second, b.Explode) }

func (b *Bomb) Explode() {
	b.blasts++
	if !b.Scene().Engine().Rerunning() {
		b.flash = 1
	}
}

func ExampleWithScriptState() {
	newScene := func() *facade.Scene {
		return facade.NewScene(facade.WithScriptState(), facade.WithScript[*Bomb]("Bomb"))
	}
	server := newScene()
	server.NewGameObject("Bomb", &Bomb{})
	server.Advance(time.Second / 2)
	joiner := newScene()

	var state bytes.Buffer
	if err := server.Engine().WriteState(&state); err != nil {
		log.Fatal(err)
	}
	if err := joiner.Engine().ReadState(&state); err != nil {
		log.Fatal(err)
	}

	joiner.Advance(time.Second)
	bomb := facade.GetComponent[*Bomb](joiner.Find("Bomb"))
	fmt.Println(bomb.blasts, bomb.flash)

	server.Advance(time.Second)
	bomb.blasts = 7
	var ours, theirs bytes.Buffer
	if joiner.Engine().WriteState(&ours) == nil && server.Engine().WriteState(&theirs) == nil {
		fmt.Println(systems.Diff(&ours, &theirs))
	}
	// Output:
	// 1 1
	// "Bomb" (entity(0.1)), Bomb, blasts: 7 in the first state, and 1 in the second <nil>
}
