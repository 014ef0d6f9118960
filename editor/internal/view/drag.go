package view

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/transform"
)

// drag changes the live objects while a handle is held. The document hears of it once, at the end.
type drag struct {
	gizmo   gizmo // It is as it was at the start.
	handle  handle
	objects []dragged // The last has the gizmo.
	start   mgl32.Vec2

	// steps counts every change to the live objects, of all drags.
	steps   int
	pointer mgl32.Vec2
	snapped bool

	// These say how far a turn or a scaling has come.
	firstSpoke mgl32.Vec3
	swept      float32 // It is the angle before snapping, which may be over a whole turn.
	angle      float32
	factor     float32
}

type dragged struct {
	selected
	// local and world are the poses at the start, and current is the local one that the drag has given.
	local, world, current transform.Pose
}

// beginDrag returns false if the selection has gone since the handle was pressed.
func (v *View) beginDrag(h handle, start mgl32.Vec2) bool {
	g := v.gizmo()
	if !g.shows(h) {
		return false
	}
	d := &v.drag
	*d = drag{gizmo: g, handle: h, objects: d.objects[:0], start: start, pointer: start, steps: d.steps + 1, factor: 1}
	for _, root := range v.selection.roots {
		local := v.tree.LocalPose(root.entity)
		d.objects = append(d.objects, dragged{selected: root, local: local, world: v.tree.WorldPose(root.entity), current: local})
	}
	if h.kind == ringHandle {
		d.firstSpoke = g.spokeAt(h.axis, &v.lens, start)
	}
	return true
}

func (v *View) continueDrag(pointer mgl32.Vec2, snaps bool) {
	d := &v.drag
	if pointer == d.pointer && snaps == d.snapped {
		return
	}
	d.pointer = pointer
	d.snapped = snaps
	d.steps++
	switch d.gizmo.tool {
	case Move:
		v.move()
	case Rotate:
		v.turn()
	case Scale:
		v.scale()
	}
}

// place gives an object a local pose, with its position taken from an offset in the world.
func (v *View) place(o *dragged, local transform.Pose, offset mgl32.Vec3) {
	moved := v.tree.LocalOffset(o.entity, offset)
	for axis, by := range moved {
		// An axis that the drag leaves alone must keep its digits in the file.
		if mgl32.Abs(by) > roundingError*moved.Len() {
			local.Position[axis] = tidy(local.Position[axis] + by)
		}
	}
	o.current = local
	v.tree.SetLocalPose(o.entity, local)
}

// revertDrag puts the objects back, but for those that a change of the file has placed meanwhile.
func (v *View) revertDrag() {
	v.drag.steps++
	for _, o := range v.drag.objects {
		if v.tree.LocalPose(o.entity) == o.current {
			v.tree.SetLocalPose(o.entity, o.local)
		}
	}
}

// commitDrag makes the drag one undo step. The objects go back first, so that they agree with the text if the edit fails.
func (v *View) commitDrag() {
	v.revertDrag()
	err := v.doc.Group(func() error {
		for _, o := range v.drag.objects {
			if o.current == o.local {
				continue
			}
			if err := v.doc.SetPose(o.id, o.current); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		v.report(err)
	}
}
