package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/input"
)

// gestureKind is what a held mouse button is doing.
type gestureKind uint8

const (
	idle gestureKind = iota
	flying
	orbiting
	panning
	zooming
	// clicking becomes boxing or dragging once the pointer has moved.
	clicking
	boxing
	dragging
	// abandoned waits for the button's release.
	abandoned
)

const (
	// clickSlack is how far the pointer may move in a click, in points.
	clickSlack   = 4
	turnPerPoint = 0.005 // radians
	zoomPerNotch = 0.85
	// notchesPerPoint is for zooming by a drag.
	notchesPerPoint = 0.03
	// A flight covers this share of the distance to the pivot in a second, but at least minFlightSpeed metres.
	flightShare    = 0.5
	minFlightSpeed = 3
	sprint         = 4
)

type gesture struct {
	kind   gestureKind
	button input.Key
	start  mgl32.Vec2 // It is where the button went down.
	handle handle     // It was under the pointer then.
}

// modifiers are read past a text field's capture of the keyboard, as they belong to the pointer.
type modifiers struct{ shift, control, alt bool }

func readModifiers(in *input.State) modifiers {
	keys := in.Uncaptured()
	command := keys.Held(input.KeyLeftSuper) || keys.Held(input.KeyRightSuper)
	return modifiers{
		shift:   keys.Held(input.KeyLeftShift) || keys.Held(input.KeyRightShift),
		control: keys.Held(input.KeyLeftControl) || keys.Held(input.KeyRightControl) || command,
		alt:     keys.Held(input.KeyLeftAlt) || keys.Held(input.KeyRightAlt),
	}
}

func (v *View) readInput(hasPointer, hasKeys bool) {
	in := v.ui.Input()
	hasPointer = hasPointer && v.lens.contains(in.MousePosition())
	// What the pointer did before the press is not part of the gesture.
	var moved mgl32.Vec2
	if v.gesture.kind != idle {
		moved = in.MouseDelta()
	} else if hasPointer {
		v.beginGesture(in)
	}
	if in.Uncaptured().JustPressed(input.KeyEscape) && v.gesture.kind >= clicking {
		v.abandonGesture()
	}
	v.continueGesture(in, moved, hasKeys)
	if v.gesture.kind != idle && !in.Held(v.gesture.button) {
		v.endGesture(in)
	}
	if notches := in.ScrollDelta()[1]; notches != 0 && (hasPointer && v.gesture.kind == idle || v.gesture.kind == flying) {
		v.zoom(notches)
	}
	v.aim()

	v.hovered = v.gesture.handle
	if v.gesture.kind == idle && hasPointer {
		gizmo := v.gizmo()
		v.hovered = gizmo.handleAt(&v.lens, in.MousePosition())
	}
}

func (v *View) beginGesture(in *input.State) {
	alt := readModifiers(in).alt
	g := gesture{start: in.MousePosition()}
	switch {
	case in.JustPressed(input.MouseRight):
		g.button = input.MouseRight
		g.kind = flying
		if alt {
			g.kind = zooming
		}
	case in.JustPressed(input.MouseMiddle):
		g.button = input.MouseMiddle
		g.kind = panning
	case !in.JustPressed(input.MouseLeft):
		return
	case alt:
		g.button = input.MouseLeft
		g.kind = orbiting
		if readModifiers(in).control {
			g.kind = panning // A trackpad has no middle button.
		}
	default:
		gizmo := v.gizmo()
		g.button = input.MouseLeft
		g.kind = clicking
		g.handle = gizmo.handleAt(&v.lens, g.start)
	}
	v.gesture = g
}

func (v *View) continueGesture(in *input.State, moved mgl32.Vec2, hasKeys bool) {
	g := &v.gesture
	if g.kind == clicking && in.MousePosition().Sub(g.start).Len() > clickSlack*v.lens.scale {
		g.kind = boxing
		if g.handle.kind != noHandle && v.beginDrag(g.handle, g.start) {
			g.kind = dragging
		}
	}

	points := moved.Mul(1 / v.lens.scale)
	switch g.kind {
	case flying:
		v.camera.look(points.Mul(turnPerPoint))
		if hasKeys {
			v.fly(in)
		}
	case orbiting:
		v.camera.orbit(points.Mul(turnPerPoint))
	case panning:
		v.camera.move(mgl32.Vec3{-moved[0], moved[1], 0}.Mul(v.lens.metresPerPixel(v.camera.distance)))
	case zooming:
		v.zoom((points[0] + points[1]) * notchesPerPoint)
	case dragging:
		v.continueDrag(in.MousePosition(), v.snaps())
	}
}

func (v *View) endGesture(in *input.State) {
	keys := readModifiers(in)
	extends := keys.shift || keys.control
	switch v.gesture.kind {
	case clicking:
		v.click(v.gesture.start, extends)
	case boxing:
		v.selectWithin(v.marquee(), extends)
	case dragging:
		v.commitDrag()
	}
	v.gesture = gesture{}
}

// abandonGesture takes back what a drag has done, and has nothing happen when the button is released.
func (v *View) abandonGesture() {
	if v.gesture.kind == dragging {
		v.revertDrag()
	}
	if v.gesture.kind != idle {
		v.gesture = gesture{kind: abandoned, button: v.gesture.button}
	}
}

func (v *View) fly(in *input.State) {
	direction := mgl32.Vec3{in.Axis(input.KeyA, input.KeyD), in.Axis(input.KeyQ, input.KeyE), in.Axis(input.KeyW, input.KeyS)}
	if direction == (mgl32.Vec3{}) {
		return
	}
	speed := max(flightShare*v.camera.distance, minFlightSpeed)
	if readModifiers(in).shift {
		speed *= sprint
	}
	v.camera.move(direction.Normalize().Mul(speed * v.ui.Clock().UnscaledDeltaTime()))
}

func (v *View) zoom(notches float32) {
	v.camera.zoom(float32(math.Pow(zoomPerNotch, float64(notches))))
}
