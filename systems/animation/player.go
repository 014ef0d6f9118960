package animation

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/systems/physics"
)

// Event is a ClipEvent that has fired. Read them with an ecs.Receiver.
type Event struct {
	Entity ecs.Entity
	Name   string
}

const (
	// maxBoundaries is how many clip events and ends one animator can pass in a frame. The rest of its frame is dropped.
	maxBoundaries = 4096
	// maxChanges is how often callbacks can change one machine's state in a row.
	maxChanges = 100
)

// Player moves one world's animators, machines and followers on.
type Player struct {
	world     *ecs.World
	animators ecs.Column[Animator]
	machines  ecs.Column[Machine]
	// These two are for reading without marking anything as changed.
	readAnimators ecs.Column[Animator]
	readMachines  ecs.Column[Machine]

	animatorQuery *ecs.Query
	machineQuery  *ecs.Query
	events        ecs.Sender[Event]
	observers     []func(Event)
	bones         *Bones

	pending    []ecs.Entity  // collected in a Tables loop, to be handled after it
	travelling []ecs.Entity  // likewise, those that root motion has to move
	edited     []ecs.Entity  // likewise, those whose children move their bones
	hits       []physics.Hit // memory for root motion's walks
	settling   []ecs.Entity  // those whose callbacks are running, innermost last
}

// Of returns the world's player, making it on first use.
func Of(w *ecs.World) *Player {
	if p := ecs.Resource[Player](w); p != nil {
		return p
	}
	p := ecs.SetResource(w, Player{
		world:         w,
		animators:     ecs.Write[Animator](w),
		machines:      ecs.Write[Machine](w),
		readAnimators: ecs.Read[Animator](w),
		readMachines:  ecs.Read[Machine](w),
		events:        ecs.NewSender[Event](w),
	})
	p.animatorQuery = w.Query(p.animators)
	p.machineQuery = w.Query(p.readMachines)
	p.bones = newBones(w)
	rows.Open(w).AddPart(rows.Part{Check: checkState})
	return p
}

// OutsideSnapshots says that a Player holds no state. That is all in the components.
func (*Player) OutsideSnapshots() {}

// OnEvent calls observe at the moment that each event fires, when the animator stands at the event's time. It may do anything.
func (p *Player) OnEvent(observe func(Event)) { p.observers = append(p.observers, observe) }

// Step moves everything on by dt seconds. An Engine calls it once a frame, after the Update phase.
func (p *Player) Step(dt float32) {
	if p.world.Deferring() {
		panic("animation: Step was called inside a Tables loop; call it after the loop")
	}
	p.settleMachines()
	p.updateStates()
	p.advance(dt)
	p.bones.follow(p.edited)
}

// Bones returns what keeps the world's followers and their bones together.
func (p *Player) Bones() *Bones { return p.bones }

// updateStates calls the OnUpdate of each machine's state.
func (p *Player) updateStates() {
	p.pending = p.pending[:0]
	ecs.Each(p.machineQuery, p.readMachines, func(e ecs.Entity, m *Machine) {
		if m.states != nil && m.states.updates {
			p.pending = append(p.pending, e)
		}
	})
	for _, e := range p.pending {
		p.Settle(e) // An earlier callback may have changed its state.
		m := p.readMachines.Of(e)
		if m == nil || m.entered == 0 || ecs.Has[ecs.Inactive](p.world, e) {
			continue
		}
		if update := m.states.of(m.entered).OnUpdate; update != nil {
			update(p.world, e)
			p.Settle(e)
		}
	}
}

func (p *Player) settleMachines() {
	p.pending = p.pending[:0]
	for table := range p.machineQuery.Tables() {
		machines := p.readMachines.In(table)
		for i := range machines {
			if machines[i].unsettled() {
				p.pending = append(p.pending, table.Entities()[i])
			}
		}
	}
	for _, e := range p.pending {
		p.Settle(e)
	}
}

// advance moves every animator on. Those that reach a clip event or an end in this frame wait until the loop is over,
// since their callbacks may change the world.
func (p *Player) advance(dt float32) {
	p.pending = p.pending[:0]
	p.travelling = p.travelling[:0]
	p.edited = p.edited[:0]
	ecs.Each(p.animatorQuery, p.readAnimators, func(e ecs.Entity, a *Animator) {
		if a.edits != 0 || a.recovery.holds() {
			p.edited = append(p.edited, e)
		}
		// Taking an animator for writing has it posed and drawn again, so one that stands still is only read.
		if !(dt > 0 && a.moves()) {
			return
		}
		a = p.animators.Of(e)
		if !a.tryAdvance(dt) {
			p.pending = append(p.pending, e)
		} else if a.travel != (mgl32.Vec3{}) {
			p.travelling = append(p.travelling, e)
		}
	})
	for _, e := range p.travelling {
		p.applyTravel(e, dt)
	}
	for _, e := range p.pending {
		p.advanceThroughBoundaries(e, dt)
	}
}

