package soak

import (
	"errors"
	"slices"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/transform"
)

type operation struct {
	name   string
	weight int
	do     func(*stage, *node)
}

// weighted lists each operation that is legal anywhere as often as its weight.
func weighted() (all []operation) {
	for _, o := range []operation{
		{"spawn", 14, (*stage).spawn}, {"instantiate", 3, (*stage).instantiate}, {"make a prefab", 1, (*stage).makePrefab},
		{"destroy", 6, (*stage).destroy}, {"set active", 6, (*stage).setActive}, {"set kept", 1, (*stage).setKept},
		{"reparent", 8, (*stage).reparent}, {"move", 10, (*stage).move}, {"replace a Transform", 1, (*stage).replaceTransform},
		{"set or remove data", 10, (*stage).changeData},
		{"add a built-in", 8, (*stage).addPart}, {"remove a built-in", 4, (*stage).removePart}, {"edit a built-in", 3, (*stage).editPart},
		{"reuse a proxy", 3, (*stage).reusePart}, {"remove a proxy's row", 1, (*stage).stealPart},
		{"add a script", 5, (*stage).addScript}, {"change a script", 12, (*stage).changeScript},
		{"loop over tables", 2, (*stage).loop}, {"use a dead object", 1, (*stage).visitGrave}, {"find and cast", 1, (*stage).search},
	} {
		all = append(all, slices.Repeat([]operation{o}, o.weight)...)
	}
	return all
}

func (s *stage) spawn(*node) {
	if len(s.nodes) >= s.population {
		return
	}
	if s.oneIn(4) {
		s.adopt(s.scene.ObjectOf(s.world.Spawn(transform.Position(s.vector(3)), newCargo(0))), nil)
		return
	}
	components := []facade.Component{facade.NewTransform(s.vector(3))}
	for range s.IntN(3) {
		components = append(components, s.newActor())
	}
	if s.oneIn(2) {
		components = append(components, newCollider(s.round))
	}
	s.arrival = func(o *facade.GameObject) { s.adopt(o, nil) }
	s.welcome(s.scene.NewGameObject("new", components...))
}

func (s *stage) destroy(n *node) {
	switch s.IntN(4) {
	case 0:
		n.doom()
		n.object.Destroy()
	case 1:
		n.doom()
		n.object.OnDestroy()
	case 2:
		n.doom()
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

func (s *stage) setActive(n *node) {
	n.inactive = s.oneIn(4)
	n.object.SetActive(!n.inactive)
}

func (s *stage) setKept(n *node) {
	n.kept = !n.kept
	n.object.SetKeptAcrossScenes(n.kept)
}

func (s *stage) reparent(n *node) {
	parent := s.pick()
	if s.oneIn(3) {
		parent = nil
	}
	if s.cutFromTheDead(parent) && s.loops > 0 {
		return // the dead one's links last until the loop ends, and may count as a cycle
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
	n.drifts = true
	same(s.round, "SetParent's error", n.transform.SetParent(parent.transformOrNil()), nil)
}

func (s *stage) moves(o *facade.GameObject) bool {
	return o.GetRigidbody() != nil || ecs.Has[transform.Velocity](s.world, o.Entity())
}

func (s *stage) move(n *node) {
	switch to := s.vector(3); s.IntN(6) {
	case 0:
		n.transform.SetLocalPosition(to)
		n.position, n.drifts = to, s.moves(n.object)
	case 1:
		ecs.Set(s.world, n.object.Entity(), transform.Position(to))
		n.position, n.drifts = to, s.moves(n.object)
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
		n.drifts = true
		ecs.Set(s.world, n.object.Entity(), transform.Velocity(to))
	}
}

func (s *stage) replaceTransform(n *node) {
	old := n.transform
	n.position = s.vector(3)
	n.transform = facade.NewTransform(n.position)
	n.object.AddComponent(n.transform)
	old.SetPosition(s.vector(3)) // which must reach no row
}

func (s *stage) changeData(n *node) {
	switch s.IntN(4) {
	case 0:
		n.serial = 0
		n.cargo.Remove()
	case 1:
		n.serial = s.nextSerial()
		n.cargo.Set(newCargo(n.serial))
	case 2:
		n.serial = s.nextSerial()
		*n.cargo.Edit() = newCargo(n.serial)
	case 3:
		n.object.SetLayerIndex(s.IntN(3))
	}
}

func (s *stage) newActor() *actor {
	a := &actor{Order: s.IntN(3) - 1, Words: []string{"a", "b"}}
	if friend := s.pick(); friend != nil && s.oneIn(2) {
		a.Friend = friend.object
	}
	s.ledgerOf(a).added = s.nextSerial()
	return a
}

func (s *stage) addScript(n *node) {
	a := s.newActor()
	l := s.ledgerOf(a)
	wakes := s.loops == 0 && !s.closing && n.object.IsActiveInHierarchy()
	n.object.AddComponent(a)
	s.must(l.woken || !wakes, "Init runs before AddComponent returns")
}

func (s *stage) changeScript(n *node) {
	actors := facade.GetComponents[*actor](n.object)
	if len(actors) == 0 {
		return
	}
	switch a := take(s.round, &actors); s.IntN(7) {
	case 0, 1:
		n.object.RemoveComponent(a)
	case 2, 3:
		a.SetEnabled(!s.oneIn(3))
	case 4, 5:
		s.startCoroutine(a)
	case 6:
		a.StopCoroutinesAndTimers()
	}
}

func (s *stage) loop(*node) {
	column := ecs.Read[cargo](s.world)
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

func (s *stage) search(n *node) {
	s.must(n.doomed || s.scene.Find(n.name) == n.object, "Find finds a live object")
	for _, o := range s.scene.OverlapSphere(s.vector(3), 2) {
		s.must(s.nodeOf(o.Entity()).alive(), "a query finds no dead object")
	}
}
