package facade

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/systems/audio"
)

// PlaySound plays a sound once, to its end, from no place. A nil sound does nothing.
func (s *Scene) PlaySound(sound *asset.Sound, volume float32) {
	s.mustBeSerial("PlaySound")
	audio.Of(s.world).Play(newest(s, sound), volume)
}

// PlaySoundAt is PlaySound from a point in the world. It has faded to nothing 40 metres from there.
func (s *Scene) PlaySoundAt(sound *asset.Sound, position mgl32.Vec3, volume float32) {
	s.mustBeSerial("PlaySoundAt")
	audio.Of(s.world).PlayAt(newest(s, sound), position, volume)
}

// GetListener returns the object that SetListener has set, or nil if that is gone or inactive.
func (s *Scene) GetListener() *GameObject { return s.ObjectOf(audio.Of(s.world).Listener()) }

// SetListener has sounds heard from an object's place. Left and right stay those of the camera with the highest priority,
// which is also the listener if the object is nil, inactive or gone.
func (s *Scene) SetListener(object *GameObject) {
	s.mustBeSerial("SetListener")
	switch {
	case object.IsDestroyed():
		audio.Of(s.world).SetListener(0)
	case object.scene != s:
		panic(fmt.Sprintf("facade: SetListener: %q is in another scene; give one of this scene's objects", object.name))
	default:
		audio.Of(s.world).SetListener(object.entity)
	}
}

// GetVolume returns what all of the scene's sound is multiplied by.
//
//go:noinline
func (s *Scene) GetVolume() float32 { return audio.Of(s.world).Volume() }

// SetVolume sets what all of the scene's sound is multiplied by, from 0 to 16. It is the player's setting:
// ChangeScene keeps it, and scene files, snapshots and the hash leave it out.
func (s *Scene) SetVolume(volume float32) {
	s.mustBeSerial("SetVolume")
	audio.Of(s.world).SetVolume(volume)
}
