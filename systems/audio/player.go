package audio

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
)

const (
	// maxWaiting is how many one-shots wait for a mixer. Beyond that the newest replaces the oldest.
	maxWaiting = 256
	// maxWait is the seconds after which a one-shot is too late to play. It is more than any one frame counts for.
	maxWait = 0.5
)

// Player moves one world's sources on, and holds its one-shots until a Mixer takes them.
type Player struct {
	world       *ecs.World
	sources     ecs.Column[Source]
	readSources ecs.Column[Source] // for reading without marking the table as changed

	activeSources   *ecs.Query
	activeListeners *ecs.Query
	allListeners    *ecs.Query

	volume float32

	// A Restore rewinds the last frame's number, and the seconds that Step has counted. Now is the most that those have been.
	frame     uint64
	time, now float64

	// From the first snapshot on, these have the recent one-shots and the recent starts of sources.
	keepsHistory    bool
	played, started history

	// oneShots is a ring buffer, made on first use. Queued and taken count all that have gone in and come out.
	oneShots *[maxWaiting]oneShot
	queued   uint64
	taken    uint64
}

// oneShot is a call of Play or PlayAt that waits for a mixer.
type oneShot struct {
	cue
	queuedAt float64
	serial   uint64 // that of its record, or 0
}

// Of returns the world's player, making it on first use.
func Of(w *ecs.World) *Player {
	if p := ecs.Resource[Player](w); p != nil {
		return p
	}
	p := ecs.SetResource(w, Player{world: w, sources: ecs.Write[Source](w), readSources: ecs.Read[Source](w), volume: 1})
	p.activeSources = w.Query(p.sources)
	p.activeListeners = w.Query(ecs.With[Listener](w))
	p.allListeners = w.Query(ecs.With[Listener](w), ecs.IncludeInactive())
	p.followSnapshots()
	return p
}

// OutsideSnapshots says that one-shots and the overall volume are not game state.
func (*Player) OutsideSnapshots() {}

// Step moves the sources on by dt seconds, at the end of the numbered frame. An Engine calls it, with unscaled time.
func (p *Player) Step(frame uint64, dt float32) {
	p.frame = frame
	p.time += float64(dt)
	p.now = max(p.now, p.time)
	p.dropLateOneShots()
	p.played.dropBefore(p.now - maxRollback)
	p.started.dropBefore(p.now - maxRollback)
	for table := range p.activeSources.Tables() {
		sources := p.sources.In(table)
		for i := range sources {
			if sources[i].state == starting && p.keepsHistory {
				p.noteStart(table.Entities()[i], &sources[i])
			}
			sources[i].advance(frame, dt)
		}
	}
}

func (p *Player) noteStart(e ecs.Entity, s *Source) {
	c := cue{sound: s.Sound, frame: p.frame, entity: e, startTime: s.startTime}
	if !p.started.useCredit(c) {
		p.started.add(c, p.now)
	}
}

// InUse reports whether the world has an active source, or has ever had a one-shot.
func (p *Player) InUse() bool { return p.queued > 0 || p.activeSources.Count() > 0 }

// Play plays a sound once, from no place. A nil sound does nothing. A system that calls it must run alone.
func (p *Player) Play(sound *asset.Sound, volume float32) {
	p.play("Play", cue{sound: sound, volume: volume})
}

// PlayAt is Play from a point in the world, with the DefaultRange.
func (p *Player) PlayAt(sound *asset.Sound, position mgl32.Vec3, volume float32) {
	if !spatial.FiniteVector(position) {
		panic(fmt.Sprintf("audio: PlayAt: the position is %v; look for a division by zero, or Normalize of a zero vector", position))
	}
	p.play("PlayAt", cue{sound: sound, volume: volume, spatial: true, position: position})
}

func (p *Player) play(call string, c cue) {
	err := checkVolume(c.volume)
	if err == nil {
		err = checkSound(c.sound)
	}
	if err != nil {
		panic(fmt.Sprintf("audio: %s: %v", call, err))
	}
	c.frame = p.frame + 1
	switch {
	case c.sound == nil:
	case !p.keepsHistory:
		p.queue(oneShot{cue: c})
	case !p.played.useCredit(c):
		c = p.played.unheard(c)
		p.queue(oneShot{cue: c, serial: p.played.add(c, p.now)})
	}
}

func (p *Player) queue(s oneShot) {
	if p.oneShots == nil {
		p.oneShots = new([maxWaiting]oneShot)
	}
	if p.queued-p.taken == maxWaiting {
		p.dropOneShot()
	}
	s.queuedAt = p.now
	p.oneShots[p.queued%maxWaiting] = s
	p.queued++
}

// dropLateOneShots drops those that are too late to play. With no mixer they would keep their sounds alive for good.
func (p *Player) dropLateOneShots() {
	for p.taken < p.queued && p.now-p.oneShots[p.taken%maxWaiting].queuedAt > maxWait {
		p.dropOneShot()
	}
}

// dropOneShot drops the oldest. As nobody has heard it, a frame that is run again may play it.
func (p *Player) dropOneShot() {
	s, _ := p.takeOneShot()
	p.played.forget(s.serial)
}

// takeOneShot returns the oldest one-shot, if there is any.
func (p *Player) takeOneShot() (oneShot, bool) {
	if p.taken == p.queued {
		return oneShot{}, false
	}
	slot := &p.oneShots[p.taken%maxWaiting]
	s := *slot
	*slot = oneShot{}
	p.taken++
	return s, true
}

// Volume returns what all of the world's sound is multiplied by.
func (p *Player) Volume() float32 { return p.volume }

// SetVolume sets what all of the world's sound is multiplied by.
func (p *Player) SetVolume(volume float32) {
	if err := checkVolume(volume); err != nil {
		panic(fmt.Sprintf("audio: SetVolume: %v", err))
	}
	p.volume = volume
}

// Listener returns the active entity with that tag, or the zero Entity.
func (p *Player) Listener() (first ecs.Entity) {
	for table := range p.activeListeners.Tables() {
		for _, e := range table.Entities() {
			if first == 0 || e < first {
				first = e
			}
		}
	}
	return first
}

// SetListener moves the tag to an entity. The zero Entity only takes it away.
func (p *Player) SetListener(e ecs.Entity) {
	ecs.RemoveAll[Listener](p.allListeners)
	ecs.Set(p.world, e, Listener{})
}
