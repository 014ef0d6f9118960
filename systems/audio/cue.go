package audio

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/transform"
)

// lateStart is the seconds by which a source may be under way and still be played from where it began, attack and all.
const lateStart = 0.1

// cue is the game's order for one voice.
type cue struct {
	id            cueID
	start         float64 // seconds into the sound, if it has no voice yet
	pitch         float32
	gain          [2]float32
	loop, spatial bool
	done          bool // the device's answer: the sound has run out

	// A one-shot has no component to keep these.
	volume   float32
	position mgl32.Vec3
}

type cueID struct {
	entity ecs.Entity // zero for a one-shot
	number uint64
	sound  *asset.Sound
}

func (c *cue) power() float32 { return c.gain[0]*c.gain[0] + c.gain[1]*c.gain[1] }

// cueList picks the sounds that get a voice.
type cueList struct {
	player       *Player
	cues, before []cue
	shots        uint64
}

func (l *cueList) build(w *ecs.World, camera ecs.Entity) {
	p := Of(w)
	tree := transform.TreeOf(w)
	if p != l.player {
		l.player = p
		l.before = l.before[:0]
	}
	clear(l.cues)
	l.cues = l.cues[:0]
	ears := earsOf(p, tree, camera)
	for _, c := range l.before {
		if c.id.entity == 0 && !c.done {
			l.addShot(c, &ears)
		}
	}
	for s, ok := p.takeShot(); ok; s, ok = p.takeShot() {
		l.shots++
		l.addShot(cue{id: cueID{number: l.shots, sound: s.sound}, pitch: 1, spatial: s.spatial, volume: s.volume, position: s.position}, &ears)
	}
	for table := range p.active.Tables() {
		for i, sources := 0, p.peek.In(table); i < len(sources); i++ {
			l.addSource(table.Entities()[i], &sources[i], tree, &ears)
		}
	}
	l.keepLoudest()
}

func (l *cueList) addShot(c cue, ears *ears) {
	c.gain = ears.flat(c.volume)
	if c.spatial {
		c.gain = ears.at(c.position, DefaultRange, c.volume)
	}
	l.cues = append(l.cues, c) // even if it is silent now, as only its voice keeps its time
}

func (l *cueList) addSource(e ecs.Entity, s *Source, tree *transform.Tree, ears *ears) {
	id := cueID{e, s.began, s.Sound}
	if s.state != playing && (s.state != ended || !l.sounding(id)) || s.Sound == nil || s.Check() != nil {
		return
	}
	c := cue{id: id, pitch: s.Pitch, gain: ears.flat(s.Volume), loop: s.Loop && s.state == playing, spatial: s.Spatial}
	c.start = s.from
	if s.time < s.from || s.time > s.from+lateStart {
		c.start = s.time
	}
	if s.Spatial {
		c.gain = ears.at(tree.WorldPose(e).Position, s.Range, s.Volume)
	}
	if c.power() > 0 {
		l.cues = append(l.cues, c)
	}
}

func (l *cueList) sounding(id cueID) bool {
	at := indexOfCue(l.before, id)
	return at >= 0 && !l.before[at].done
}

// keepLoudest prefers the newer of equals, since an old sound has mostly died away.
func (l *cueList) keepLoudest() {
	if len(l.cues) <= maxVoices {
		return
	}
	slices.SortFunc(l.cues, func(a, b cue) int {
		return cmp.Or(cmp.Compare(b.power(), a.power()), cmp.Compare(b.id.entity, a.id.entity), cmp.Compare(b.id.number, a.id.number))
	})
	clear(l.cues[maxVoices:])
	l.cues = l.cues[:maxVoices]
}

func indexOfCue(cues []cue, id cueID) int {
	for i := range cues {
		if cues[i].id == id {
			return i
		}
	}
	return -1
}
