// Package settings has what a player of the sample games may set, the file that keeps it, and the screen that changes it.
//
// The command loads the settings and applies them to a game's scene. The game shows the screen, and reads what is its own:
//
//	config.Settings.Show(scene, settings.Screen{Look: true, OnClose: showMenu})
//	turn := config.Settings.Look(in.MouseDelta())
package settings

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

// The range of LookSpeed. Keys move its slider by a twentieth of that, and so can come back to 1.
const (
	slowestLook = 0.25
	fastestLook = 2.75
)

// Values is what the player can set. The names of its fields are the file's format.
type Values struct {
	Quality           Quality
	Fullscreen, VSync bool
	// Volume is that of all sound, and MusicVolume the music's share of it. Both are from 0 to 1.
	Volume, MusicVolume float32
	LookSpeed           float32
	InvertLook          bool
}

var defaults = Values{Quality: Auto, VSync: true, Volume: 1, MusicVolume: 1, LookSpeed: 1}

func (v Values) check() error {
	if !(v.Volume >= 0 && v.Volume <= 1 && v.MusicVolume >= 0 && v.MusicVolume <= 1) {
		return fmt.Errorf("the volumes are %v and %v; give 0 to 1", v.Volume, v.MusicVolume)
	}
	if !(v.LookSpeed >= slowestLook && v.LookSpeed <= fastestLook) {
		return fmt.Errorf("the LookSpeed is %v; give %v to %v", v.LookSpeed, slowestLook, fastestLook)
	}
	return v.Quality.Check()
}

// Settings is the values that are in force. One that the program writes, as for a flag, lasts for this run.
// Only what the player changes on the screen goes into the file.
type Settings struct {
	Values
	// Software says that there is no graphics card, so that Auto means Low.
	Software bool

	stored               Values   // what the file is to hold
	actions              []string // those that may be rebound
	valuesFile, keysFile file
	screen               *screen // nil unless it is shown
}

// OutsideSnapshots lets a script or a resource point to the settings, which belong to the player's machine.
func (*Settings) OutsideSnapshots() {}

// Default returns the default settings, which no file keeps. A game that is recorded or replayed must start with these.
func Default() *Settings { return &Settings{Values: defaults, stored: defaults} }

// Apply gives a scene the quality, fullscreen, vsync and volume. They outlast ChangeScene, and none is in the hash.
func (s *Settings) Apply(scene *facade.Scene) {
	s.applyQuality(scene)
	scene.Display().SetFullscreen(s.Fullscreen)
	scene.Display().SetVSync(s.VSync)
	scene.SetVolume(s.Volume)
}

func (s *Settings) applyQuality(scene *facade.Scene) {
	_ = scene.Display().SetQuality(s.Quality.Render(s.Software)) // Every level is in range.
}

// Look scales a movement of the mouse or a stick by LookSpeed, and turns its Y over if the look is inverted.
func (s *Settings) Look(movement mgl32.Vec2) mgl32.Vec2 {
	if s.InvertLook {
		movement[1] = -movement[1]
	}
	return movement.Mul(s.LookSpeed)
}

// Music returns a script that keeps its object's AudioSource at a volume times MusicVolume. Mark the object Unsaved.
func (s *Settings) Music(volume float32) facade.Component { return &music{settings: s, volume: volume} }

type music struct {
	facade.MonoBehaviour
	settings *Settings
	volume   float32
}

func (m *music) Init() { m.Update() }

func (m *music) Update() {
	source := m.GetGameObject().GetAudioSource()
	if volume := m.volume * m.settings.MusicVolume; volume != source.GetVolume() {
		source.SetVolume(volume)
	}
}
