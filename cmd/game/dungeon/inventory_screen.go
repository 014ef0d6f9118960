package dungeon

import (
	"fmt"
	"math"

	"github.com/facet/facet/facade/widgets"
)

const (
	inventoryColumns = 4
	inventorySlots   = 8
	slotSide         = 88
)

// showInventory stops time, and shows what the hero carries. Choosing an item that heals uses it.
func (s *screens) showInventory() {
	s.Scene().Clock().SetTimeScale(0)
	hero := s.game.hero
	var slots []*widgets.Element
	for _, item := range hero.inventory.Items {
		tip := item.Name + "\n" + item.About
		slots = append(slots, slot(item, slotSide).Name(item.Name).Tooltip(tip).OnClick(func() { s.choose(item) }))
	}
	for len(slots) < inventorySlots {
		slots = append(slots, slot(Item{}, slotSide))
	}
	health := fmt.Sprintf("Health %.0f of %.0f", math.Ceil(float64(hero.fighter.Health)), hero.fighter.MaxHealth)
	s.show(widgets.Panel(
		centred("Inventory", 36).Color(gold),
		centred(health, 17).Color(faint),
		widgets.Grid(inventoryColumns, slots...),
		s.button("Close", s.resume),
	).Padding(28).Gap(14))
}

func (s *screens) choose(item Item) {
	if item.Heals > 0 {
		s.game.hero.consume(item)
		s.showInventory()
	}
}
