package dungeon

import (
	"cmp"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/cmd/game/progress"
	"github.com/facet/facet/facade"
)

const (
	gateHeight = 3   // metres
	gateSpeed  = 2.5 // metres a second
)

// Gate sinks into the floor for the hero who has an item. Its NavObstacle keeps enemies from planning a way through it.
type Gate struct {
	facade.MonoBehaviour
	// Needs is the name of the item, which the gate takes if it Keeps it. With none, the gate opens for anybody.
	Needs string
	Keeps bool
	// Goal, if set, becomes the hero's when the gate opens.
	Goal  string
	Sound *asset.Sound
	Open  bool
	// Sunk is how far it has gone, in metres.
	Sunk float32
}

func (g *Gate) verb() string {
	if g.Open {
		return ""
	}
	return "open the gate"
}

func (g *Gate) opensFor(hero *Hero) bool { return g.Needs == "" || hero.inventory.count(g.Needs) > 0 }

func (g *Gate) use(hero *Hero) {
	if !g.opensFor(hero) {
		announce(g.Scene(), "This gate needs the "+g.Needs)
		return
	}
	if g.Keeps {
		hero.inventory.remove(g.Needs)
	}
	g.Open = true
	hero.Goal = cmp.Or(g.Goal, hero.Goal)
	o := g.GetGameObject()
	if obstacle := o.GetNavObstacle(); obstacle != nil {
		o.RemoveComponent(obstacle)
	}
	playAt(o, g.Sound)
}

// Update sinks an open gate.
func (g *Gate) Update() {
	if !g.Open {
		return
	}
	step := gateSpeed * g.DeltaTime()
	g.Sunk += step
	g.GetTransform().Translate(up.Mul(-step))
	if g.Sunk > gateHeight {
		g.GetGameObject().Destroy()
	}
}

// Exit wins the game for the hero who enters its trigger.
type Exit struct{ facade.MonoBehaviour }

// OnTriggerEnter ends the game.
func (*Exit) OnTriggerEnter(other *facade.GameObject) {
	if hero := facade.GetComponent[*Hero](other); hero != nil {
		hero.end(progress.Won)
	}
}
