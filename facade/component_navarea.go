package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/nav"
)

// NavArea makes the ground of each NavMesh cost more to walk on, within a box.
type NavArea struct {
	proxy
	held nav.Area
}

func init() { registerBuiltin((*NavArea).heldValue) }

func (a *NavArea) heldValue() *nav.Area { return &a.held }

// NewNavArea returns an area of a full size, in which a metre counts for a cost of 1 to 1000 metres. It panics if either is out of range.
func NewNavArea(size mgl32.Vec3, cost float32) *NavArea {
	a := &NavArea{}
	change(a, "NewNavArea", func(row *nav.Area) { *row = nav.Area{Size: size, Cost: cost} })
	return a
}

// GetNavArea returns the object's NavArea, or nil.
func (o *GameObject) GetNavArea() *NavArea { return getBuiltin[*NavArea](o, TypeNavArea) }

// GetType returns TypeNavArea.
func (*NavArea) GetType() ComponentType { return TypeNavArea }

// GetSize returns the box's full size, in the object's own space.
func (a *NavArea) GetSize() mgl32.Vec3 { return read(a, "NavArea.GetSize").Size }

// SetSize sets the box's full size, in the object's own space.
func (a *NavArea) SetSize(size mgl32.Vec3) {
	change(a, "NavArea.SetSize", func(row *nav.Area) { row.Size = size })
}

// GetOffset returns where the box's centre is, in the object's own space.
func (a *NavArea) GetOffset() mgl32.Vec3 { return read(a, "NavArea.GetOffset").Offset }

// SetOffset sets where the box's centre is, in the object's own space.
func (a *NavArea) SetOffset(offset mgl32.Vec3) {
	change(a, "NavArea.SetOffset", func(row *nav.Area) { row.Offset = offset })
}

// GetCost returns how many metres of plain ground a metre of it counts for, from 1 to 1000.
func (a *NavArea) GetCost() float32 { return read(a, "NavArea.GetCost").Cost }

// SetCost sets how many metres of plain ground a metre of it counts for, from 1 to 1000.
func (a *NavArea) SetCost(cost float32) {
	change(a, "NavArea.SetCost", func(row *nav.Area) { row.Cost = cost })
}
