package audio

import (
	"cmp"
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
	world                        *ecs.World
	sources, peek                ecs.Column[Source]
	active, listeners, appointed *ecs.Query

	volume        float32
	now           float64
	shots         *[maxWaiting]shot
	queued, taken uint64
}

type shot struct {
	sound    *asset.Sound
	volume   float32
	spatial  bool
	position mgl32.Vec3
	queuedAt float64
}

// Of returns the world's player, making it on first use.
func Of(w *ecs.World) *Player {
	if p := ecs.Resource[Player](w); p != nil {
		return p
	}
	p := ecs.SetResource(w, Player{world: w, sources: ecs.Write[Source](w), peek: ecs.Read[Source](w), volume: 1})
	p.active, p.listeners, p.appointed = w.Query(p.sources), w.Query(ecs.With[Listener](w)), w.Query(ecs.With[Listener](w), ecs.IncludeInactive())
	return p
}

// OutsideSnapshots says that one-shots and the overall volume are not game state.
func (*Player) OutsideSnapshots() {}

// Step moves the sources on by dt seconds, at the end of the numbered frame. An Engine calls it, with unscaled time.
func (p *Player) Step(frame uint64, dt float32) {
	p.now += float64(dt)
	for table := range p.active.Tables() {
		for i, sources := 0, p.sources.In(table); i < len(sources); i++ {
			sources[i].advance(frame, dt)
		}
	}
}

// InUse reports whether the world has an active source, or has ever had a one-shot.
func (p *Player) InUse() bool { return p.queued > 0 || p.active.Count() > 0 }

// Play plays a sound once, from no place. A nil sound does nothing. A system that calls it must run alone.
func (p *Player) Play(sound *asset.Sound, volume float32) {
	p.queue("Play", shot{sound: sound, volume: volume})
}

// PlayAt is Play from a point in the world, with the DefaultRange.
func (p *Player) PlayAt(sound *asset.Sound, position mgl32.Vec3, volume float32) {
	if !spatial.FiniteVector(position) {
		panic(fmt.Sprintf("audio: PlayAt: the position is %v; look for a division by zero, or Normalize of a zero vector", position))
	}
	p.queue("PlayAt", shot{sound: sound, volume: volume, spatial: true, position: position})
}

func (p *Player) queue(call string, s shot) {
	if err := cmp.Or(checkVolume(s.volume), checkSound(s.sound)); err != nil {
		panic(fmt.Sprintf("audio: %s: %v", call, err))
	}
	if s.sound == nil {
		return
	}
	if p.shots == nil {
		p.shots = new([maxWaiting]shot)
	}
	s.queuedAt = p.now
	p.shots[p.queued%maxWaiting] = s
	p.queued++
	if p.queued-p.taken > maxWaiting {
		p.taken++
	}
}

func (p *Player) takeShot() (shot, bool) {
	for p.taken < p.queued {
		place := &p.shots[p.taken%maxWaiting]
		s := *place
		*place = shot{}
		p.taken = p.taken + 1
		if p.now-s.queuedAt <= maxWait {
			return s, true
		}
	}
	return shot{}, false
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
	for table := range p.listeners.Tables() {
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
	ecs.RemoveAll[Listener](p.appointed)
	ecs.Set(p.world, e, Listener{})
}
