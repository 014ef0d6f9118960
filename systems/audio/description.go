package audio

import (
	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
)

// Describe implements component.Described.
func (Source) Describe() component.Description {
	return component.Description{
		Name:    "AudioSource",
		Plugin:  "audio",
		Default: NewSource(nil),
		Stored:  component.StoredAs(storeSource, restoreSource),
		Hints: []component.Hint{
			{Field: "Volume", Max: 2},
			{Field: "Pitch", Min: 0.25, Max: 4},
			{Field: "Range", Unit: "m"},
			{Field: "Time", Unit: "s"},
			{Field: "Started", Transient: true},
		},
	}
}

type storedSource struct {
	Sound                  *asset.Sound
	Volume, Pitch, Range   float32
	Loop, Spatial, Playing bool
	Time                   float64
	UseLoopPoints          bool
	// Started says that the frame in which it was played is over, so that its time counts.
	Started bool
}

func storeSource(_ component.Context, s *Source) storedSource {
	return storedSource{
		Sound:         s.Sound,
		Volume:        s.Volume,
		Pitch:         s.Pitch,
		Range:         s.Range,
		Loop:          s.Loop,
		Spatial:       s.Spatial,
		Playing:       s.Playing(),
		Time:          s.Time(),
		UseLoopPoints: s.UseLoopPoints,
		Started:       s.state == playing,
	}
}

func restoreSource(_ component.Context, stored *storedSource) (Source, error) {
	s := Source{
		Sound:         stored.Sound,
		Volume:        stored.Volume,
		Pitch:         stored.Pitch,
		Range:         stored.Range,
		Loop:          stored.Loop,
		Spatial:       stored.Spatial,
		UseLoopPoints: stored.UseLoopPoints,
	}
	if stored.Playing {
		s.PlayFrom(stored.Time)
	}
	if stored.Started && s.state == starting {
		s.state = playing
	}
	return s, nil
}

// Describe implements component.Described.
func (Listener) Describe() component.Description {
	return component.Description{
		Name:    "Listener",
		Plugin:  "audio",
		Default: Listener{},
	}
}
