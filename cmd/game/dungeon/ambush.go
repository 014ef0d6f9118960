package dungeon

import "github.com/facet/facet/facade"

// Ambush keeps its object's children out of the game until the hero holds an item. The editor shows them all the while.
type Ambush struct {
	facade.MonoBehaviour
	Item string

	hero *Hero
}

// Start hides the children. It does not run for an ambush that was sprung before a save, since that one is disabled.
func (a *Ambush) Start() {
	a.hero = findHero(a.Scene())
	a.setChildrenActive(false)
}

// Update springs the ambush.
func (a *Ambush) Update() {
	if a.hero != nil && a.hero.inventory.count(a.Item) > 0 {
		a.setChildrenActive(true)
		a.SetEnabled(false)
	}
}

func (a *Ambush) setChildrenActive(active bool) {
	for _, child := range a.GetTransform().GetChildren() {
		child.GetGameObject().SetActive(active)
	}
}