// advanceThroughBoundaries moves one animator on, and stops at each clip event and end to run the callbacks.
func (p *Player) advanceThroughBoundaries(e ecs.Entity, seconds float32) {
	for range maxBoundaries {
		// A callback may have moved, removed or deactivated the animator, so it is looked up each time.
		a := p.animators.Of(e)
		if a == nil || ecs.Has[ecs.Inactive](p.world, e) {
			return
		}
		if a.tryAdvance(seconds) {
			p.applyTravel(e, seconds)
			return
		}

		taken, layer, event := a.advanceToBoundary()
		own := !a.layers[layer].manual
		p.applyTravel(e, taken)
		seconds = max(seconds-taken, 0)
		if event != nil {
			p.fire(Event{Entity: e, Name: event.Name})
		} else if m := p.machines.Of(e); m != nil {
			m.clipEnded(layer, own)
		}
		p.Settle(e)
	}
}

func (p *Player) fire(event Event) {
	p.events.Send(event)
	for _, observe := range p.observers {
		observe(event)
	}
}

// Settle starts the clip of the state that e's Machine has changed to, and runs the callbacks, without waiting
// for the frame's step. Inside a Tables loop the callbacks wait until it ends.
func (p *Player) Settle(e ecs.Entity) {
	if m := p.readMachines.Of(e); m == nil || !m.unsettled() {
		return
	}
	p.Start(e)
	if p.world.Deferring() {
		p.world.AfterLoop(func() { p.Settle(e) })
		return
	}
	if slices.Contains(p.settling, e) {
		return // This call comes from one of e's callbacks. The outer call runs the rest of them.
	}

	p.settling = append(p.settling, e)
	defer func() { p.settling = p.settling[:len(p.settling)-1] }()
	for range 2 * maxChanges { // Each change has an OnExit and an OnEnter.
		if !p.runNextCallback(e) {
			return
		}
	}
	p.machines.Of(e).callbacksPending = false
	panic(fmt.Sprintf("animation: the callbacks of %v have changed its state %d times in a row; "+
		"two states must not each request the other on entering", e, maxChanges))
}

// Start is the first half of Settle: it starts the clip, and leaves the callbacks for later.
func (p *Player) Start(e ecs.Entity) {
	m := p.readMachines.Of(e)
	if m != nil && m.resumePending {
		p.machines.Of(e).resume(p.animators.Of(e))
	}
	if m == nil || !m.motionPending {
		return
	}

	states := m.states
	a := p.animators.Of(e)
	motion := states.motions[states.index(m.state)]
	leftLayer := m.layer
	m = p.machines.Of(e)
	m.motionPending = false
	m.layer = motion.layer
	if a == nil || a.model != states.model {
		fresh := NewAnimator(states.model)
		motion.fade = 0
		fresh.play(&motion)
		ecs.Set(p.world, e, fresh)
		return
	}
	if !a.hasPlayed() {
		motion.fade = 0 // There is nothing to fade from.
	}
	if leftLayer > 0 && leftLayer != motion.layer {
		if left := &a.layers[leftLayer]; !left.manual && !left.current.isEmpty() {
			a.stopLayer(leftLayer)
		}
		if motion.layer == 0 && a.layers[0].loops(&motion) {
			return // The run goes on that was beneath the attack.
		}
	}
	a.play(&motion)
}

// runNextCallback runs the old state's OnExit if that is due, or else the new state's OnEnter. It reports whether either was due.
func (p *Player) runNextCallback(e ecs.Entity) bool {
	p.Start(e)
	m := p.machines.Of(e)
	if m == nil || !m.callbacksPending {
		return false
	}
	var callback func(*ecs.World, ecs.Entity)
	if m.entered != 0 {
		callback = m.states.of(m.entered).OnExit
		m.entered = 0
	} else {
		callback = m.states.of(m.state).OnEnter
		m.entered = m.state
		m.callbacksPending = false
	}
	if callback != nil {
		callback(p.world, e)
	}
	return true
}
