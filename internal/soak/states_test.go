package soak

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
)

// span is a few turns that can be taken again with the same random choices.
type span struct {
	seed  uint64
	turns int
}

// observation is what can be seen of a scene after a turn.
type observation struct {
	hash uint64
	// answers has what caches give, which the hash leaves out: the widgets' places and what a ray hits.
	answers string
	state   []byte // It is kept only in a run that looks into a failure.
}

func (s *sandbox) newSpan() span { return span{s.Uint64(), 1 + s.IntN(4)} }

func (s *sandbox) play(p span) []observation {
	s.source.Seed(p.seed, 0)
	seen := []observation{s.observe()}
	for range p.turns {
		s.turn()
		seen = append(seen, s.observe())
	}
	return seen
}

func (s *sandbox) observe() observation {
	var answers strings.Builder
	for _, n := range s.nodesWhere(hasWidget) {
		least, most := n.object.GetWidget().GetScreenRect()
		fmt.Fprintln(&answers, n.name, least, most)
	}
	for _, hit := range s.scene.RaycastAll(s.vector(5), s.vector(1), 100, facade.IncludeTriggers()) {
		fmt.Fprintln(&answers, hit.Object.GetName(), hit.Distance)
	}
	var state bytes.Buffer
	if *from > 0 {
		_ = s.scene.Engine().WriteState(&state) // A coroutine is a reason to go without.
	}
	return observation{s.scene.Engine().Hash(), answers.String(), state.Bytes()}
}

func (s *sandbox) compare(after string, got, want []observation) {
	for i := range want {
		if got[i].hash != want[i].hash {
			difference, err := systems.Diff(bytes.NewReader(want[i].state), bytes.NewReader(got[i].state))
			s.fail("the hash differs %d turns after a %s; a run with FROM finds where: %v, %v", i, after, difference, err)
		}
		if got[i].answers != want[i].answers {
			s.fail("%d turns after a %s, widgets and a ray give\n%s\nand should give\n%s", i, after, got[i].answers, want[i].answers)
		}
		s.tally["(widgets compared between runs)"] += strings.Count(want[i].answers, "] [")
		if i > 0 {
			s.saw("turns run again after a " + after)
		}
	}
}

// pause leaves the sandbox between steps, with changes that no frame has seen, and with nothing that cannot be copied.
func (s *sandbox) pause() {
	if s.oneIn(2) {
		s.operateSome()
	}
	s.nestedBudget = 0
	if s.coroutines > 0 {
		s.mustRefuse(s.scene.Engine().Snapshot(new(systems.Snapshot)), "coroutine")
		s.saw("snapshots refused for a coroutine")
	}
	for _, n := range s.nodes {
		for _, a := range facade.GetComponents[*actor](n.object) {
			for _, co := range s.hookStateOf(a).asked {
				co.Stop()
			}
		}
	}
	s.checkAll(false)
	s.removedParts = nil // What only the test holds is not rewound.
}

func (s *sandbox) mustRefuse(err error, cause string) {
	if err == nil || !strings.Contains(err.Error(), cause) {
		s.fail("the error is %v, and should name %q", err, cause)
	}
}

// rollBack plays a span, and then either plays it again or abandons it. Only an abandoned span may change files.
func (s *sandbox) rollBack() {
	s.count("roll back")
	s.pause()
	if s.snapshot == nil || s.oneIn(4) {
		s.snapshot = new(systems.Snapshot)
	}
	same(s.round, "Snapshot's error", s.scene.Engine().Snapshot(s.snapshot), nil)
	saved := s.model.clone()
	hash := s.scene.Engine().Hash()
	version := s.files.version
	restore := func() {
		s.nestedBudget = 6 // The coroutines that it stops make operations, which it must undo too.
		same(s.round, "Restore's error", s.scene.Engine().Restore(s.snapshot), nil)
		s.model = saved.clone()
		same(s.round, "the hash after Restore", s.scene.Engine().Hash(), hash)
		s.checkAll(false)
		s.saw("restores")
	}

	s.repeatable = !s.oneIn(3)
	p := s.newSpan()
	want := s.play(p)
	restore()
	if s.repeatable {
		if s.oneIn(2) {
			s.play(s.newSpan())
			restore()
		}
		s.compare("restore", s.play(p), want)
	} else if s.files.version != version {
		s.saw("restores across a change of files")
	}
	s.repeatable = false
}

