package animation

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/naming"
)

// AnimatorRecord is all that an Animator holds, as plain data for a file. Clips go by name, so it outlasts a new export of the model.
type AnimatorRecord struct {
	Model *asset.Model
	Speed float32
	// Time is how much of the clip Playing has been through, and Fired how many of its events have had their turn in this lap.
	Playing Motion
	Time    float32
	Fired   int
	// ByHand says that Animator.Play started it, not a Machine, and Lapped that such a loop has been round.
	Ended, ByHand, Lapped bool
	// Weight is how much of the pose Playing has taken over from Fading, if there are any.
	Weight float32
	Fading []FadingRecord
	// Blend is the point at which blend spaces are sampled.
	Blend mgl32.Vec2
	// Layers has those above 0, in order.
	Layers []LayerRecord
	// Recovery is a ragdoll's pose, with the Share that it still has. Its Time is the whole fade, or 0 until the ragdoll stops.
	Recovery *FadingRecord
}

// LayerRecord is one layer. Its fields are as in an AnimatorRecord.
type LayerRecord struct {
	Playing               Motion
	Time                  float32
	Fired                 int
	Ended, ByHand, Lapped bool
	Weight                float32
	Fading                []FadingRecord
	Blend                 mgl32.Vec2
	// Additive says that what is fading out is additive, where nothing is Playing to say so.
	Additive bool
	// LayerWeight is 1 if it is nil.
	LayerWeight *float32
}

// FadingRecord is a motion that is fading out, with its share among those that are.
type FadingRecord struct {
	Clip               string
	Loop               bool
	Speed, Time, Share float32
	// Motion has its Blend, RootMotion, Mask and Additive, if any is set.
	Motion *Motion
	// Frozen stands in for a clip.
	Frozen *FrozenRecord
}

// Record returns the animator's state.
func (a *Animator) Record() AnimatorRecord {
	base := a.layers[0].record(a.model)
	r := AnimatorRecord{
		Model:   a.model,
		Speed:   a.Speed,
		Playing: base.Playing,
		Time:    base.Time,
		Fired:   base.Fired,
		Ended:   base.Ended,
		ByHand:  base.ByHand,
		Lapped:  base.Lapped,
		Weight:  base.Weight,
		Fading:  base.Fading,
		Blend:   base.Blend,
	}
	for i := 1; i <= int(a.topLayer); i++ {
		r.Layers = append(r.Layers, a.layers[i].record(a.model))
	}
	if from := a.recovery.from; from != nil {
		r.Recovery = &FadingRecord{Frozen: from.frozenRecord(), Share: a.recovery.weight, Time: a.recovery.fade}
	}
	return r
}

func (c *channel) record(model *asset.Model) LayerRecord {
	r := LayerRecord{
		Time:     c.current.progress,
		Fired:    int(c.nextEvent),
		Ended:    c.ended,
		ByHand:   c.manual,
		Lapped:   c.looped,
		Blend:    c.point,
		Additive: c.additive && c.current.isEmpty(),
	}
	if c.current.source != nil {
		r.Playing = c.current.source.given.clone()
	}
	r.Playing.Clip = c.current.clipName(model)
	r.Playing.Loop = c.current.loop
	r.Playing.Speed = c.current.speed
	r.Playing.Fade = c.fade
	if c.track != nil {
		r.Playing.Events = slices.Clone(c.track.given)
	}
	if c.influence != 1 {
		r.LayerWeight = new(c.influence)
	}
	if c.fadingCount > 0 {
		r.Weight = c.weight
	}
	for i := range c.fading[:c.fadingCount] {
		r.Fading = append(r.Fading, c.fading[i].record(model))
	}
	return r
}

func (p *playback) record(model *asset.Model) FadingRecord {
	r := FadingRecord{Clip: p.clipName(model), Loop: p.loop, Speed: p.speed, Time: p.progress, Share: p.share}
	switch {
	case p.source == nil:
	case p.source.frozen != nil:
		r.Frozen = p.source.frozenRecord()
	default:
		r.Motion = new(p.source.given.clone())
	}
	return r
}

// clipName returns a name by which Model.FindClip finds the playback's clip.
func (p *playback) clipName(model *asset.Model) string {
	if p.clip == 0 {
		return ""
	}
	index := int(p.clip - 1)
	return naming.NameOrIndex(model.Clips[index].Name, index, model.FindClip)
}

