package facade

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems"
)

// UITookPointer reports whether the pointer is over a panel, an image or a control, or a press that began on one
// lasts into this frame. The game should then ignore the mouse. Ask in Update.
//
//go:noinline
func (s *Scene) UITookPointer() bool { return internalsOf(s).pointer.Took() }

// GetFocus returns the control that keys and pads work, or nil.
//
//go:noinline
func (s *Scene) GetFocus() *GameObject { return s.ObjectOf(internalsOf(s).pointer.Focused()) }

// SetFocus gives the focus to the first active and interactable control of an object's subtree, and so has keys and pads work the UI.
// Nil ends that, as does an object with no such control and no scroll view. It reports whether anything has the focus.
func (s *Scene) SetFocus(o *GameObject) bool {
	s.mustBeSerial("SetFocus")
	var e ecs.Entity
	if !o.IsDestroyed() {
		if o.scene != s {
			panic("facade: SetFocus: " + describe(o) + " is in another scene; call SetFocus on its own")
		}
		e = o.entity
	}
	return internalsOf(s).pointer.SetFocus(e)
}

// GetDragged returns the object whose widget is being dragged, or nil.
//
//go:noinline
func (s *Scene) GetDragged() *GameObject { return s.ObjectOf(internalsOf(s).pointer.Dragged()) }

// installPointer comes after the scripts' own systems, so that Start comes before OnClick.
func (s *Scene) installPointer() {
	internalsOf(s).pointer = ui.PointerOf(s.world)
	s.engine.Add(systems.FrameStart, ecs.System{Name: "ui.Pointer", Run: func(*ecs.Context) {
		pointer := internalsOf(s).pointer
		pointer.Step()
		for _, event := range pointer.Events() {
			if o := s.ObjectOf(event.Entity); o != nil {
				o.notify(event)
			}
		}
	}})
}

// notify calls the object's func for an event, and then its scripts' hooks.
func (o *GameObject) notify(event ui.Event) {
	dragged := o.scene.ObjectOf(event.Dragged)
	if event.Kind == ui.Dropped && dragged == nil {
		return
	}
	var life lifecycle
	for slot, f := range funcsOf(o) {
		use := funcUses[slot]
		if f != nil && use.event == event.Kind && builtinKinds[use.owner].has(o) {
			life.callFunc(f, use.owner, o, dragged)
		}
	}

	var buffer scriptBuffer
	for _, script := range o.orderedScripts(&buffer) {
		switch {
		case !script.Active():
		case event.Kind == ui.Clicked:
			callHook(&life, script, "OnClick", clickListener.OnClick)
		case event.Kind == ui.Changed:
			callHook(&life, script, "OnValueChanged", changeListener.OnValueChanged)
		case event.Kind == ui.Submitted:
			callHook(&life, script, "OnSubmit", submitListener.OnSubmit)
		case event.Kind == ui.Dropped:
			callHook(&life, script, "OnDrop", func(listener dropListener) { listener.OnDrop(dragged) })
		}
	}
	life.raise()
}

// callFunc treats a panic in a control's func as one in a hook.
func (l *lifecycle) callFunc(f controlFunc, owner ComponentType, o, other *GameObject) {
	o.scene.openHooks++
	defer func() {
		o.scene.openHooks--
		if recovered := recover(); recovered != nil {
			l.blame(recovered, o, "the "+owner.String(), "the func")
		}
	}()
	f(o, other)
}
