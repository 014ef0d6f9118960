package arena

import (
	"sync"

	"github.com/facet/facet/facade"
)

const (
	typeLoot facade.ObjectType = iota + 1
	typeChest
)

const (
	magnetReach = 2.6
	chestReach  = 1.9
)

// Pickup turns where it lies, and flies to a hero that comes near.
type Pickup struct {
	facade.MonoBehaviour
	Item item
	// Rest is the seconds for which it stays put, so that it is seen to drop.
	Rest float32
}

var pickupPrefabs = sync.OnceValue(func() (prefabs [itemCount]*facade.Prefab) {
	for what := range itemCount {
		prefabs[what] = facade.NewPrefab(func(s *facade.Scene) *facade.GameObject {
			o := s.NewModelObject(itemNames[what], model(itemNames[what]), &Pickup{Item: what, Rest: 0.6})
			o.SetType(typeLoot)
			return o
		})
	}
	return prefabs
})

// Start adds the blob shadow, which is not saved.
func (p *Pickup) Start() { addBlob(p.GetGameObject(), 0.4) }

// Update does nothing while the hero is too far off to see it.
func (p *Pickup) Update() {
	t := p.GetTransform()
	hero := quarryOf(p.Scene())
	dt := p.DeltaTime()
	distance := groundDistance(t.GetPosition(), hero.position)
	if distance > sightRange {
		return
	}
	t.Rotate(up, 2*dt)
	p.Rest -= dt
	if p.Rest > 0 || distance > magnetReach || !hero.alive {
		return
	}
	t.SetPosition(lerp(t.GetPosition(), hero.position.Add(up.Mul(0.6)), min(12*dt, 1)))
	if distance < 0.7 {
		matchOf(p.Scene()).Hero.Bag.Items[p.Item]++
		showWord(p.GetGameObject(), "+ "+itemNames[p.Item], 17, paper)
		playAt(p.GetGameObject(), "pickup", 0.5)
		p.GetGameObject().Destroy()
	}
}

// Chest opens when the hero walks up to it. Until then a billboard glints above it.
type Chest struct{ facade.MonoBehaviour }

var chestPrefab = sync.OnceValue(func() *facade.Prefab {
	return facade.NewPrefab(func(s *facade.Scene) *facade.GameObject {
		o := s.NewModelObject("Chest", model("chest"), facade.NewAnimator(model("chest")), &Chest{})
		o.SetType(typeChest)
		glint := facade.NewBillboard(glintMaterial, 1.3, 1.3)
		addChild(o, s.NewGameObject("Glint", facade.NewTransform(up.Mul(1.5)), glint))
		return o
	})
})

// Start adds the blob shadow, which is not saved.
func (c *Chest) Start() { addBlob(c.GetGameObject(), 1) }

// Update opens the chest once, and then turns itself off.
func (c *Chest) Update() {
	at := c.GetTransform().GetPosition()
	hero := quarryOf(c.Scene())
	if !hero.alive || groundDistance(at, hero.position) > chestReach {
		return
	}
	o := c.GetGameObject()
	c.SetEnabled(false)
	o.SetType(facade.ObjectNone)
	for _, child := range c.GetTransform().GetChildren() {
		if child.GetGameObject().GetBillboard() != nil {
			child.GetGameObject().Destroy()
		}
	}
	must(0, o.GetAnimator().Play(facade.Motion{Clip: "Open"}))
	playAt(o, "chest", 0.8)
	burst(c.Scene(), at.Add(up.Mul(0.5)), treasure)

	// A chest holds a crystal, and two of the items that come before it in the list.
	random := c.Scene().Random()
	contents := []item{crystal, item(random.IntN(int(crystal))), item(random.IntN(int(crystal)))}
	for _, what := range contents {
		matchOf(c.Scene()).drop(what, at.Add(randomInRing(random, 1, 1.6)))
	}
}