// Animator returns an animator in the recorded state.
func (r *AnimatorRecord) Animator() (Animator, error) {
	a := NewAnimator(r.Model)
	a.Speed = r.Speed
	if err := a.Check(); err != nil {
		return a, err
	}
	base := LayerRecord{
		Playing: r.Playing,
		Time:    r.Time,
		Fired:   r.Fired,
		Ended:   r.Ended,
		ByHand:  r.ByHand,
		Lapped:  r.Lapped,
		Weight:  r.Weight,
		Fading:  r.Fading,
		Blend:   r.Blend,
	}
	if err := base.restore(&a, 0); err != nil {
		return a, err
	}
	if err := checkLayer(len(r.Layers), 0); err != nil {
		return a, err
	}
	a.topLayer = uint8(len(r.Layers))
	for i := range r.Layers {
		if err := r.Layers[i].restore(&a, i+1); err != nil {
			return a, fmt.Errorf("layer %d: %w", i+1, err)
		}
	}
	if r.Recovery == nil {
		return a, nil
	}
	if r.Recovery.Frozen == nil || !isFraction(r.Recovery.Share) || !isSeconds(r.Recovery.Time) {
		return a, errors.New("the recovery needs a Frozen pose, a Share from 0 to 1, and a Time of 0 or more")
	}
	from, err := r.Recovery.Frozen.source(r.Model)
	a.recovery = recovery{from: from, weight: r.Recovery.Share, fade: r.Recovery.Time}
	return a, err
}

func isFraction(x float32) bool { return x >= 0 && x <= 1 }

func isSeconds(x float32) bool { return x >= 0 && x <= math.MaxFloat32 }

func (r *LayerRecord) restore(a *Animator, layer int) error {
	playing := r.Playing
	if playing.Layer != 0 && playing.Layer != layer {
		return fmt.Errorf("the motion of layer %d has the Layer %d; move it to its place among the Layers", layer, playing.Layer)
	}
	playing.Layer = layer
	motion, err := playing.compile(a.model)
	switch {
	case err != nil:
		return err
	case r.Fired < 0 || r.Fired > len(playing.Events):
		return fmt.Errorf("%d of %d events cannot have fired", r.Fired, len(playing.Events))
	case len(r.Fading) > maxFading || !isFraction(r.Weight):
		return fmt.Errorf("give at most %d fading motions, and a weight from 0 to 1", maxFading)
	}

	c := &a.layers[layer]
	c.current = motion.playback
	c.track = motion.track
	c.fade = motion.fade
	c.additive = motion.additive || r.Additive && c.current.isEmpty()
	c.nextEvent = int32(r.Fired)
	c.ended = r.Ended
	c.manual = r.ByHand
	c.looped = r.Lapped
	c.current.seek(r.Time)
	if playing.Speed == 0 && c.current.isEmpty() && c.track == nil {
		c.current.speed = 0 // Nothing has played yet.
	}

	for i := range r.Fading {
		c.fading[i], err = r.Fading[i].playback(a.model, layer)
		if err != nil {
			return err
		}
		c.fadingCount++
		c.weight = r.Weight
	}
	if r.LayerWeight != nil {
		if err := a.SetLayerWeight(layer, *r.LayerWeight); err != nil {
			return err
		}
	}
	return a.SetBlend(layer, r.Blend)
}

func (f *FadingRecord) playback(model *asset.Model, layer int) (playback, error) {
	if !isSeconds(f.Share) {
		return playback{}, errors.New("a fading motion's share is out of range")
	}
	if f.Frozen != nil {
		frozen, err := f.Frozen.source(model)
		return playback{source: frozen, share: f.Share}, err
	}
	var motion Motion
	if f.Motion != nil {
		motion = *f.Motion
	}
	motion.Clip = f.Clip
	motion.Loop = f.Loop
	motion.Speed = f.Speed
	motion.Layer = layer
	compiled, err := motion.compile(model)
	if err != nil {
		return playback{}, err
	}
	p := compiled.playback
	p.seek(f.Time)
	p.share = f.Share
	p.speed = f.Speed // It stays 0 for a fade from the rest pose, where compile has made it 1.
	return p, nil
}
