package animation

import (
	"fmt"
	"slices"

	"github.com/facet/facet/ecs"
)

// Event is a ClipEvent that has fired. Read them with an ecs.Receiver.
type Event struct {
	Entity ecs.Entity
	Name   string
}

const (
	// maxBeats is how many events and ends one animator can have in a frame. The rest of its frame is dropped.
	maxBeats = 4096
	// maxChanges is how often callbacks can change one machine's state in a row.
	maxChanges = 100
)

// Player moves one world's animators, machines and followers on.
type Player struct {
	world     *ecs.World
	animators ecs.Column[Animator]
	machines  ecs.Column[Machine]
	peek      ecs.Column[Machine]

	playing, driven *ecs.Query
	events          ecs.Sender[Event]
	observers       []func(Event)
	followers       followers

	listed, settling []ecs.Entity
}

// Of returns the world's player, making it on first use.
func Of(w *ecs.World) *Player {
	if p := ecs.Resource[Player](w); p != nil {
		return p
	}
	p := ecs.SetResource(w, Player{
		world: w, animators: ecs.Write[Animator](w), machines: ecs.Write[Machine](w), peek: ecs.Read[Machine](w), events: ecs.NewSender[Event](w),
	})
	p.playing, p.driven = w.Query(p.animators), w.Query(p.peek)
	p.followers.init(w)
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
	p.listed = p.listed[:0]
	for table := range p.driven.Tables() {
		for i, machines := 0, p.peek.In(table); i < len(machines); i++ {
			if machines[i].unsettled() {
				p.listed = append(p.listed, table.Entities()[i])
			}
		}
	}
	for _, e := range p.listed {
		p.Settle(e)
	}
	if dt > 0 {
		p.advance(dt)
	}
	p.followers.run()
}

// advance leaves animators that have a beat in this frame until the loop is over, since a beat may lead to anything.
func (p *Player) advance(dt float32) {
	p.listed = p.listed[:0]
	for table := range p.playing.Tables() {
		for i, animators := 0, p.animators.In(table); i < len(animators); i++ {
			if !animators[i].glide(dt) {
				p.listed = append(p.listed, table.Entities()[i])
			}
		}
	}
	for _, e := range p.listed {
		p.beatThrough(e, dt)
	}
}

func (p *Player) beatThrough(e ecs.Entity, seconds float32) {
	for range maxBeats {
		a := p.animators.Of(e)
		if a == nil || ecs.Has[ecs.Inactive](p.world, e) || a.glide(seconds) {
			return
		}
		taken, event := a.reachBeat()
		seconds = max(seconds-taken, 0)
		if event != nil {
			p.events.Send(Event{e, event.Name})
			for _, observe := range p.observers {
				observe(Event{e, event.Name})
			}
		} else if m := p.machines.Of(e); m != nil {
			m.clipEnded(!a.byHand)
		}
		p.Settle(e)
	}
}

// Settle starts the clip of the state that e's Machine has changed to, and runs the callbacks, without waiting
// for the frame's step. Inside a Tables loop the callbacks wait until it ends.
func (p *Player) Settle(e ecs.Entity) {
	if m := p.peek.Of(e); m == nil || !m.unsettled() {
		return
	}
	p.Start(e)
	if p.world.Deferring() {
		p.world.AfterLoop(func() { p.Settle(e) })
		return
	}
	if slices.Contains(p.settling, e) {
		return // a callback has asked, and the call that ran it will see to the rest
	}
	p.settling = append(p.settling, e)
	defer func() { p.settling = p.settling[:len(p.settling)-1] }()
	for range 2 * maxChanges {
		if !p.announce(e) {
			return
		}
	}
	p.machines.Of(e).unannounced = false
	panic(fmt.Sprintf("animation: the callbacks of %v have changed its state %d times in a row; two states must not each request the other on entering", e, maxChanges))
}

// Start is the first half of Settle: it starts the clip, and leaves the callbacks for later.
func (p *Player) Start(e ecs.Entity) {
	m := p.peek.Of(e)
	if m != nil && m.reclaiming {
		p.machines.Of(e).reclaim(p.animators.Of(e))
	}
	if m == nil || !m.unplayed {
		return
	}
	states := m.states
	a := p.animators.Of(e)
	s := states.scores[states.index(m.state)]
	p.machines.Of(e).unplayed = false
	if a == nil || a.model != states.model {
		fresh := NewAnimator(states.model)
		s.fade = 0
		fresh.play(&s)
		ecs.Set(p.world, e, fresh)
		return
	}
	if a.current == (layer{}) {
		s.fade = 0 // nothing has played, so there is nothing to fade from
	}
	a.play(&s)
}

// announce runs the next callback that is owed, and reports whether there was one.
func (p *Player) announce(e ecs.Entity) bool {
	p.Start(e)
	m := p.machines.Of(e)
	if m == nil || !m.unannounced {
		return false
	}
	callback := m.states.of(m.state).OnEnter
	if m.entered != 0 {
		callback = m.states.of(m.entered).OnExit
		m.entered = 0
	} else {
		m.entered = m.state
		m.unannounced = false
	}
	if callback != nil {
		callback(p.world, e)
	}
	return true
}
