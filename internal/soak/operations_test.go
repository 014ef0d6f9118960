package soak

import (
	"errors"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/transform"
)

func (s *sandbox) spawn(*node) {
	if !s.hasRoom() {
		return
	}
	if s.oneIn(4) {
		s.adopt(s.scene.ObjectOf(s.world.Spawn(transform.Position(s.vector(3)), newPayload(0))), nil)
		return
	}
	components := []facade.Component{facade.NewTransform(s.vector(3))}
	for range s.IntN(3) {
		components = append(components, s.newActor())
	}
	if s.oneIn(2) {
		components = append(components, newCollider(s.round))
	}
	s.pendingModel = func(o *facade.GameObject) { s.adopt(o, nil) }
	s.modelNew(s.scene.NewGameObject("new", components...))
}

func (s *sandbox) destroy(n *node) {
	switch s.IntN(4) {
	case 0:
		n.markDestroyed()
		n.object.Destroy()
	case 1:
		n.markDestroyed()
		n.object.OnDestroy()
	case 2:
		n.markDestroyed()
		s.world.Despawn(n.object.Entity())
		s.must(s.depth > 1 || !n.alive(), "Despawn is immediate")
	case 3:
		delay := 1 + time.Duration(s.Int64N(int64(longestDelay)))
		if due := s.scene.Clock().Elapsed() + delay; n.deadline == 0 || due < n.deadline {
			n.deadline = due
		}
		n.object.DestroyAfter(delay)
	}
}

func (s *sandbox) setActive(n *node) {
	n.inactive = s.oneIn(4)
	n.object.SetActive(!n.inactive)
}

func (s *sandbox) setKept(n *node) {
	n.kept = !n.kept
	n.object.SetKeptAcrossScenes(n.kept)
}

func (s *sandbox) reparent(n *node) {
	parent := s.pick()
	if s.oneIn(3) {
		parent = nil
	}
	underDeadParent := s.detachFromDeadParent(parent)
	if underDeadParent && s.loops > 0 {
		return // The dead parent's links last until the loop ends, and may count as a cycle.
	}
	if n.contains(parent) {
		s.must(errors.Is(n.transform.SetParent(parent.transform), transform.ErrCycle), "a cycle is refused")
		return
	}
	n.moveUnder(parent)
	if s.oneIn(2) {
		same(s.round, "SetParentLocal's error", n.transform.SetParentLocal(parent.transformOrNil()), nil)
		return
	}
	n.positionUnknown = true
	same(s.round, "SetParent's error", n.transform.SetParent(parent.transformOrNil()), nil)
}

func (s *sandbox) moves(o *facade.GameObject) bool {
	return o.GetRigidbody() != nil || o.GetNavAgent() != nil || ecs.Has[transform.Velocity](s.world, o.Entity())
}

func (s *sandbox) move(n *node) {
	to := s.vector(3)
	switch s.IntN(6) {
	case 0:
		n.transform.SetLocalPosition(to)
		n.position = to
		n.positionUnknown = s.moves(n.object)
	case 1:
		ecs.Set(s.world, n.object.Entity(), transform.Position(to))
		n.position = to
		n.positionUnknown = s.moves(n.object)
	case 2:
		n.transform.SetPosition(to)
		n.position = n.transform.GetLocalPosition()
		got := n.transform.GetPosition()
		s.must(got.Sub(to).Len() < 0.01*(1+n.position.Len()), "SetPosition puts an object there")
	case 3:
		n.transform.SetRotation(s.rotation())
	case 4:
		n.transform.SetLocalScale(s.scale())
	case 5:
		n.positionUnknown = true
		ecs.Set(s.world, n.object.Entity(), transform.Velocity(to))
	}
}

func (s *sandbox) replaceTransform(n *node) {
	old := n.transform
	n.position = s.vector(3)
	n.transform = facade.NewTransform(n.position)
	n.object.AddComponent(n.transform)
	old.SetPosition(s.vector(3)) // The replaced Transform must not write to any row.
}

func (s *sandbox) changeData(n *node) {
	switch s.IntN(4) {
	case 0:
		n.serial = 0
		n.payload.Remove()
	case 1:
		n.serial = s.nextSerial()
		n.payload.Set(newPayload(n.serial))
	case 2:
		n.serial = s.nextSerial()
		*n.payload.Edit() = newPayload(n.serial)
	case 3:
		n.object.SetLayerIndex(s.IntN(3))
	}
}

func (s *sandbox) newActor() *actor {
	a := &actor{Order: s.IntN(3) - 1, Words: []string{"a", "b"}}
	if friend := s.pick(); friend != nil && s.oneIn(2) {
		a.Friend = friend.object
	}
	if s.oneIn(4) {
		a.Model = s.pyramid()
		a.Prefab = s.filePrefab
	}
	s.hookStateOf(a).added = s.nextSerial()
	return a
}

func (s *sandbox) addScript(n *node) {
	a := s.newActor()
	l := s.hookStateOf(a)
	wakes := s.loops == 0 && !s.closing && n.object.IsActiveInHierarchy()
	n.object.AddComponent(a)
	s.must(l.initialised || !wakes, "Init runs before AddComponent returns")
}

func (s *sandbox) changeScript(n *node) {
	actors := facade.GetComponents[*actor](n.object)
	if len(actors) == 0 {
		return
	}
	a := take(s.round, &actors)
	switch s.IntN(9) {
	case 0, 1:
		n.object.RemoveComponent(a)
	case 2, 3:
		a.SetEnabled(!s.oneIn(3))
	case 4, 5:
		s.startCoroutine(a)
	case 6:
		a.StopCoroutinesAndTimers()
	case 7, 8:
		s.setTimer(a)
	}
}

func (s *sandbox) loop(*node) {
	column := ecs.Read[payload](s.world)
	seen := map[ecs.Entity]bool{}
	for table := range s.world.Query(column).Tables() {
		s.loops++
		s.operate()
		for i, e := range table.Entities() {
			s.must(!seen[e] && column.In(table)[i].intact(), "a loop sees each row once, and whole")
			seen[e] = true
		}
		s.loops--
		if s.oneIn(3) {
			break
		}
	}
}

func (s *sandbox) hasRoom() bool { return len(s.nodes) < s.population }

// add makes an object that has no script yet.
func (s *sandbox) add(position mgl32.Vec3, components ...facade.Component) *node {
	return s.adopt(s.scene.NewGameObject("new", append(components, facade.NewTransform(position))...), nil)
}

func (s *sandbox) search(n *node) {
	s.must(n.destroyed || s.scene.Find(n.name) == n.object, "Find finds a live object")
	for _, o := range s.scene.OverlapSphere(s.vector(3), 2) {
		s.must(s.nodeOf(o.Entity()).alive(), "a query finds no dead object")
	}
}
