package view

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The gizmo's measures, in points.
const (
	axisLength = 88
	axisGap    = 12 // An axis starts this far from the middle.
	planeFrom  = 20
	planeTo    = 40
	ringRadius = 76
	middleSize = 12
	// grabReach is how near to a line the pointer must be.
	grabReach = 8
)

const (
	ringSegments = 64
	// An axis that points at the eye, or a plane that is seen from its edge, cannot be dragged, and is left out. These are cosines.
	maxAxisFacing  = 0.98
	minPlaneFacing = 0.15
)

// handle is a part of the gizmo that can be dragged.
type handle struct {
	kind handleKind
	// axis is an index. That of a plane or a ring is its normal's.
	axis int
}

type handleKind uint8

const (
	noHandle handleKind = iota
	axisHandle
	planeHandle
	ringHandle
	// middleHandle moves over surfaces, or scales evenly.
	middleHandle
)

// gizmo is where the handles are in the world. The zero value has none.
type gizmo struct {
	tool     Tool
	origin   mgl32.Vec3
	rotation mgl32.Quat
	toEye    mgl32.Vec3 // It has length 1.
	unit     float32    // It is the metres to a point, which keeps the size on the screen.
}

// gizmo returns that of the last object that was selected.
func (v *View) gizmo() gizmo {
	roots := v.selection.roots
	if len(roots) == 0 {
		return gizmo{}
	}
	pose := v.tree.WorldPose(roots[len(roots)-1].entity)
	depth := v.lens.depthOf(pose.Position)
	if !(depth > v.lens.camera.Near) {
		return gizmo{}
	}
	g := gizmo{
		tool:     v.tool,
		origin:   pose.Position,
		rotation: mgl32.QuatIdent(),
		toEye:    v.lens.pose.Position.Sub(pose.Position).Normalize(),
		unit:     v.lens.metresPerPixel(depth) * v.lens.scale,
	}
	if v.local || v.tool == Scale {
		g.rotation = pose.Rotation
	}
	if v.gesture.kind == dragging {
		g.tool = v.drag.gizmo.tool
		g.rotation = v.drag.gizmo.rotation
	}
	return g
}

// axis takes any index from 0 up, so that i+1 and i+2 are the two that are square to i.
func (g *gizmo) axis(i int) mgl32.Vec3 { return g.rotation.Rotate(axes[i%3]) }

// out returns the place that lies some points from the middle in a direction.
func (g *gizmo) out(direction mgl32.Vec3, points float32) mgl32.Vec3 {
	return g.origin.Add(direction.Mul(points * g.unit))
}

// handles yields those that are shown.
func (g *gizmo) handles() iter.Seq[handle] {
	return func(yield func(handle) bool) {
		for kind := axisHandle; kind <= ringHandle; kind++ {
			for axis := range 3 {
				if h := (handle{kind: kind, axis: axis}); g.shows(h) && !yield(h) {
					return
				}
			}
		}
		if h := (handle{kind: middleHandle}); g.shows(h) {
			yield(h)
		}
	}
}

func (g *gizmo) shows(h handle) bool {
	facing := mgl32.Abs(g.axis(h.axis).Dot(g.toEye))
	switch {
	case g.unit == 0:
		return false
	case g.tool == Rotate:
		return h.kind == ringHandle
	case h.kind == axisHandle:
		return facing < maxAxisFacing
	case h.kind == planeHandle:
		return g.tool == Move && facing > minPlaneFacing
	}
	return h.kind == middleHandle
}

// planeCorners returns those of a plane's handle, in order. It lies in the quarter that is nearest to the eye.
func (g *gizmo) planeCorners(normal int) (corners [4]mgl32.Vec3) {
	sides := [2]mgl32.Vec3{g.axis(normal + 1), g.axis(normal + 2)}
	for i, side := range sides {
		if side.Dot(g.toEye) < 0 {
			sides[i] = side.Mul(-1)
		}
	}
	for i, at := range [4][2]float32{{planeFrom, planeFrom}, {planeTo, planeFrom}, {planeTo, planeTo}, {planeFrom, planeTo}} {
		corners[i] = g.out(sides[0].Mul(at[0]).Add(sides[1].Mul(at[1])), 1)
	}
	return corners
}

// spoke returns the direction of a point on a ring.
func (g *gizmo) spoke(normal int, segment int) mgl32.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * float64(segment) / ringSegments)
	return g.axis(normal + 1).Mul(float32(cos)).Add(g.axis(normal + 2).Mul(float32(sin)))
}

// isNear reports whether a ring's segment is on the side of the eye. All of a ring that faces the eye is.
func (g *gizmo) isNear(normal, segment int) bool {
	const overlap = -0.15
	return g.spoke(normal, segment).Add(g.spoke(normal, segment+1)).Dot(g.toEye)/2 > overlap
}

// handleAt returns the handle that is nearest to a pixel, if any is within reach.
func (g *gizmo) handleAt(l *lens, pixel mgl32.Vec2) (found handle) {
	nearest := grabReach * l.scale
	for h := range g.handles() {
		if distance := g.distanceTo(h, l, pixel); distance < nearest {
			nearest = distance
			found = h
		}
	}
	return found
}

// distanceTo is in pixels.
func (g *gizmo) distanceTo(h handle, l *lens, pixel mgl32.Vec2) float32 {
	nearest := float32(math.MaxFloat32)
	switch h.kind {
	case axisHandle:
		return distanceToLine(l, pixel, g.out(g.axis(h.axis), axisGap), g.out(g.axis(h.axis), axisLength))
	case planeHandle:
		corners := g.planeCorners(h.axis)
		point, met := l.ray(pixel).meetPlane(g.origin, g.axis(h.axis))
		inside := met
		for i, corner := range corners {
			inside = inside && point.Sub(corner).Dot(corners[(i+1)%4].Sub(corner)) >= 0
		}
		if inside {
			return 2 * l.scale // An axis that crosses it can still be taken.
		}
	case ringHandle:
		for i := range ringSegments {
			if g.isNear(h.axis, i) {
				from := g.out(g.spoke(h.axis, i), ringRadius)
				to := g.out(g.spoke(h.axis, i+1), ringRadius)
				nearest = min(nearest, distanceToLine(l, pixel, from, to))
			}
		}
	case middleHandle:
		if middle, _ := l.project(g.origin); middle.Sub(pixel).Len() < (middleSize/2+3)*l.scale {
			return -1
		}
	}
	return nearest
}

// distanceToLine returns how many pixels from a pixel a segment of the world is shown.
func distanceToLine(l *lens, pixel mgl32.Vec2, from, to mgl32.Vec3) float32 {
	a, aInFront := l.project(from)
	b, bInFront := l.project(to)
	if !aInFront || !bInFront {
		return math.MaxFloat32
	}
	span := b.Sub(a)
	share := mgl32.Clamp(pixel.Sub(a).Dot(span)/max(span.LenSqr(), 1e-6), 0, 1)
	return a.Add(span.Mul(share)).Sub(pixel).Len()
}
