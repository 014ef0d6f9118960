package soak

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/transform"
)

// checkData checks what holds for any readable object, in any hook or loop.
func (s *sandbox) checkData(n *node) {
	r := s.round
	o := n.object
	same(r, "the name", o.GetName(), n.name)
	same(r, "IsDestroyed", o.IsDestroyed(), n.destroyed)
	s.must(s.scene.ObjectOf(o.Entity()) == o && o.GetTransform() == n.transform, "an entity keeps its object and its Transform")
	c := n.payload.Get()
	same(r, "the data's serial", c.Serial, n.serial)
	s.must(n.serial == 0 || c.intact(), "the collector leaves a row's pointers alone")
	for kind, p := range n.parts {
		s.must(o.GetFixedComponent(partKinds[kind].componentType) == p.proxy, "the getter returns the proxy that was added")
		if p.proxy != nil {
			same(r, "a proxy's value", partKinds[kind].get(p.proxy), p.value)
		}
	}
	s.checkJoints(n)
	if !n.positionUnknown {
		same(r, "the local position", n.transform.GetLocalPosition(), n.position)
	}
	if !n.destroyed { // A hook may have torn down a destroyed object's parent first.
		s.must(n.transform.GetParent() == n.parent.transformOrNil(), "an object has the parent that it was given")
		same(r, "IsActive", o.IsActive(), !n.inactive)
		same(r, "IsActiveInHierarchy", o.IsActiveInHierarchy(), n.activeInHierarchy())
	}
}

func (s *sandbox) worldMatrix(n *node) mgl32.Mat4 {
	e := n.object.Entity()
	position := read(s.world, e, transform.Position{})
	rotation := read(s.world, e, transform.Rotation{W: 1})
	scale := read(s.world, e, transform.Scale{1, 1, 1})
	local := compose(mgl32.Vec3(position), mgl32.Quat(rotation), mgl32.Vec3(scale))
	if n.parent == nil {
		return local
	}
	return s.worldMatrix(n.parent).Mul4(local)
}

// read returns a component without marking it as changed. A mark would have the engine repair a stale matrix, and hide the bug.
func read[T any](w *ecs.World, e ecs.Entity, absent T) T {
	if value := ecs.Read[T](w).Of(e); value != nil {
		return *value
	}
	return absent
}

func (s *sandbox) checkPose(n *node, frameEnded bool) {
	want := s.worldMatrix(n)
	got := n.transform.GetWorldMatrix()
	s.near("the composed matrix", got[:], want[:])
	if stored := ecs.Read[transform.WorldMatrix](s.world).Of(n.object.Entity()); frameEnded && stored != nil {
		got = stored.Mat4()
		s.near("the stored matrix", got[:], want[:])
	}
}

// forgetDead takes the objects that have been torn down out of the model.
func (s *sandbox) forgetDead() {
	for _, n := range s.nodes {
		s.catchUp(n)
	}
	s.nodes = slices.DeleteFunc(s.nodes, func(n *node) bool {
		if n.alive() {
			n.children = slices.DeleteFunc(n.children, func(child *node) bool { return !child.alive() })
			return false
		}
		delete(s.byEntity, n.object.Entity())
		s.deadNodes[s.IntN(len(s.deadNodes))] = n
		return true
	})
}

// checkAll checks what holds between steps, and more if a frame has just ended.
func (s *sandbox) checkAll(frameEnded bool) {
	s.forgetDead()
	same(s.round, "the number of entities", s.world.Len(), len(s.nodes))
	for _, n := range s.nodes {
		s.checkData(n)
		if !n.destroyed {
			s.checkPose(n, frameEnded)
		}
		s.checkControls(n, frameEnded)
		if frameEnded {
			s.checkAssets(n)
		}
		matches := func(child *node, t *facade.Transform) bool { return child.transform == t }
		s.must(slices.EqualFunc(n.children, n.transform.GetChildren(), matches), "children are in the order attached")
	}
	s.checkScripts()
}

func (s *sandbox) checkScripts() {
	waiting := 0
	for a, l := range s.hookStates {
		l.asked = slices.DeleteFunc(l.asked, (*facade.Coroutine).IsDone)
		l.begun = slices.DeleteFunc(l.begun, (*facade.Coroutine).IsDone)
		s.must(len(l.asked) == len(l.begun) || a.GetGameObject().IsDestroyed(),
			"a coroutine begins unless its object is destroyed first")
		waiting += len(l.begun)
		if o := a.GetGameObject(); o != nil {
			enabled := o.IsActiveInHierarchy() && a.IsEnabled()
			s.must(!l.stopped && l.enabled == enabled, "a script has had the hooks that its flags call for")
			same(s.round, "a script's own count of its hooks", a.hooks, l.hooks)
			s.must(a.timer.IsDone() || a.ringsAt > s.scene.Clock().Elapsed() || o.IsDestroyed(), "a timer rings when it is due")
			continue
		}
		s.must(l.stopped == l.initialised, "a script that had Init gets OnDestroy")
		s.must(len(l.asked) == 0 && (len(l.open) == 0 || s.closing), "a script leaves no coroutine or contact behind")
		delete(s.hookStates, a)
	}
	same(s.round, "the number of coroutines whose deferred calls have yet to run", s.coroutines, waiting)
}

// checkSettled checks what holds after frames in which no hook did anything.
func (s *sandbox) checkSettled() {
	for _, n := range s.nodes {
		for _, a := range facade.GetComponents[*actor](n.object) {
			l := s.hookStateOf(a)
			touching := map[touch]int{}
			same(s.round, "whether a script was updated", l.updated == s.scene.Clock().Frame(), a.due())
			if a.due() {
				for _, c := range n.object.GetContacts() {
					touching[touch{c.Other, c.Trigger}]++
				}
			}
			s.must(maps.Equal(l.open, touching), "the Enters that have had no Exit are the object's contacts")
		}
	}
}

// useDeadObject uses the handles that were kept of a dead object, whose slot and rows others have taken since.
func (s *sandbox) useDeadObject(*node) {
	n := s.deadNodes[s.IntN(len(s.deadNodes))]
	if n == nil {
		return
	}
	o := n.object
	s.must(o.IsDestroyed() && s.scene.ObjectOf(o.Entity()) == nil, "a dead object is gone from its scene")
	s.must(o.GetName() == "" && o.GetCollider() == nil && !n.payload.Has(), "a dead object has nothing")
	o.SetLayerIndex(5)
	o.Destroy()
	s.world.Despawn(o.Entity())
	ecs.Set(s.world, o.Entity(), payload{})
	s.expectPanic(n.name, func() { n.transform.SetPosition(mgl32.Vec3{}) })
	s.expectPanic(n.name, func() { n.payload.Edit() })
	if p := n.parts[s.IntN(len(partKinds))]; p.proxy != nil {
		s.expectPanic(n.name, func() { partKinds[p.kind].set(p.proxy, 1) })
	}
}

func (s *sandbox) expectPanic(name string, call func()) {
	defer func() {
		s.must(strings.Contains(fmt.Sprint(recover()), `"`+name+`"`), "a proxy whose row is gone panics with its object's name")
	}()
	call()
}
