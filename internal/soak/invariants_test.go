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

// checkData holds for any readable object, in any hook or loop.
func (s *stage) checkData(n *node) {
	r := s.round
	o := n.object
	same(r, "the name", o.GetName(), n.name)
	same(r, "IsDestroyed", o.IsDestroyed(), n.doomed)
	s.must(s.scene.ObjectOf(o.Entity()) == o && o.GetTransform() == n.transform, "an entity keeps its object and its Transform")
	c := n.cargo.Get()
	same(r, "the data's serial", c.Serial, n.serial)
	s.must(n.serial == 0 || c.intact(), "the collector leaves a row's pointers alone")
	for kind, p := range n.parts {
		s.must(o.GetFixedComponent(partKinds[kind].componentType) == p.proxy, "the getter returns the proxy that was added")
		if p.proxy != nil {
			same(r, "a proxy's value", partKinds[kind].get(p.proxy), p.value)
		}
	}
	if !n.drifts {
		same(r, "the local position", n.transform.GetLocalPosition(), n.position)
	}
	if !n.doomed { // or a hook may have torn its parent down first
		s.must(n.transform.GetParent() == n.parent.transformOrNil(), "an object has the parent that it was given")
		same(r, "IsActive", o.IsActive(), !n.inactive)
		same(r, "IsActiveInHierarchy", o.IsActiveInHierarchy(), n.activeInHierarchy())
	}
}

func (s *stage) worldMatrix(n *node) mgl32.Mat4 {
	e := n.object.Entity()
	local := compose(mgl32.Vec3(read(s.world, e, transform.Position{})), mgl32.Quat(read(s.world, e, transform.Rotation{W: 1})), mgl32.Vec3(read(s.world, e, transform.Scale{1, 1, 1})))
	if n.parent == nil {
		return local
	}
	return s.worldMatrix(n.parent).Mul4(local)
}

// read marks no change, which would have the engine mend a stale matrix.
func read[T any](w *ecs.World, e ecs.Entity, absent T) T {
	if value := ecs.Read[T](w).Of(e); value != nil {
		return *value
	}
	return absent
}

func (s *stage) checkPose(n *node, frameEnded bool) {
	want := s.worldMatrix(n)
	got := n.transform.GetWorldMatrix()
	s.near("the composed matrix", got[:], want[:])
	if stored := ecs.Read[transform.WorldMatrix](s.world).Of(n.object.Entity()); frameEnded && stored != nil {
		got = stored.Mat4()
		s.near("the stored matrix", got[:], want[:])
	}
}

// checkAll holds at the end of any frame.
func (s *stage) checkAll() {
	for _, n := range s.nodes {
		s.catchUp(n)
	}
	s.nodes = slices.DeleteFunc(s.nodes, func(n *node) bool {
		if n.alive() {
			return false
		}
		delete(s.byEntity, n.object.Entity())
		s.graves[s.IntN(len(s.graves))] = n
		return true
	})
	same(s.round, "the number of entities", s.world.Len(), len(s.nodes))
	for _, n := range s.nodes {
		s.checkData(n)
		if !n.doomed {
			s.checkPose(n, true)
		}
		n.children = slices.DeleteFunc(n.children, func(child *node) bool { return !child.alive() })
		s.must(slices.EqualFunc(n.children, n.transform.GetChildren(), func(child *node, t *facade.Transform) bool { return child.transform == t }),
			"children are in the order attached")
	}
	s.checkScripts()
}

func (s *stage) checkScripts() {
	waiting := 0
	for a, l := range s.ledgers {
		l.asked, l.begun = slices.DeleteFunc(l.asked, (*facade.Coroutine).IsDone), slices.DeleteFunc(l.begun, (*facade.Coroutine).IsDone)
		s.must(len(l.asked) == len(l.begun) || a.GetGameObject().IsDestroyed(), "a coroutine begins unless its object is destroyed first")
		waiting += len(l.begun)
		if o := a.GetGameObject(); o != nil {
			s.must(!l.stopped && l.enabled == (o.IsActiveInHierarchy() && a.IsEnabled()), "a script has had the hooks that its flags call for")
			continue
		}
		s.must(l.stopped == l.woken, "a script that had Init gets OnDestroy")
		s.must(len(l.asked) == 0 && (len(l.open) == 0 || s.closing), "a script leaves no coroutine or contact behind")
		delete(s.ledgers, a)
	}
	same(s.round, "the number of coroutines whose deferred calls have yet to run", s.coroutines, waiting)
}

// checkSettled holds after frames in which no hook did anything.
func (s *stage) checkSettled() {
	for _, n := range s.nodes {
		for _, a := range facade.GetComponents[*actor](n.object) {
			l := s.ledgerOf(a)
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

// visitGrave uses what was kept of a dead object, whose slot and rows others have taken since.
func (s *stage) visitGrave(*node) {
	n := s.graves[s.IntN(len(s.graves))]
	if n == nil {
		return
	}
	o := n.object
	s.must(o.IsDestroyed() && o.GetName() == "" && o.GetCollider() == nil && !n.cargo.Has() && s.scene.ObjectOf(o.Entity()) == nil, "a dead object has nothing")
	o.SetLayerIndex(5)
	o.Destroy()
	s.world.Despawn(o.Entity())
	ecs.Set(s.world, o.Entity(), cargo{})
	s.expectPanic(n.name, func() { n.transform.SetPosition(mgl32.Vec3{}) })
	s.expectPanic(n.name, func() { n.cargo.Edit() })
	if p := n.parts[s.IntN(len(partKinds))]; p.proxy != nil {
		s.expectPanic(n.name, func() { partKinds[p.kind].set(p.proxy, 1) })
	}
}

func (s *stage) expectPanic(name string, call func()) {
	defer func() {
		s.must(strings.Contains(fmt.Sprint(recover()), `"`+name+`"`), "a proxy whose row is gone panics with its object's name")
	}()
	call()
}
