package soak

import (
	"slices"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
)

// model is what a scene should be.
type model struct {
	nodes        []*node // dead ones too, until the next check
	byEntity     map[ecs.Entity]*node
	deadNodes    [32]*node
	removedParts []part
	hookStates   map[*actor]*hookState
	prefabs      [4]knownPrefab
	file         []byte // the last saved scene
	serial       int
}

// node is what one object should be. It is changed before the call that it models, whose hooks may look at it.
type node struct {
	object    *facade.GameObject
	transform *facade.Transform
	payload   facade.DataHandle[payload]

	name     string
	serial   int // of its cargo, or 0 for none
	parts    [len(partKinds)]part
	joints   []joint
	controls controlValues
	parent   *node
	children []*node // dead ones too, until the next check
	position mgl32.Vec3
	deadline time.Duration // of DestroyAfter, or 0

	inactive, kept, destroyed bool
	loaded                    bool // so it may have a deadline that is not known
	positionUnknown           bool // it has had a body or a velocity, so its position is not known
}

// payload holds pointers to memory that nothing but its row keeps alive.
type payload struct {
	Serial int
	Text   string
	List   []int
	Box    *int
}

func newPayload(serial int) payload {
	return payload{Serial: serial, Text: strconv.Itoa(serial), List: []int{serial, -serial}, Box: &serial}
}

func (c payload) intact() bool {
	number, _ := strconv.Atoi(c.Text)
	return number == c.Serial && slices.Equal(c.List, []int{number, -number}) && c.Box != nil && *c.Box == number
}

func (n *node) alive() bool { return n != nil && n.object.Scene().World().Alive(n.object.Entity()) }

func (n *node) markDestroyed() {
	n.destroyed = true
	for _, child := range n.children {
		child.markDestroyed()
	}
}

func (n *node) activeInHierarchy() bool {
	return n == nil || !n.inactive && n.parent.activeInHierarchy()
}

func (n *node) active() bool {
	return n.alive() && !n.object.IsDestroyed() && n.activeInHierarchy()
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
		if parent.destroyed {
			n.markDestroyed()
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
func (s *sandbox) adopt(o *facade.GameObject, parent *node) *node {
	n := &node{
		object:          o,
		transform:       o.GetTransform(),
		payload:         facade.Data[payload](o),
		name:            "o" + strconv.Itoa(s.nextSerial()),
		position:        o.GetTransform().GetLocalPosition(),
		inactive:        !o.IsActive(),
		kept:            o.IsKeptAcrossScenes(),
		positionUnknown: s.moves(o),
	}
	o.SetName(n.name)
	s.nodes = append(s.nodes, n)
	s.byEntity[o.Entity()] = n
	n.moveUnder(parent)
	if n.payload.Has() {
		s.must(n.payload.Get().intact(), "a copy's data is whole")
		n.serial = s.nextSerial()
		c := n.payload.Edit()
		// The list is written in place, which would show in the original if a copy shared it.
		c.Serial = n.serial
		c.Text = strconv.Itoa(n.serial)
		c.List[0] = n.serial
		c.List[1] = -n.serial
		c.Box = new(n.serial)
	}
	for i, kind := range partKinds {
		if proxy := o.GetFixedComponent(kind.componentType); proxy != nil {
			n.parts[i] = s.mark(i, proxy)
		}
	}
	for _, proxy := range facade.GetComponents[*facade.Joint](o) {
		n.joints = append(n.joints, s.markJoint(proxy))
	}
	n.controls = controlValuesOf(o)
	for _, child := range n.transform.GetChildren() {
		s.adopt(child.GetGameObject(), n)
	}
	return n
}

// adoptUnknown models the roots that a file has added, and returns them by the names that the file gave them.
func (s *sandbox) adoptUnknown() map[string]*node {
	found := map[string]*node{}
	known := len(s.nodes)
	for _, o := range s.scene.FindByType(facade.ObjectNone) {
		if s.byEntity[o.Entity()] == nil && o.GetTransform().GetParent() == nil {
			name := o.GetName()
			found[name] = s.adopt(o, nil)
		}
	}
	for _, n := range s.nodes[known:] {
		n.loaded = true
	}
	return found
}

// catchUp learns of the one change that the engine makes in its own time: the end of a DestroyAfter.
func (s *sandbox) catchUp(n *node) {
	if n.destroyed || !n.object.IsDestroyed() {
		return
	}
	for at := n; at != nil; at = at.parent {
		mayBeDue := at.loaded || at.deadline != 0 && at.deadline <= s.scene.Clock().Elapsed()
		if mayBeDue && at.object.IsDestroyed() {
			at.markDestroyed()
		}
	}
	s.must(n.destroyed, "only what was destroyed is")
}

// detachFromDeadParent makes a root of the ancestor, if any, whose last hooks have despawned its own parent.
// It reports whether there is such an ancestor.
func (s *sandbox) detachFromDeadParent(n *node) bool {
	for ; n != nil && n.parent != nil; n = n.parent {
		if !n.parent.alive() {
			s.must(n.destroyed && n.transform.GetParent() == nil,
				"only an object that is being torn down outlives its parent, as a root")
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
func (s *sandbox) pick() *node {
	if len(s.nodes) == 0 {
		return nil
	}
	for range 8 {
		if n := s.nodes[s.IntN(len(s.nodes))]; n.alive() {
			s.catchUp(n)
			return n
		}
	}
	return nil
}

// pickWhere returns a live, active object that meets a condition, or nil.
func (s *sandbox) pickWhere(suits func(*node) bool) *node {
	suitable := s.nodesWhere(suits)
	if len(suitable) == 0 {
		return nil
	}
	return take(s.round, &suitable)
}

func (s *sandbox) nodesWhere(suits func(*node) bool) (suitable []*node) {
	for _, n := range s.nodes {
		if n.active() && suits(n) {
			suitable = append(suitable, n)
		}
	}
	return suitable
}

func (s *sandbox) nodeOf(e ecs.Entity) *node {
	n := s.byEntity[e]
	s.must(n != nil, "every entity was made by an operation")
	s.catchUp(n)
	return n
}
