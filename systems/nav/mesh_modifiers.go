package nav

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
)

const (
	// A modifier's place is rounded to so many steps in a cell or in a metre, so that one which only trembles carves nothing anew.
	stepsPerCell  = 8
	stepsPerMetre = 32
	// touchHeight, in metres, is how near to a floor a volume's top counts as level with it.
	touchHeight = 0.05
)

// volume is an obstacle or an area as a mesh sees it: an upright prism.
type volume struct {
	footprint   [8]point // a convex polygon, in cells
	corners     int
	bounds      rectangle
	bottom, top float32
	cost        float32 // 0 for an obstacle
}

// linkEnds is a Link in the world.
type linkEnds struct {
	start, end mgl32.Vec3
	cost       float32
	oneWay     bool
}

// modifiers are a world's obstacles, areas and links, as they stand for one mesh.
type modifiers struct {
	volumes []volume
	links   []linkEnds
}

// readModifiers fills the navigator's modifiers. It panics if one is out of range.
func (n *Navigator) readModifiers(l *layout) {
	mods := &n.modifiers
	mods.volumes = mods.volumes[:0]
	mods.links = mods.links[:0]
	for _, e := range n.staying(n.activeObstacles) {
		o := n.obstacles.Of(e)
		mustBeInRange("Obstacle", e, o.Check())
		mods.volumes = append(mods.volumes, n.volumeOf(l, e, o.Size, o.Offset, 0))
	}
	for _, e := range n.staying(n.activeAreas) {
		a := n.areas.Of(e)
		mustBeInRange("Area", e, a.Check())
		mods.volumes = append(mods.volumes, n.volumeOf(l, e, a.Size, a.Offset, a.Cost))
	}
	for _, e := range n.staying(n.activeLinks) {
		link := n.links.Of(e)
		mustBeInRange("Link", e, link.Check())
		matrix := n.finiteMatrix(e)
		ends := linkEnds{start: matrix.Mul4x1(link.Start.Vec4(1)), end: matrix.Mul4x1(link.End.Vec4(1)), cost: link.Cost, oneWay: link.OneWay}
		for axis := range 3 {
			ends.start[axis] = snap(ends.start[axis], stepsPerMetre)
			ends.end[axis] = snap(ends.end[axis], stepsPerMetre)
		}
		mods.links = append(mods.links, ends)
	}
}

// staying returns a query's entities that are not about to be despawned, in order. It is valid until the next call.
func (n *Navigator) staying(query *ecs.Query) []ecs.Entity {
	n.entities = n.entities[:0]
	if query.Count() == 0 {
		return nil
	}
	for e := range query.Entities() {
		if !n.leaving(e) {
			n.entities = append(n.entities, e)
		}
	}
	slices.SortFunc(n.entities, func(a, b ecs.Entity) int { return a.Index() - b.Index() })
	return n.entities
}

func mustBeInRange(component string, e ecs.Entity, err error) {
	if err != nil {
		panic(fmt.Errorf("nav: the %s of %v: %w", component, e, err))
	}
}

func (n *Navigator) finiteMatrix(e ecs.Entity) mgl32.Mat3x4 {
	matrix := mgl32.Mat3x4(n.tree.WorldMatrix(e))
	for column := range 4 {
		if !spatial.FiniteVector(matrix.Col(column)) {
			panic(fmt.Sprintf("nav: the pose of %v is NaN or infinite; look for a division by zero, or Normalize of a zero vector", e))
		}
	}
	return matrix
}

// volumeOf returns the least upright prism about a box in an entity's space.
func (n *Navigator) volumeOf(l *layout, e ecs.Entity, size, offset mgl32.Vec3, cost float32) volume {
	matrix := n.finiteMatrix(e)
	centre := matrix.Mul4x1(offset.Vec4(1))
	var halfHeight float32
	var halves [3]point
	for axis := range halves {
		half := matrix.Col(axis).Mul(size[axis] / 2)
		halves[axis] = flat(half)
		halfHeight += abs(half[1])
	}
	var corners [8]point
	for i := range corners {
		corner := flat(centre)
		for axis, half := range halves {
			corner = corner.add(half.scale(float32(i>>axis&1*2 - 1)))
		}
		corners[i] = l.toCells(corner).snapped(stepsPerCell)
	}
	v := volume{bottom: snap(centre[1]-halfHeight, stepsPerMetre), top: snap(centre[1]+halfHeight, stepsPerMetre), cost: cost}
	v.wrap(&corners)
	return v
}

// wrap makes the footprint the convex hull of some points, by gift wrapping.
func (v *volume) wrap(points *[8]point) {
	first := points[0]
	for _, p := range points {
		first = pick(p.precedes(first), p, first)
	}
	v.bounds = rectangle{first, first}
	for at := first; v.corners == 0 || at != first && v.corners < len(v.footprint); v.corners++ {
		v.footprint[v.corners] = at
		v.bounds = v.bounds.including(at)
		next := at
		for _, p := range points {
			if turn := side(at, next, p); turn < 0 || turn == 0 && at.squaredDistance(p) > at.squaredDistance(next) {
				next = p
			}
		}
		at = next
	}
}
