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
	limit      int // how many the hero may have
}{
	sword:  {name: "Sword", icon: "sword", cost: [itemCount]int{ore: 3, crystal: 1}, limit: 4},
	armor:  {name: "Armor", icon: "armor", cost: [itemCount]int{hide: 3, crystal: 1}, limit: 4},
	potion: {name: "Potion", icon: "potion", cost: [itemCount]int{herb: 2}, limit: 9},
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

// owned returns the field that counts what a recipe makes.
func (inv *Inventory) owned(r recipe) *int {
	return [recipeCount]*int{&inv.Sword, &inv.Armor, &inv.Potions}[r]
}

func (inv *Inventory) canCraft(r recipe) bool {
	for what, cost := range recipes[r].cost {
		if inv.Items[what] < cost {
			return false
		}
	}
	return *inv.owned(r) < recipes[r].limit
}

func (inv *Inventory) craft(r recipe) {
	if !inv.canCraft(r) || !matchOf(inv.Scene()).Hero.takesOrders() {
		return
	}
	for what, cost := range recipes[r].cost {
		inv.Items[what] -= cost
	}
	*inv.owned(r)++
	playAt(inv.GetGameObject(), "craft", 0.7)
}

// attackScale multiplies the damage that the hero deals.
func (inv *Inventory) attackScale() float32 { return 1 + 0.3*float32(inv.Sword) }

// damageTakenScale multiplies the damage that the hero takes.
func (inv *Inventory) damageTakenScale() float32 { return 1 / (1 + 0.25*float32(inv.Armor)) }
