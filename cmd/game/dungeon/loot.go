package dungeon

import (
	"cmp"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

// Pickup turns on the spot, and gives its item to the hero who enters its trigger.
type Pickup struct {
	facade.MonoBehaviour
	Item Item
	// Goal, if set, becomes the hero's.
	Goal  string
	Sound *asset.Sound
}

// Init checks what the file gave it.
func (p *Pickup) Init() {
	require[*facade.Collider](p.GetGameObject())
	requireBetween("Item.Count", p.Item.Count, 1, maxAmount)
}

// Update turns.
func (p *Pickup) Update() { p.GetTransform().Rotate(up, 2*p.DeltaTime()) }

// OnTriggerEnter hands the item over.
func (p *Pickup) OnTriggerEnter(other *facade.GameObject) {
	hero := facade.GetComponent[*Hero](other)
	if hero == nil {
		return
	}
	hero.inventory.add(p.Item)
	hero.Goal = cmp.Or(p.Goal, hero.Goal)
	announce(p.Scene(), "Taken: "+p.Item.Name)
	playAt(other, p.Sound)
	p.GetGameObject().Destroy()
}

// Chest gives up its loot when the hero opens it. Its object has an Animator with the clip Open.
type Chest struct {
	facade.MonoBehaviour
	Loot  *facade.Prefab
	Sound *asset.Sound
	Open  bool
}

// Init checks what the file gave it.
func (c *Chest) Init() {
	require[*facade.Collider](c.GetGameObject())
	must(require[*facade.Animator](c.GetGameObject()).GetModel().FindClip("Open"))
}

func (c *Chest) verb() string {
	if c.Open {
		return ""
	}
	return "open the chest"
}

func (c *Chest) use(*Hero) {
	c.Open = true
	playAt(c.GetGameObject(), c.Sound)
	lidUp := []facade.ClipEvent{{Time: 0.4, Name: "lid up"}}
	if err := c.GetGameObject().GetAnimator().Play(facade.Motion{Clip: "Open", Events: lidUp}); err != nil {
		panic(err)
	}
}

// OnAnimationEvent brings the loot out. Unlike a timer, an event that is still to come survives a save.
func (c *Chest) OnAnimationEvent(string) {
	if c.Loot != nil {
		c.Scene().Instantiate(c.Loot, facade.Placement{Position: c.GetTransform().GetPosition().Add(up.Mul(0.6))})
	}
}
