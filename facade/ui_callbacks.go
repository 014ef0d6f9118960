package facade

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render/ui"
)

// Callbacks is the component in which an object keeps the funcs of its button and other controls, while it has any.
//
// A snapshot keeps the funcs, but not what they have captured. A prefab's copies share them. Save refuses them by name,
// unless the scene has the option WithData[Callbacks]("-"), which leaves them out. A script's hooks have none of these limits.
type Callbacks struct{ funcs *funcTable }

// funcSlot is the place of one of the funcs.
type funcSlot int

const (
	clickFunc funcSlot = iota
	toggleFunc
	sliderFunc
	dropdownFunc
	textFieldFunc
	submitFunc
	dropFunc
)

// funcUses says whose func each slot has, and what calls it.
var funcUses = [...]struct {
	owner ComponentType
	event ui.EventKind
}{
	clickFunc:     {TypeButton, ui.Clicked},
	toggleFunc:    {TypeToggle, ui.Changed},
	sliderFunc:    {TypeSlider, ui.Changed},
	dropdownFunc:  {TypeDropdown, ui.Changed},
	textFieldFunc: {TypeTextField, ui.Changed},
	submitFunc:    {TypeTextField, ui.Submitted},
	dropFunc:      {TypeDragDrop, ui.Dropped},
}

// controlFunc is given the control's object, so that a prefab's copy reads its own value. The other is what was dropped.
type controlFunc = func(o, other *GameObject)

// funcTable never changes once an object has it, as snapshots and prefabs share it.
type funcTable [len(funcUses)]controlFunc

func (*funcTable) OutsideSnapshots() {}

func ignoringArguments(call func()) controlFunc {
	if call == nil {
		return nil
	}
	return func(_, _ *GameObject) { call() }
}

func withValue[T bool | int | float32 | string](call func(T), value func(*GameObject) T) controlFunc {
	if call == nil {
		return nil
	}
	return func(o, _ *GameObject) { call(value(o)) }
}

// control is the proxy of a component that takes funcs.
type control struct {
	proxy
	heldFuncs *funcTable // They wait here while it is not attached.
}

func (c *control) controlBase() *control { return c }

type controlProxy interface {
	builtin
	controlBase() *control
}

// funcsOf returns a copy of an object's funcs.
func funcsOf(o *GameObject) (funcs funcTable) {
	if callbacks := property(o, Callbacks{}); callbacks.funcs != nil {
		return *callbacks.funcs
	}
	return funcs
}

func storeFuncs(o *GameObject, funcs funcTable) {
	if slices.ContainsFunc(funcs[:], func(f controlFunc) bool { return f != nil }) {
		ecs.Set(o.scene.world, o.entity, Callbacks{new(funcs)})
	} else if ecs.Has[Callbacks](o.scene.world, o.entity) {
		ecs.Remove[Callbacks](o.scene.world, o.entity)
	}
}

func setFunc(c controlProxy, call string, slot funcSlot, f controlFunc) {
	base := c.controlBase()
	if base.object == nil {
		if base.heldFuncs == nil {
			base.heldFuncs = new(funcTable)
		}
		base.heldFuncs[slot] = f
		return
	}
	o := base.owner(call)
	funcs := funcsOf(o)
	funcs[slot] = f
	storeFuncs(o, funcs)
}

// swapFuncs exchanges a control's own funcs between its object and its proxy.
func swapFuncs(c controlProxy) {
	base := c.controlBase()
	if base.heldFuncs == nil {
		if !ecs.Has[Callbacks](base.object.scene.world, base.object.entity) {
			return
		}
		base.heldFuncs = new(funcTable)
	}
	funcs := funcsOf(base.object)
	for slot, use := range funcUses {
		if use.owner == c.GetType() {
			funcs[slot], base.heldFuncs[slot] = base.heldFuncs[slot], funcs[slot]
		}
	}
	storeFuncs(base.object, funcs)
}

// takeFuncs moves the funcs of a control that is being removed to its proxy, which can then be added again.
func takeFuncs(c controlProxy) {
	c.controlBase().heldFuncs = nil // A Restore may have attached it while it held some.
	swapFuncs(c)
}

// attachControl is attachWithFace for a control, whose funcs replace those of any that the object had of its type.
func attachControl(c controlProxy, o *GameObject, face *ui.Widget) {
	o.scene.world.Defer(func() {
		if old, replaced := o.findProxy(c.GetType()).(controlProxy); replaced {
			takeFuncs(old)
		}
		attachWithFace(c, o, face)
		swapFuncs(c)
		c.controlBase().heldFuncs = nil
	})
}
