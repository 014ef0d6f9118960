// A script that is slow on many objects becomes a system, while another script goes on using the same objects.
package main

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

// Landed is sent when a flake reaches the ground.
type Landed struct{ Flake ecs.Entity }

// FallScript is the first version: one call for each flake, each frame.
type FallScript struct {
	facade.MonoBehaviour
	Speed float32
}

func (f *FallScript) Update() {
	t := f.GetTransform()
	t.Translate(mgl32.Vec3{0, -f.Speed * f.DeltaTime(), 0})
	if t.GetPosition()[1] < 0 {
		facade.Send(f.Scene(), Landed{f.GetGameObject().Entity()})
	}
}

// Fall is the script's fields, as a plain component.
type Fall struct{ Speed float32 }

// addFallSystem is the script's Update, as one loop. Position is local, which for a root is the same as world.
func addFallSystem(engine *systems.Engine) {
	w := engine.World()
	positions := ecs.Write[transform.Position](w)
	falls := ecs.Read[Fall](w)
	landed := ecs.NewSender[Landed](w)
	flakes := w.Query(positions, falls)
	engine.Add(systems.Update, ecs.System{
		Name:   "fall",
		Access: []ecs.Term{positions, falls, landed},
		Run: func(ctx *ecs.Context) {
			dt := ctx.DeltaTime()
			for table := range flakes.Tables() {
				p := positions.In(table)
				f := falls.In(table)
				for i := range p {
					p[i][1] -= float32(f[i].Speed * dt)
					if p[i][1] < 0 {
						landed.Send(Landed{table.Entities()[i]})
					}
				}
			}
		},
	})
}

// Cloud stays a script. It cannot tell which version moves the flakes.
type Cloud struct {
	facade.MonoBehaviour
	Recycled int
}

func (c *Cloud) Init() {
	facade.Subscribe(c, func(event Landed) {
		c.Scene().ObjectOf(event.Flake).GetTransform().Translate(mgl32.Vec3{0, 100, 0})
		c.Recycled++
	})
}

// snow returns how many flakes landed, where the first one ended up, and how long a frame took.
func snow(flakes int, asSystem bool) (recycled int, height float32, frame time.Duration) {
	scene := facade.NewScene()
	defer scene.Close()
	cloud := &Cloud{}
	scene.NewGameObject("Cloud", cloud)
	addFallSystem(scene.Engine())
	for i := range flakes {
		flake := scene.NewGameObject("Flake", facade.NewTransform(mgl32.Vec3{0, float32(i % 100), 0}))
		speed := 1 + float32(i%7)/4
		if asSystem {
			facade.Data[Fall](flake).Set(Fall{Speed: speed})
		} else {
			flake.AddComponent(&FallScript{Speed: speed})
		}
	}
	start := time.Now()
	scene.Advance(4 * time.Second)
	height = scene.Find("Flake").GetTransform().GetPosition()[1]
	frame = time.Since(start) / time.Duration(scene.Clock().Frame())
	return cloud.Recycled, height, frame
}

func main() {
	for _, asSystem := range []bool{false, true} {
		recycled, height, frame := snow(100_000, asSystem)
		fmt.Printf("as a system: %-5t  %d flakes landed, the first is at %.3f m, a frame took %v\n",
			asSystem, recycled, height, frame.Round(time.Microsecond))
	}
}
