package physics

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

// DebugKind is what a debug line shows.
type DebugKind uint8

// The kinds.
const (
	// DebugScenery is a collider with no Body, or a terrain.
	DebugScenery DebugKind = iota
	// DebugAwake and DebugAsleep are a body's colliders.
	DebugAwake
	DebugAsleep
	DebugTrigger
	// DebugContact is a cross at a solid contact, and its normal.
	DebugContact
	// DebugJoint is a cross at each anchor, a line to it from its body, and the joint's axis.
	DebugJoint
)

const (
	// maxDebugTriangles is how many triangles of one mesh or terrain are drawn.
	maxDebugTriangles = 4096
	// debugMarkSize is the length of a normal or half an axis, in metres.
	debugMarkSize = 0.25
)

// DebugLines visits the lines that show the colliders as the tables have them now, and the contacts and joints of the last step.
// Of a mesh or a terrain it gives up to 4,096 triangles, from around a focus. Visit must not change the world.
func (s *Space) DebugLines(focus mgl32.Vec3, visit func(from, to mgl32.Vec3, kind DebugKind)) {
	inner := internalsOf(s)
	inner.index.update()
	for i := range inner.index.entries {
		if entry := &inner.index.entries[i]; entry.entity != 0 {
			inner.entryLines(entry, focus, visit)
		}
	}

	pen := debugPen{visit: visit, kind: DebugContact}
	for _, c := range s.Touching() {
		if !c.Trigger {
			point := geom.VecOf(&c.Point)
			pen.cross(point)
			pen.line(point, point.MulAdd(geom.VecOf(&c.Normal), debugMarkSize))
		}
	}

	pen.kind = DebugJoint
	sim := &inner.simulation
	for i := range sim.joints.All() {
		if j := sim.joints.At(id(i)); j.linked {
			pen.joint(sim, j)
		}
	}
}

// ColliderLines is DebugLines for the collider or the terrain of one entity, if it has an active one.
func (s *Space) ColliderLines(e ecs.Entity, focus mgl32.Vec3, visit func(from, to mgl32.Vec3, kind DebugKind)) {
	inner := internalsOf(s)
	index := &inner.index
	index.update()
	if i := e.Index(); e != 0 && i < len(index.entryOf) && index.entries[index.entryOf[i]].entity == e {
		inner.entryLines(&index.entries[index.entryOf[i]], focus, visit)
	}
}

func (s *spaceInternals) entryLines(entry *queryEntry, focus mgl32.Vec3, visit func(from, to mgl32.Vec3, kind DebugKind)) {
	pen := debugPen{visit: visit, kind: s.debugKindOf(entry)}
	if entry.shape.Kind == geom.Triangles {
		pen.surface(&entry.shape, geom.VecOf(&focus))
	} else {
		entry.shape.Outline(pen.line)
	}
}

func (s *spaceInternals) debugKindOf(entry *queryEntry) DebugKind {
	owner := s.source.bodyEntity(entry.entity)
	switch {
	case entry.trigger:
		return DebugTrigger
	case owner == 0:
		return DebugScenery
	case s.simulation.body(s.simulation.recordOf(owner).body).nextInIsland != 0:
		return DebugAsleep
	}
	return DebugAwake
}

type debugPen struct {
	visit func(from, to mgl32.Vec3, kind DebugKind)
	kind  DebugKind
}

func (p *debugPen) line(from, to geom.Vec) { p.visit(from.Vec3(), to.Vec3(), p.kind) }

func (p *debugPen) cross(at geom.Vec) {
	for _, axis := range geom.Identity {
		p.line(at.MulAdd(axis, -debugMarkSize/4), at.MulAdd(axis, debugMarkSize/4))
	}
}

// surface draws the triangles in a cube about the focus, which it shrinks until they are few enough.
func (p *debugPen) surface(shape *geom.Shape, focus geom.Vec) {
	extent := shape.Extent()
	centre := shape.Centre
	if focus.Finite() {
		centre = focus.Greatest(centre.Sub(extent)).Least(centre.Add(extent))
	}
	reach := 2*max(extent.X, extent.Y, extent.Z) + linearSlop
	for reach > linearSlop && !visitFewFacets(shape, centre, reach, func(geom.Facet) {}) {
		reach *= 0.7
	}
	visitFewFacets(shape, centre, reach, func(f geom.Facet) {
		p.line(f.Corners[0], f.Corners[1])
		p.line(f.Corners[1], f.Corners[2])
		p.line(f.Corners[2], f.Corners[0])
	})
}

// visitFewFacets visits up to maxDebugTriangles of those in a cube, and reports whether that was all of them.
func visitFewFacets(shape *geom.Shape, centre geom.Vec, reach float64, visit func(geom.Facet)) bool {
	count := 0
	shape.FacetsNear(centre, geom.Splat(reach), func(f geom.Facet) bool {
		count++
		if count > maxDebugTriangles {
			return false
		}
		visit(f)
		return true
	})
	return count <= maxDebugTriangles
}

func (p *debugPen) joint(sim *simulation, j *joint) {
	frames := sim.defineJoint(j).Frames
	var anchors [2]geom.Vec
	for side, frame := range frames {
		anchors[side] = frame.Centre.Add(frame.Arm)
		p.line(frame.Centre, anchors[side])
		p.cross(anchors[side])
	}
	p.line(anchors[0], anchors[1])
	if j.settings.Kind != JointFixed && !j.settings.hasTwoAnchors() {
		axis := frames[1].Rotation.Rotate(geom.Vec{X: debugMarkSize})
		p.line(anchors[1].Sub(axis), anchors[1].Add(axis))
	}
}
