package dungeon

import (
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

// Item is a number of things of one kind. The files say what kinds there are.
type Item struct {
	Name, About string
	Icon        *asset.Texture
	Count       int
	// Heals is the health that using one gives back, with the Sound.
	Heals float32
	Sound *asset.Sound
}

// Inventory is what the hero carries.
type Inventory struct {
	facade.CustomComponent
	Items []Item
}

// inventoryChanged is the event that an Inventory sends.
type inventoryChanged struct{}

func (inv *Inventory) index(name string) int {
	return slices.IndexFunc(inv.Items, func(item Item) bool { return item.Name == name })
}

func (inv *Inventory) count(name string) int {
	if i := inv.index(name); i >= 0 {
		return inv.Items[i].Count
	}
	return 0
}

func (inv *Inventory) add(item Item) {
	if i := inv.index(item.Name); i >= 0 {
		inv.Items[i].Count += item.Count
	} else {
		inv.Items = append(inv.Items, item)
	}
	facade.Send(inv.Scene(), inventoryChanged{})
}

// remove takes one away, and reports whether there was one.
func (inv *Inventory) remove(name string) bool {
	i := inv.index(name)
	if i < 0 {
		return false
	}
	inv.Items[i].Count--
	if inv.Items[i].Count <= 0 {
		inv.Items = slices.Delete(inv.Items, i, i+1)
	}
	facade.Send(inv.Scene(), inventoryChanged{})
	return true
}
