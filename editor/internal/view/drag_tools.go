package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

func (v *View) move() {
	d := &v.drag
	offset, ok := v.moveOffset()
	if !ok {
		return
	}
	for i := range d.objects {
		v.place(&d.objects[i], d.objects[i].local, offset)
	}
}

// moveOffset returns false while the pointer is past the horizon of the handle's plane.
func (v *View) moveOffset() (offset mgl32.Vec3, ok bool) {
	d := &v.drag
	g := &d.gizmo
	if d.handle.kind == middleHandle {
		point := v.surface(d.pointer, d.snapped, func(e ecs.Entity) bool { return !v.selection.holds[e] })
		return point.Sub(g.origin), true
	}

	travel, ok := d.travel(&v.lens)
	for i := range 3 {
		if (i == d.handle.axis) != (d.handle.kind == axisHandle) {
			continue
		}
		distance := travel.Dot(g.axis(i))
		if d.snapped {
			distance = snapAlong(g.origin, g.axis(i), distance)
		}
		offset = offset.Add(g.axis(i).Mul(distance))
	}
	return offset, ok
}

// travel returns how far the pointer has moved in the handle's plane. That of an axis holds it, and faces the eye as well as it can.
func (d *drag) travel(l *lens) (mgl32.Vec3, bool) {
	g := &d.gizmo
	normal := g.axis(d.handle.axis)
	if d.handle.kind == axisHandle {
		normal = g.toEye.Sub(normal.Mul(normal.Dot(g.toEye))).Normalize()
	}
	from, began := l.ray(d.start).meetPlane(g.origin, normal)
	to, met := l.ray(d.pointer).meetPlane(g.origin, normal)
	return to.Sub(from), began && met
}

func (v *View) turn() {
	d := &v.drag
	d.sweep(&v.lens)
	d.angle = d.swept
	if d.snapped {
		d.angle = roundTo(d.swept, angleStep)
	}
	turn := mgl32.QuatRotate(d.angle, d.gizmo.axis(d.handle.axis))
	unturned := turn.V.Len() < roundingError
	for i := range d.objects {
		o := &d.objects[i]
		if unturned {
			v.place(o, o.local, mgl32.Vec3{})
			continue
		}
		local := o.local
		local.Rotation = v.tree.LocalRotation(o.entity, turn.Mul(o.world.Rotation).Normalize())
		arm := o.world.Position.Sub(d.gizmo.origin)
		v.place(o, local, turn.Rotate(arm).Sub(arm))
	}
}

// sweep follows the pointer round a ring. A ring that is seen from its edge is rolled along like a wheel instead.
func (d *drag) sweep(l *lens) {
	const minRingFacing = 0.25
	g := &d.gizmo
	normal := g.axis(d.handle.axis)
	if mgl32.Abs(normal.Dot(g.toEye)) < minRingFacing {
		middle, _ := l.project(g.origin)
		ahead, _ := l.project(g.out(normal.Cross(g.toEye), 1))
		d.swept = d.pointer.Sub(d.start).Dot(ahead.Sub(middle).Normalize()) / (ringRadius * l.scale)
		return
	}
	from, began := l.ray(d.start).meetPlane(g.origin, normal)
	to, met := l.ray(d.pointer).meetPlane(g.origin, normal)
	if began && met {
		from = from.Sub(g.origin)
		to = to.Sub(g.origin)
		angle := math.Atan2(float64(from.Cross(to).Dot(normal)), float64(from.Dot(to)))
		d.swept += float32(math.Remainder(angle-float64(d.swept), 2*math.Pi))
	}
}

// spokeAt returns the direction of the near point of a ring that is shown closest to a pixel.
func (g *gizmo) spokeAt(normal int, l *lens, pixel mgl32.Vec2) (spoke mgl32.Vec3) {
	nearest := float32(math.MaxFloat32)
	for i := range ringSegments {
		at, _ := l.project(g.out(g.spoke(normal, i), ringRadius))
		if distance := at.Sub(pixel).Len(); distance < nearest && g.isNear(normal, i) {
			nearest = distance
			spoke = g.spoke(normal, i)
		}
	}
	return spoke
}

func (v *View) scale() {
	d := &v.drag
	if !d.stretch(&v.lens) {
		return
	}
	axis := d.gizmo.axis(d.handle.axis)
	for i := range d.objects {
		o := &d.objects[i]
		local := o.local
		arm := o.world.Position.Sub(d.gizmo.origin)
		// An object can be scaled only along its own axes, so it takes the one that is most like the gizmo's.
		own := longestAxis(o.world.Rotation.Conjugate().Rotate(axis))
		for j := range local.Scale {
			if d.factor != 1 && (j == own || d.handle.kind == middleHandle) {
				local.Scale[j] = tidy(local.Scale[j] * d.factor)
			}
		}
		if d.handle.kind == axisHandle {
			arm = axis.Mul(arm.Dot(axis))
		}
		v.place(o, local, arm.Mul(d.factor-1))
	}
}

// stretch sets the factor. Dragging by the length of an axis doubles the size, and for the middle that is to the right or up.
func (d *drag) stretch(l *lens) bool {
	const minFactor = 0.01
	moved := d.pointer.Sub(d.start)
	points := (moved[0] - moved[1]) / l.scale
	if d.handle.kind == axisHandle {
		travel, ok := d.travel(l)
		if !ok {
			return false
		}
		points = travel.Dot(d.gizmo.axis(d.handle.axis)) / d.gizmo.unit
	}
	d.factor = max(1+points/axisLength, minFactor)
	if d.snapped {
		d.factor = snapFactor(d.objects[len(d.objects)-1].local.Scale[d.handle.axis], d.factor)
	}
	return true
}
