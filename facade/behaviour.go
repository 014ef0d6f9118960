package facade

import "github.com/facet/facet/systems/input"

// MonoBehaviour makes a struct a script. Embed it by value, and define the hooks that you need:
//
//	Init, OnEnable, Start, FixedUpdate, Update, LateUpdate, OnDisable, OnDestroy
//	OnCollisionEnter, OnCollision, OnCollisionExit, OnTriggerEnter, OnTrigger, OnTriggerExit
//
// The first row takes no arguments, and the second takes (other *GameObject). A Button adds OnClick(),
// an Animator OnAnimationEvent(name string), a Joint OnJointBreak(*Joint), and a CharacterController OnCharacterHit(CharacterHit).
// Other controls of the UI add OnValueChanged(), OnSubmit() and OnDrop(dragged *GameObject).
//
// In each phase scripts run in the order they were added. A script that has a method
// ExecutionOrder() int runs before those with a higher number; the default is 0.
type MonoBehaviour struct{ behaviour }

// GetType returns TypeScript.
func (*MonoBehaviour) GetType() ComponentType { return TypeScript }

// CustomComponent is MonoBehaviour for a component that is mainly state, such as an inventory.
// It differs only in its type, and gets the same hooks.
type CustomComponent struct{ behaviour }

// GetType returns TypeCustom.
func (*CustomComponent) GetType() ComponentType { return TypeCustom }

type scripted interface {
	Component
	base() *behaviour
}

// behaviour is the engine's part of a user's script. Every byte of it is in the way of the
// user's own fields each frame, so what hooks seldom need is in the script record.
type behaviour struct {
	transform *Transform // It is the owner's, once asked for. It comes first, as a calls.Head.
	scene     *Scene
	script    *script
}

func (*behaviour) isComponent()       {}
func (b *behaviour) base() *behaviour { return b }

// isCopy reports whether the struct was copied from another script, whose record it still points to.
func (b *behaviour) isCopy() bool { return b.script != nil && b.script.base != b }

// GetGameObject returns the owner, or nil before AddComponent and after removal or teardown.
func (b *behaviour) GetGameObject() *GameObject {
	if b.script == nil || b.script.released {
		return nil
	}
	return b.script.object
}

// GetTransform returns the owner's Transform.
func (b *behaviour) GetTransform() *Transform {
	if t := b.transform; t != nil {
		return t
	}
	return b.findTransform()
}

func (b *behaviour) findTransform() *Transform {
	if b.script != nil && b.script.object != nil {
		b.script.object.mustBeAlive("GetTransform")
	}
	t := mustHaveOwner(b.GetGameObject(), "GetTransform").GetTransform()
	if !b.isCopy() && b.scene.parallel.mayCache(b.script.object) {
		b.transform = t // A copy would never hear that it had gone stale.
	}
	return t
}

// Scene returns the scene that the script is in, or was last in.
func (b *behaviour) Scene() *Scene {
	if b.scene == nil {
		panic("facade: the script is not attached to an object, so it has no scene, time or input; add it with AddComponent, and do its setup in Init")
	}
	return b.scene
}

// DeltaTime returns the seconds that this call stands for: the fixed step in FixedUpdate, and otherwise the frame.
func (b *behaviour) DeltaTime() float32 { return b.Scene().clock.DeltaTime() }

// UnscaledDeltaTime returns the seconds of the frame whatever the time scale, for what must go on during a pause.
func (b *behaviour) UnscaledDeltaTime() float32 { return b.Scene().clock.UnscaledDeltaTime() }

// Input returns the keyboard and mouse.
func (b *behaviour) Input() *input.State { return b.Scene().input }

// IsEnabled returns the script's own enabled flag, which is on at first.
func (b *behaviour) IsEnabled() bool { return b.script == nil || !b.script.disabled }

// SetEnabled turns the script's hooks on or off, with OnEnable or OnDisable. Init and OnDestroy run either way.
func (b *behaviour) SetEnabled(enabled bool) {
	if b.isCopy() {
		panic("facade: SetEnabled was called on a copy of a script; give its methods pointer receivers, or add the copy to an object first")
	}
	if b.script == nil {
		b.script = &script{base: b}
	}
	if b.scene != nil {
		b.scene.mustBeSerial("SetEnabled")
	}
	b.script.disabled = !enabled
	if b.GetGameObject() != nil {
		b.scene.runHooks(b.script, (*lifecycle).sync)
	}
}
