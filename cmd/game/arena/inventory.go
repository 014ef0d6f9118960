package arena

import "github.com/facet/facet/facade"

type item int

const (
	ore item = iota
	hide
	herb
	crystal
	itemCount
)

var itemNames = [itemCount]string{"ore", "hide", "herb", "crystal"}

type recipe int

const (
	sword recipe = iota
	armor
	potion
	recipeCount
)

var recipes = [recipeCount]struct {
	name, icon string
	cost       [itemCount]int
	most       int
}{
	{"Sword", "sword", [itemCount]int{ore: 3, crystal: 1}, 4},
	{"Armor", "armor", [itemCount]int{hide: 3, crystal: 1}, 4},
	{"Potion", "potion", [itemCount]int{herb: 2}, 9},
}

// Inventory is what the hero carries and has made.
type Inventory struct {
	facade.CustomComponent
	Items                 [itemCount]int
	Sword, Armor, Potions int
}

// Update crafts at the press of a key.
func (inv *Inventory) Update() {
	for r := range recipeCount {
		if inv.Input().Action(recipes[r].name).JustPressed() {
			inv.craft(r)
		}
	}
}

func (inv *Inventory) made(r recipe) *int {
	return [recipeCount]*int{&inv.Sword, &inv.Armor, &inv.Potions}[r]
}

func (inv *Inventory) canCraft(r recipe) bool {
	for what, cost := range recipes[r].cost {
		if inv.Items[what] < cost {
			return false
		}
	}
	return *inv.made(r) < recipes[r].most
}

func (inv *Inventory) craft(r recipe) {
	// The HUD stands still in a pause, so what was spent would not show.
	if !inv.canCraft(r) || inv.Scene().Clock().TimeScale() == 0 {
		return
	}
	for what, cost := range recipes[r].cost {
		inv.Items[what] -= cost
	}
	*inv.made(r)++
	playAt(inv.GetGameObject(), "craft", 0.7)
}

// might multiplies the damage that the hero deals, and softness what it takes.
func (inv *Inventory) might() float32    { return 1 + 0.3*float32(inv.Sword) }
func (inv *Inventory) softness() float32 { return 1 / (1 + 0.25*float32(inv.Armor)) }
