package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/systems/transform"
)

// The widths and lengths of the gizmo's parts, in points.
const (
	lineWidth   = 2.5
	thinWidth   = 1.25
	arrowLength = 18
	arrowWidth  = 11
	knobSize    = 9
)

var (
	litColor     = mgl32.Vec4{1, 0.88, 0.25, 1}
	neutralColor = mgl32.Vec4{0.88, 0.89, 0.91, 1}
)

func (v *View) drawGizmo(g *gizmo) {
	if g.unit == 0 {
		return
	}
	s := &v.sketch
	s.centerOn(g.origin)
	if v.gesture.kind == dragging {
		v.drag.draw(s, g)
		return
	}
	if g.tool == Rotate {
		g.drawRim(s)
	}
	for h := range g.handles() {
		color := look.Axes[h.axis]
		if h == v.hovered {
			color = litColor
		} else if h.kind == middleHandle {
			color = neutralColor
		}
		g.drawHandle(s, h, color, 1)
	}
}

// drawHandle stretches an axis, or a scale's middle, by a factor.
func (g *gizmo) drawHandle(s *sketch, h handle, color mgl32.Vec4, stretch float32) {
	switch h.kind {
	case axisHandle:
		axis := g.axis(h.axis)
		if g.tool == Move {
			neck := g.out(axis, axisLength-arrowLength)
			s.line(g.out(axis, axisGap), neck, lineWidth*g.unit, color)
			s.along(asset.Cone(), neck, g.out(axis, axisLength), arrowWidth*g.unit, color)
		} else {
			end := g.out(axis, (axisLength-knobSize/2)*stretch)
			s.line(g.out(axis, axisGap), end, lineWidth*g.unit, color)
			g.drawKnob(s, asset.Cube(), end, knobSize, color)
		}
	case planeHandle:
		g.drawPlane(s, h.axis, color)
	case ringHandle:
		for i := range ringSegments {
			if g.isNear(h.axis, i) {
				g.drawSegment(s, h.axis, i, lineWidth, color)
			}
		}
	case middleHandle:
		if g.tool == Move {
			g.drawKnob(s, asset.Sphere(), g.origin, knobSize, color)
		} else {
			g.drawKnob(s, asset.Cube(), g.origin, middleSize, color)
		}
	}
}

func (g *gizmo) drawKnob(s *sketch, mesh *asset.Mesh, at mgl32.Vec3, points float32, color mgl32.Vec4) {
	s.solid(mesh, transform.Pose{Position: at, Rotation: g.rotation, Scale: mgl32.Vec3{1, 1, 1}.Mul(points * g.unit)}, color)
}

func (g *gizmo) drawPlane(s *sketch, normal int, color mgl32.Vec4) {
	corners := g.planeCorners(normal)
	for i, corner := range corners {
		s.line(corner, corners[(i+1)%4], thinWidth*g.unit, color)
	}
	side := (planeTo - planeFrom) * g.unit
	s.solid(asset.Plane(), transform.Pose{
		Position: corners[0].Add(corners[2]).Mul(0.5),
		Rotation: g.rotation.Mul(mgl32.QuatBetweenVectors(axes[1], axes[normal])),
		Scale:    mgl32.Vec3{side, side, side},
	}, color.Vec3().Vec4(0.35))
}

func (g *gizmo) drawSegment(s *sketch, normal, segment int, width float32, color mgl32.Vec4) {
	s.line(g.out(g.spoke(normal, segment), ringRadius), g.out(g.spoke(normal, segment+1), ringRadius), width*g.unit, color)
}

// drawRim draws the outline of the ball that the rings lie on.
func (g *gizmo) drawRim(s *sketch) {
	rim := *g
	rim.rotation = mgl32.QuatBetweenVectors(axes[2], s.lens.pose.Rotation.Conjugate().Rotate(g.toEye))
	rim.rotation = s.lens.pose.Rotation.Mul(rim.rotation)
	for i := range ringSegments {
		rim.drawSegment(s, 2, i, 1, neutralColor.Vec3().Vec4(0.3))
	}
}

// draw shows the handle in hand, and how far it has come.
func (d *drag) draw(s *sketch, g *gizmo) {
	switch {
	case g.tool == Rotate:
		d.drawTurn(s, g)
	case g.tool == Scale && d.handle.kind == middleHandle:
		for h := range g.handles() {
			g.drawHandle(s, h, litColor, min(d.factor, 4))
		}
	case g.tool == Scale:
		g.drawHandle(s, d.handle, litColor, min(d.factor, 4))
	default:
		for h := range g.handles() {
			if h == d.handle || h.kind == axisHandle && d.handle.kind == planeHandle && h.axis != d.handle.axis {
				g.drawHandle(s, h, litColor, 1)
			}
		}
		if d.gizmo.origin != g.origin {
			s.line(d.gizmo.origin, g.origin, thinWidth*g.unit, neutralColor)
			g.drawKnob(s, asset.Sphere(), d.gizmo.origin, 2*lineWidth, neutralColor)
		}
	}
}

// drawTurn shows the whole ring, the angle between two spokes, and ticks where it snaps.
func (d *drag) drawTurn(s *sketch, g *gizmo) {
	const (
		tickLength = 7
		arcRadius  = 24
	)
	for i := range ringSegments {
		g.drawSegment(s, d.handle.axis, i, lineWidth, litColor)
	}
	spoke := func(angle float32) mgl32.Vec3 {
		return mgl32.QuatRotate(angle, g.axis(d.handle.axis)).Rotate(d.firstSpoke)
	}
	if d.snapped {
		for i := range int(math.Round(2 * math.Pi / angleStep)) {
			tick := spoke(float32(i) * angleStep)
			s.line(g.out(tick, ringRadius), g.out(tick, ringRadius+tickLength), thinWidth*g.unit, neutralColor)
		}
	}
	s.line(g.origin, g.out(spoke(0), ringRadius), thinWidth*g.unit, neutralColor)
	s.line(g.origin, g.out(spoke(d.angle), ringRadius), lineWidth*g.unit, litColor)

	const pieces = ringSegments / 2
	step := float32(math.Mod(float64(d.angle), 2*math.Pi)) / pieces
	for i := float32(0); step != 0 && i < pieces; i++ {
		s.line(g.out(spoke(i*step), arcRadius), g.out(spoke((i+1)*step), arcRadius), thinWidth*g.unit, neutralColor)
	}
}
