package facet_test

import (
	"fmt"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

type Mana struct{ Points float32 }

// Caster is a script that spends its object's mana.
type Caster struct{ facade.MonoBehaviour }

func (c *Caster) Update() {
	if c.Input().JustPressed(input.KeyQ) {
		facade.Data[Mana](c.GetGameObject()).Edit().Points -= 30
	}
}

// A script and a system work on the same data.
func Example() {
	scene := facade.NewScene()
	defer scene.Close()
	wizard := scene.NewGameObject("Wizard", &Caster{})
	facade.Data[Mana](wizard).Set(Mana{Points: 100})

	mana := ecs.Write[Mana](scene.World())
	casters := scene.World().Query(mana)
	scene.Engine().Add(systems.Update, ecs.System{Name: "regenerate", Access: []ecs.Term{mana}, Run: func(ctx *ecs.Context) {
		for table := range casters.Tables() {
			m := mana.In(table)
			for i := range m {
				m[i].Points += 5 * ctx.DeltaTime()
			}
		}
	}})

	scene.Input().Press(input.KeyQ)
	scene.Advance(time.Second)
	fmt.Printf("%.0f\n", facade.Data[Mana](wizard).Get().Points)
	// Output: 75
}
