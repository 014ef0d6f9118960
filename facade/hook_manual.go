package facade

import "github.com/facet/facet/internal/sys/calls"

// These methods pass a hook to one object's scripts by hand, as the C++ API's scene does.
// A game does not need them: Scene.Step calls every hook when it is due.

// Init gives Init to each of the object's scripts that has not had it, also on an inactive object.
func (o *GameObject) Init() { o.runHooks((*lifecycle).wake) }

// Start gives Start to each of the object's running scripts that has not had it.
func (o *GameObject) Start() { o.runHooks((*lifecycle).start) }

// Update calls Update on the object's running scripts. Like the calls below, it first gives Start where that is owed.
func (o *GameObject) Update() { passOn(o, "Update", calls.Updater.Update) }

// LateUpdate calls LateUpdate on the object's running scripts.
func (o *GameObject) LateUpdate() { passOn(o, "LateUpdate", calls.LateUpdater.LateUpdate) }

// FixedUpdate calls FixedUpdate on the object's running scripts.
func (o *GameObject) FixedUpdate() { passOn(o, "FixedUpdate", calls.FixedUpdater.FixedUpdate) }

// OnCollisionEnter calls OnCollisionEnter on the object's running scripts.
func (o *GameObject) OnCollisionEnter(other *GameObject) {
	passOn(o, "OnCollisionEnter", func(h collisionEnterer) { h.OnCollisionEnter(other) })
}

// OnCollision calls OnCollision on the object's running scripts.
func (o *GameObject) OnCollision(other *GameObject) {
	passOn(o, "OnCollision", func(h collisionStayer) { h.OnCollision(other) })
}

// OnCollisionExit calls OnCollisionExit on the object's running scripts, also after Destroy.
func (o *GameObject) OnCollisionExit(other *GameObject) {
	o.Start()
	o.runHooks(func(l *lifecycle, s *script) {
		if s.stage == started && s.running {
			callHook(l, s, "OnCollisionExit", func(h collisionExiter) { h.OnCollisionExit(other) })
		}
	})
}

// passOn calls a hook of each active script of an object, after any Start that is owed.
func passOn[H any](o *GameObject, name string, call func(H)) {
	o.Start()
	o.runHooks(func(l *lifecycle, s *script) {
		if s.Active() {
			callHook(l, s, name, call)
		}
	})
}
