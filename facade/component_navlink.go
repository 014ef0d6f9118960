package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/nav"
)

// NavLink is a jump or a ladder: a straight way between two points of each NavMesh that has ground at both.
type NavLink struct {
	proxy
	held nav.Link
}

func init() { registerBuiltin((*NavLink).heldValue) }

func (l *NavLink) heldValue() *nav.Link { return &l.held }

// NewNavLink returns a link that leads both ways between two points in its object's own space, with a cost of 1.
func NewNavLink(start, end mgl32.Vec3) *NavLink {
	l := &NavLink{}
	change(l, "NewNavLink", func(row *nav.Link) { *row = nav.Link{Start: start, End: end, Cost: 1} })
	return l
}

// GetNavLink returns the object's NavLink, or nil.
func (o *GameObject) GetNavLink() *NavLink { return getBuiltin[*NavLink](o, TypeNavLink) }

// GetType returns TypeNavLink.
func (*NavLink) GetType() ComponentType { return TypeNavLink }

// GetStart returns where it starts, in the object's own space.
func (l *NavLink) GetStart() mgl32.Vec3 { return read(l, "NavLink.GetStart").Start }

// SetStart sets where it starts, in the object's own space.
func (l *NavLink) SetStart(start mgl32.Vec3) {
	change(l, "NavLink.SetStart", func(row *nav.Link) { row.Start = start })
}

// GetEnd returns where it ends, in the object's own space.
func (l *NavLink) GetEnd() mgl32.Vec3 { return read(l, "NavLink.GetEnd").End }

// SetEnd sets where it ends, in the object's own space.
func (l *NavLink) SetEnd(end mgl32.Vec3) {
	change(l, "NavLink.SetEnd", func(row *nav.Link) { row.End = end })
}

// GetCost returns how many metres of plain ground a metre of it counts for, from 1 to 1000.
func (l *NavLink) GetCost() float32 { return read(l, "NavLink.GetCost").Cost }

// SetCost sets how many metres of plain ground a metre of it counts for, from 1 to 1000.
func (l *NavLink) SetCost(cost float32) {
	change(l, "NavLink.SetCost", func(row *nav.Link) { row.Cost = cost })
}

// IsOneWay reports whether agents take it only from its start to its end.
func (l *NavLink) IsOneWay() bool { return read(l, "NavLink.IsOneWay").OneWay }

// SetOneWay sets whether agents take it only from its start to its end.
func (l *NavLink) SetOneWay(oneWay bool) {
	change(l, "NavLink.SetOneWay", func(row *nav.Link) { row.OneWay = oneWay })
}
