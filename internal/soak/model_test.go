package soak

import (
	"slices"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
)

// node is what one object should be. It is changed before the call that it models, whose hooks may look at it.
type node struct {
	object    *facade.GameObject
	transform *facade.Transform
	cargo     facade.DataHandle[cargo]

	name     string
	serial   int // of its cargo, or 0 for none
	parts    [len(partKinds)]part
	parent   *node
	children []*node // dead ones too, until the next check
	position mgl32.Vec3
	deadline time.Duration // of DestroyAfter, or 0

	inactive, kept, doomed bool
	loaded                 bool // so it may have a deadline that is not known
	drifts                 bool // it has had a body or a velocity, so its position is not known
}

// cargo holds pointers to memory that nothing but its row keeps alive.
type cargo struct {
	Serial int
	Text   string
	List   []int
	Box    *int
}

func newCargo(serial int) cargo {
	return cargo{serial, strconv.Itoa(serial), []int{serial, -serial}, &serial}
}

func (c cargo) intact() bool {
	number, _ := strconv.Atoi(c.Text)
	return number == c.Serial && slices.Equal(c.List, []int{number, -number}) && c.Box != nil && *c.Box == number
}

func (n *node) alive() bool { return n != nil && n.object.Scene().World().Alive(n.object.Entity()) }

func (n *node) doom() {
	n.doomed = true
	for _, child := range n.children {
		child.doom()
	}
}

func (n *node) activeInHierarchy() bool {
	return n == nil || !n.inactive && n.parent.activeInHierarchy()
}

func (n *node) contains(other *node) bool {
	return other.alive() && (other == n || n.contains(other.parent))
}

func (n *node) moveUnder(parent *node) {
	if n.parent == parent {
		return
	}
	if n.parent != nil {
		n.parent.children = slices.DeleteFunc(n.parent.children, func(child *node) bool { return child == n })
	}
	n.parent = parent
	if parent != nil {
		parent.children = append(parent.children, n)
		if parent.doomed {
			n.doom()
		}
	}
}

func (n *node) size() int {
	size := 1
	for _, child := range n.children {
		size += child.size()
	}
	return size
}

func (n *node) transformOrNil() *facade.Transform {
	if n == nil {
		return nil
	}
	return n.transform
}

// adopt models an object and its descendants as they are, and gives them values of their own.
func (s *stage) adopt(o *facade.GameObject, parent *node) *node {
	n := &node{
		object: o, transform: o.GetTransform(), cargo: facade.Data[cargo](o), name: "o" + strconv.Itoa(s.nextSerial()),
		position: o.GetTransform().GetLocalPosition(), inactive: !o.IsActive(), kept: o.IsKeptAcrossScenes(), drifts: s.moves(o),
	}
	o.SetName(n.name)
	s.nodes, s.byEntity[o.Entity()] = append(s.nodes, n), n
	n.moveUnder(parent)
	if n.cargo.Has() {
		s.must(n.cargo.Get().intact(), "a copy's data is whole")
		n.serial = s.nextSerial()
		c := n.cargo.Edit()
		c.Serial, c.Text, c.List[0], c.List[1], c.Box = n.serial, strconv.Itoa(n.serial), n.serial, -n.serial, new(n.serial)
	}
	for i, kind := range partKinds {
		if proxy := o.GetFixedComponent(kind.componentType); proxy != nil {
			n.parts[i] = s.mark(i, proxy)
		}
	}
	for _, child := range n.transform.GetChildren() {
		s.adopt(child.GetGameObject(), n)
	}
	return n
}

// catchUp learns of the one change that the engine makes in its own time: the end of a DestroyAfter.
func (s *stage) catchUp(n *node) {
	if n.doomed || !n.object.IsDestroyed() {
		return
	}
	for at := n; at != nil; at = at.parent {
		if (at.loaded || at.deadline != 0 && at.deadline <= s.scene.Clock().Elapsed()) && at.object.IsDestroyed() {
			at.doom()
		}
	}
	s.must(n.doomed, "only what was destroyed is")
}

// cutFromTheDead makes a root of the ancestor, if any, whose last hooks have despawned its own parent.
// It reports whether there is such an ancestor.
func (s *stage) cutFromTheDead(n *node) bool {
	for ; n != nil && n.parent != nil; n = n.parent {
		if !n.parent.alive() {
			s.must(n.doomed && n.transform.GetParent() == nil, "only an object that is being torn down outlives its parent, as a root")
			s.tally["(outlived its parent)"]++
			if s.loops == 0 {
				n.moveUnder(nil)
			}
			return true
		}
	}
	return false
}

// pick returns a readable object, destroyed or not, or nil.
func (s *stage) pick() *node {
	for try := 0; try < 8 && len(s.nodes) > 0; try++ {
		if n := s.nodes[s.IntN(len(s.nodes))]; n.alive() {
			s.catchUp(n)
			return n
		}
	}
	return nil
}

func (s *stage) nodeOf(e ecs.Entity) *node {
	n := s.byEntity[e]
	s.must(n != nil, "every entity was made by an operation")
	s.catchUp(n)
	return n
}
