package classic

import "slices"

// GameObject is a heap object that points to its components.
type GameObject struct {
	// The fields that the update phases read come first, to share cache lines.
	scene   *Scene
	running bool // active in the hierarchy, and not destroyed
	// started counts the scripts that have had Start, which are always the first ones.
	started    int32
	scripts    []Component
	components [FixedComponentCount]Component

	Name       string
	Type       int32
	LayerIndex uint8
	Alpha      float32
	active     bool
	destroyed  bool
}

// GetTransform returns the object's Transform.
func (o *GameObject) GetTransform() *Transform { return o.components[TypeTransform].(*Transform) }

// AddComponent puts a built-in component in its slot, or a script at the end of the vector, and calls Init.
func (o *GameObject) AddComponent(c Component) {
	c.base().owner = o
	if slot := c.GetType(); slot < FixedComponentCount {
		o.components[slot] = c
	} else {
		o.scripts = append(o.scripts, c)
		o.scene.register(c)
	}
	c.Init()
}

// GetFixedComponent returns what is in a slot, or nil.
func (o *GameObject) GetFixedComponent(slot ComponentType) Component { return o.components[slot] }

// GetScript returns the object's first script that is a T, or nil. It looks at no slot.
func GetScript[T any](o *GameObject) (none T) {
	for _, script := range o.scripts {
		if found, ok := script.(T); ok {
			return found
		}
	}
	return none
}

// RemoveScript takes off a script that has no update hooks, and calls its OnDestroy. It is not for use in a hook.
func (o *GameObject) RemoveScript(script Component) {
	i := slices.Index(o.scripts, script)
	o.scripts = slices.Delete(o.scripts, i, i+1)
	if script.base().started {
		o.started--
	}
	script.OnDestroy()
	script.base().removed = true
}

// SetActive sets the object's own flag. While it is off, nothing in the subtree is updated.
func (o *GameObject) SetActive(active bool) {
	o.active = active
	o.refreshRunning()
}

// IsRunning reports whether the object and its ancestors are active, and it is not destroyed.
func (o *GameObject) IsRunning() bool { return o.running }

// IsDestroyed reports whether Destroy has reached the object.
func (o *GameObject) IsDestroyed() bool { return o.destroyed }

// Destroy marks the object and its descendants, to be torn down at the end of the frame.
func (o *GameObject) Destroy() {
	if o.destroyed {
		return
	}
	o.destroyed = true
	o.running = false
	o.scene.destroyed = append(o.scene.destroyed, o)
	for _, child := range o.GetTransform().children {
		child.owner.Destroy()
	}
}

func (o *GameObject) refreshRunning() {
	t := o.GetTransform()
	o.running = o.active && !o.destroyed && (t.parent == nil || t.parent.owner.running)
	for _, child := range t.children {
		child.owner.refreshRunning()
	}
}

// The three walks are written out, so that each call is one virtual call as in C++.

func (o *GameObject) fixedUpdate() {
	for _, c := range &o.components {
		if c != nil {
			c.FixedUpdate()
		}
	}
	for _, script := range o.scripts[:o.started] {
		if o.running {
			script.FixedUpdate()
		}
	}
}

func (o *GameObject) update() {
	for _, c := range &o.components {
		if c != nil {
			c.Update()
		}
	}
	for _, script := range o.scripts[:o.started] {
		if o.running {
			script.Update()
		}
	}
}

func (o *GameObject) lateUpdate() {
	for _, c := range &o.components {
		if c != nil {
			c.LateUpdate()
		}
	}
	for _, script := range o.scripts[:o.started] {
		if o.running {
			script.LateUpdate()
		}
	}
}

func (o *GameObject) tearDown() {
	for _, c := range &o.components {
		if c != nil {
			c.OnDestroy()
		}
	}
	for i := 0; i < len(o.scripts); i++ {
		o.scripts[i].OnDestroy()
	}
	o.GetTransform().unlink()
}