// transfer sends the state to another scene, plays a span in both, and returns the receiver.
func (s *sandbox) transfer() *sandbox {
	s.count("transfer the state")
	s.pause()
	s.mendMeshBodies()
	// These lead into this scene, or to its library.
	s.deadNodes = [len(s.deadNodes)]*node{}
	s.prefabs = [len(s.prefabs)]knownPrefab{}
	var state bytes.Buffer
	same(s.round, "WriteState's error", s.scene.Engine().WriteState(&state), nil)

	s.repeatable = true
	receiver := newSandbox(s.round, s.setup)
	receiver.repeatable = true
	if s.oneIn(2) {
		receiver.play(s.newSpan())
		receiver.refuseDamaged(state.Bytes())
		s.saw("states sent to a used scene")
	} else {
		s.saw("states sent to a new scene")
	}
	receiver.nestedBudget = 6
	receiver.state = state.Bytes()
	same(s.round, "ReadState's error", receiver.scene.Engine().ReadState(&state), nil)
	receiver.model = s.model.clone()
	receiver.model.moveTo(receiver.scene)
	receiver.checkAll(false)

	p := s.newSpan()
	want := s.play(p)
	s.compare("transfer", receiver.play(p), want)
	s.close()
	receiver.repeatable = false
	return receiver
}

func (s *sandbox) refuseDamaged(state []byte) {
	damaged := slices.Clone(state)
	if at := s.IntN(len(state)); s.oneIn(2) {
		damaged = damaged[:at]
	} else {
		damaged[at]++
	}
	hash := s.scene.Engine().Hash()
	s.mustRefuse(s.scene.Engine().ReadState(bytes.NewReader(damaged)), "state")
	same(s.round, "the hash after a damaged state", s.scene.Engine().Hash(), hash)
	s.checkAll(false)
	s.saw("damaged states refused")
}

// copyStateTooSoon makes the calls that belong between steps from a hook, a coroutine, a system or a loop.
func (s *sandbox) copyStateTooSoon(*node) {
	if s.depth == 1 || !s.scriptState {
		return
	}
	const cause = "between steps"
	engine := s.scene.Engine()
	s.mustRefuse(engine.Snapshot(new(systems.Snapshot)), cause)
	s.mustRefuse(engine.WriteState(io.Discard), cause)
	if s.snapshot != nil {
		s.mustRefuse(engine.Restore(s.snapshot), cause)
	}
	if s.state != nil {
		s.mustRefuse(engine.ReadState(bytes.NewReader(s.state)), cause)
	}
	s.saw("copies of the state refused in a hook")
}

// clone returns a model that shares nothing which changes. It needs a sandbox that is paused.
func (m *model) clone() model {
	c := *m
	c.nodes = nil
	c.byEntity = map[ecs.Entity]*node{}
	for _, n := range m.nodes {
		c.nodes = append(c.nodes, new(*n))
		c.byEntity[n.object.Entity()] = c.nodes[len(c.nodes)-1]
	}
	for _, n := range c.nodes {
		n.joints = slices.Clone(n.joints)
		n.children = slices.Clone(n.children)
		for i, child := range n.children {
			n.children[i] = c.byEntity[child.object.Entity()]
			n.children[i].parent = n
		}
	}
	c.hookStates = map[*actor]*hookState{}
	for a, l := range m.hookStates {
		copied := *l
		copied.open = maps.Clone(l.open)
		copied.asked = nil
		copied.begun = nil
		c.hookStates[a] = &copied
	}
	return c
}

// moveTo swaps each object, component and script for its counterpart in a scene that has read the state.
func (m *model) moveTo(scene *facade.Scene) {
	hookStates := map[*actor]*hookState{}
	for _, n := range m.nodes {
		sent := facade.GetComponents[*actor](n.object)
		n.object = scene.ObjectOf(n.object.Entity())
		n.transform = n.object.GetTransform()
		n.payload = facade.Data[payload](n.object)
		for kind := range n.parts {
			if n.parts[kind].proxy != nil {
				n.parts[kind].proxy = n.object.GetFixedComponent(partKinds[kind].componentType)
			}
		}
		for i, proxy := range facade.GetComponents[*facade.Joint](n.object) {
			n.joints[i].proxy = proxy
		}
		for i, a := range facade.GetComponents[*actor](n.object) {
			l := m.hookStates[sent[i]]
			open := map[touch]int{}
			for with, count := range l.open {
				open[touch{scene.ObjectOf(with.other.Entity()), with.trigger}] = count
			}
			l.open = open
			hookStates[a] = l
		}
	}
	m.hookStates = hookStates
}
