package facade

import (
	"math"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/systems/audio"
)

// AudioSource plays one sound at a time, which ends with its object. While the object is inactive it is silent and waits.
type AudioSource struct {
	proxy
	held audio.Source
}

func init() { registerBuiltin((*AudioSource).heldValue) }

func (a *AudioSource) heldValue() *audio.Source { return &a.held }

// NewAudioSource returns a source at volume and pitch 1 that is not playing, looping or spatial. The sound may be nil.
func NewAudioSource(sound *asset.Sound) *AudioSource {
	a := &AudioSource{}
	a.held = audio.NewSource(nil)
	a.SetSound(sound)
	return a
}

// GetAudioSource returns the object's AudioSource, or nil.
func (o *GameObject) GetAudioSource() *AudioSource {
	return getBuiltin[*AudioSource](o, TypeAudioSource)
}

// GetType returns TypeAudioSource.
func (*AudioSource) GetType() ComponentType { return TypeAudioSource }

// Play starts the sound from its beginning, also if it is playing. Before the source is attached, it starts when it is.
func (a *AudioSource) Play() { write(a, "AudioSource.Play").Play() }

// PlayFrom is Play from some seconds into the sound. With GetTime and Stop it makes a pause.
func (a *AudioSource) PlayFrom(seconds float32) {
	if !(seconds >= 0 && seconds <= math.MaxFloat32) {
		a.refuse("AudioSource.PlayFrom", "give a finite time of 0 or more", seconds)
	}
	write(a, "AudioSource.PlayFrom").PlayFrom(float64(seconds))
}

// Stop ends the sound.
func (a *AudioSource) Stop() { write(a, "AudioSource.Stop").Stop() }

// IsPlaying reports whether the sound is under way. It goes by the game's unscaled time, never by the device.
func (a *AudioSource) IsPlaying() bool { return read(a, "AudioSource.IsPlaying").Playing() }

// GetTime returns how many seconds into the sound it is, or 0 if it is not playing.
func (a *AudioSource) GetTime() float32 { return float32(read(a, "AudioSource.GetTime").Time()) }

// GetSound returns the sound, or nil.
func (a *AudioSource) GetSound() *asset.Sound { return read(a, "AudioSource.GetSound").Sound }

// SetSound sets the sound, and stops the source if that is another one.
func (a *AudioSource) SetSound(sound *asset.Sound) {
	change(a, "AudioSource.SetSound", func(row *audio.Source) {
		if row.Sound != sound {
			row.Stop()
		}
		row.Sound = sound
	})
}

// GetVolume returns what the samples are multiplied by.
func (a *AudioSource) GetVolume() float32 { return read(a, "AudioSource.GetVolume").Volume }

// SetVolume sets what the samples are multiplied by, from 0 to 16.
func (a *AudioSource) SetVolume(volume float32) {
	change(a, "AudioSource.SetVolume", func(row *audio.Source) { row.Volume = volume })
}

// GetPitch returns how fast the sound plays.
func (a *AudioSource) GetPitch() float32 { return read(a, "AudioSource.GetPitch").Pitch }

// SetPitch sets how fast the sound plays, from 1/16 to 16. At 2 it is an octave higher and half as long.
func (a *AudioSource) SetPitch(pitch float32) {
	change(a, "AudioSource.SetPitch", func(row *audio.Source) { row.Pitch = pitch })
}

// GetLoop reports whether the sound starts again at its end.
func (a *AudioSource) GetLoop() bool { return read(a, "AudioSource.GetLoop").Loop }

// SetLoop sets whether the sound starts again at its end.
func (a *AudioSource) SetLoop(loop bool) { write(a, "AudioSource.SetLoop").Loop = loop }

// GetUseLoopPoints reports whether a loop repeats only the part that the sound's file marks.
func (a *AudioSource) GetUseLoopPoints() bool {
	return read(a, "AudioSource.GetUseLoopPoints").UseLoopPoints
}

// SetUseLoopPoints sets whether a loop repeats only the part that a WAV file marks. What comes before that part plays once,
// and what follows it plays when the loop is turned off. A sound with no loop points repeats whole.
func (a *AudioSource) SetUseLoopPoints(use bool) {
	write(a, "AudioSource.SetUseLoopPoints").UseLoopPoints = use
}

// IsSpatial reports whether the sound comes from the object's place.
func (a *AudioSource) IsSpatial() bool { return read(a, "AudioSource.IsSpatial").Spatial }

// SetSpatial sets whether the sound comes from the object's place: from its side, and fainter from afar.
func (a *AudioSource) SetSpatial(spatial bool) { write(a, "AudioSource.SetSpatial").Spatial = spatial }

// GetRange returns where a spatial sound has faded to nothing, which is 40 metres at first.
func (a *AudioSource) GetRange() float32 { return read(a, "AudioSource.GetRange").Range }

// SetRange sets where a spatial sound has faded to nothing.
func (a *AudioSource) SetRange(metres float32) {
	change(a, "AudioSource.SetRange", func(row *audio.Source) { row.Range = metres })
}
