package animation

import (
	"errors"
	"fmt"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/values/wire"
)

// A source and an event track are sent as what they were compiled from, and compiled again.
func init() {
	wire.Add(wire.Standard, storeSource, restoreSource)
	wire.Add(wire.Standard, storeEventTrack, restoreEventTrack)
}

// storedSource has either a Frozen pose, or the fields of a Motion.
type storedSource struct {
	Model  *asset.Model
	Frozen *FrozenRecord

	Clip       string
	Blend      []BlendClip
	RootMotion string
	Mask       []string
	Additive   bool
}

func storeSource(s *source) (storedSource, error) {
	if s.frozen != nil {
		return storedSource{Model: s.model, Frozen: &FrozenRecord{Pose: *s.frozen, Mask: s.mask}}, nil
	}
	return storedSource{
		Model:      s.model,
		Clip:       (&playback{clip: s.clip}).clipName(s.model),
		Blend:      s.given.Blend,
		RootMotion: s.given.RootMotion,
		Mask:       s.given.Mask,
		Additive:   s.given.Additive,
	}, nil
}

func restoreSource(stored storedSource) (*source, error) {
	if stored.Model == nil {
		return nil, errors.New("a motion has no model")
	}
	if stored.Frozen != nil {
		return stored.Frozen.exactSource(stored.Model)
	}
	// Looping and the layer are no part of a source. They are set to what allows the other fields.
	motion := Motion{
		Clip:       stored.Clip,
		Loop:       true,
		Blend:      stored.Blend,
		RootMotion: stored.RootMotion,
		Mask:       stored.Mask,
		Additive:   stored.Additive,
	}
	if motion.RootMotion == "" {
		motion.Layer = 1
	}
	compiled, err := motion.compile(stored.Model)
	switch {
	case err != nil:
		return nil, fmt.Errorf("a motion: %w", err)
	case compiled.playback.source == nil:
		return nil, errors.New("a motion has no blend, mask, root motion or frozen pose, and is not additive")
	}
	return compiled.playback.source, nil
}

// storedEventTrack has the events as the Motion had them, and the Duration of its clip.
type storedEventTrack struct {
	Events   []ClipEvent
	Duration float32
	Backward bool
}

func storeEventTrack(t *eventTrack) (storedEventTrack, error) {
	return storedEventTrack{Events: t.given, Duration: t.duration, Backward: t.backward}, nil
}

func restoreEventTrack(stored storedEventTrack) (*eventTrack, error) {
	if len(stored.Events) == 0 || !isSeconds(stored.Duration) {
		return nil, fmt.Errorf("a motion has a track of %d events in %v s", len(stored.Events), stored.Duration)
	}
	motion := Motion{Events: stored.Events}
	if stored.Backward {
		motion.Speed = -1
	}
	return motion.compileEvents(stored.Duration)
}
