// Package widgetorder numbers widgets as they are added, for drawing and for scene files. Entities cannot say
// which is newer, as their indices are used again.
package widgetorder

import (
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/plan"
)

func init() { plan.FixName[Order]("seniority.Ranks") }

// Order is a resource that holds a serial number for each widget, by its entity's Index.
type Order struct {
	last    uint64
	byIndex []uint64
}

// MoveToEnd makes an entity's widget the newest.
func (o *Order) MoveToEnd(index int) {
	o.byIndex = grow.ToLen(o.byIndex, index+1)
	o.last++
	o.byIndex[index] = o.last
}

// Of returns a widget's serial number, which is higher for a newer one and 0 for one that was never numbered.
func (o *Order) Of(index int) uint64 {
	if o == nil || index >= len(o.byIndex) {
		return 0
	}
	return o.byIndex[index]
}

// CopyFrom lets a snapshot reuse its memory.
func (o *Order) CopyFrom(from *Order) {
	o.last = from.last
	o.byIndex = append(o.byIndex[:0], from.byIndex...)
}
