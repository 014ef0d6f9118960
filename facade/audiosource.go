package facade

import (
	"github.com/facet/facet/asset"
	"github.com/facet/facet/systems/audio"
)

// AudioSource plays one sound at a time, which ends with its object. While the object is inactive it is silent and waits.
type AudioSource struct{ proxy[audio.Source] }

// NewAudioSource returns a source at volume and pitch 1 that is not playing, looping or spatial. The sound may be nil.
func NewAudioSource(sound *asset.Sound) *AudioSource {
	a := &AudioSource{}
	a.held = audio.NewSource(nil)
	a.SetSound(sound)
	return a
}

// GetAudioSource returns the object's AudioSource, or nil.
func (o *GameObject) GetAudioSource() *AudioSource { return proxyOf[audio.Source, AudioSource](o) }

// GetType returns TypeAudioSource.
func (*AudioSource) GetType() ComponentType { return TypeAudioSource }

func (a *AudioSource) attach(o *GameObject) { a.attachAs(a, o) }

// Play starts the sound from its beginning, also if it is playing. Before the source is attached, it starts when it is.
func (a *AudioSource) Play() { a.write("AudioSource.Play").Play() }

// PlayFrom is Play from some seconds into the sound. With GetTime and Stop it makes a pause.
func (a *AudioSource) PlayFrom(seconds float32) {
	if !(seconds >= 0 && finite(seconds)) {
		a.refuse("AudioSource.PlayFrom", "give a finite time of 0 or more", seconds)
	}
	a.write("AudioSource.PlayFrom").PlayFrom(float64(seconds))
}

// Stop ends the sound.
func (a *AudioSource) Stop() { a.write("AudioSource.Stop").Stop() }

// IsPlaying reports whether the sound is under way. It goes by the game's unscaled time, never by the device.
func (a *AudioSource) IsPlaying() bool { return new(a.read("AudioSource.IsPlaying")).Playing() }

// GetTime returns how many seconds into the sound it is, or 0 if it is not playing.
func (a *AudioSource) GetTime() float32 { return float32(new(a.read("AudioSource.GetTime")).Time()) }

// GetSound returns the sound, or nil.
func (a *AudioSource) GetSound() *asset.Sound { return a.read("AudioSource.GetSound").Sound }

// SetSound sets the sound, and stops the source if that is another one.
func (a *AudioSource) SetSound(sound *asset.Sound) {
	change(&a.proxy, "AudioSource.SetSound", func(row *audio.Source) {
		if row.Sound != sound {
			row.Stop()
		}
		row.Sound = sound
	})
}

// GetVolume returns what the samples are multiplied by.
func (a *AudioSource) GetVolume() float32 { return a.read("AudioSource.GetVolume").Volume }

// SetVolume sets what the samples are multiplied by, from 0 to 16.
func (a *AudioSource) SetVolume(volume float32) {
	change(&a.proxy, "AudioSource.SetVolume", func(row *audio.Source) { row.Volume = volume })
}

// GetPitch returns how fast the sound plays.
func (a *AudioSource) GetPitch() float32 { return a.read("AudioSource.GetPitch").Pitch }

// SetPitch sets how fast the sound plays, from 1/16 to 16. At 2 it is an octave higher and half as long.
func (a *AudioSource) SetPitch(pitch float32) {
	change(&a.proxy, "AudioSource.SetPitch", func(row *audio.Source) { row.Pitch = pitch })
}

// GetLoop reports whether the sound starts again at its end.
func (a *AudioSource) GetLoop() bool { return a.read("AudioSource.GetLoop").Loop }

// SetLoop sets whether the sound starts again at its end.
func (a *AudioSource) SetLoop(loop bool) { a.write("AudioSource.SetLoop").Loop = loop }

// IsSpatial reports whether the sound comes from the object's place.
func (a *AudioSource) IsSpatial() bool { return a.read("AudioSource.IsSpatial").Spatial }

// SetSpatial sets whether the sound comes from the object's place: from its side, and fainter from afar.
func (a *AudioSource) SetSpatial(spatial bool) { a.write("AudioSource.SetSpatial").Spatial = spatial }

// GetRange returns where a spatial sound has faded to nothing, which is 40 metres at first.
func (a *AudioSource) GetRange() float32 { return a.read("AudioSource.GetRange").Range }

// SetRange sets where a spatial sound has faded to nothing.
func (a *AudioSource) SetRange(metres float32) {
	change(&a.proxy, "AudioSource.SetRange", func(row *audio.Source) { row.Range = metres })
}

type storedAudioSource struct {
	Sound                  *asset.Sound
	Volume, Pitch, Range   float32
	Loop, Spatial, Playing bool
	Time                   float64
}

var audioSourceKind = storedAs("AudioSource", storedAudioSource{Volume: 1, Pitch: 1, Range: 40},
	func(_ storage, s *audio.Source) (storedAudioSource, error) {
		return storedAudioSource{s.Sound, s.Volume, s.Pitch, s.Range, s.Loop, s.Spatial, s.Playing(), s.Time()}, s.Check()
	},
	func(_ storage, stored *storedAudioSource) (audio.Source, error) {
		s := audio.Source{Sound: stored.Sound, Volume: stored.Volume, Pitch: stored.Pitch, Range: stored.Range, Loop: stored.Loop, Spatial: stored.Spatial}
		if stored.Playing {
			s.PlayFrom(stored.Time)
		}
		return s, s.Check()
	})
