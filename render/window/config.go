package window

import (
	"errors"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/display"
)

// The two ways in which a machine can be unfit to draw. Errors that wrap them say what to do.
var (
	ErrNoDisplay = errors.New("no display")
	ErrNoOpenGL  = errors.New("no OpenGL 4.1")
)

// Game is what a window runs. A *facade.Scene is one, and so is a *systems.Engine.
type Game interface {
	Step(dt time.Duration)
	World() *ecs.World
}

// Config describes a window. Its zero value is the default.
type Config struct {
	// Title is "Facet" if empty.
	Title string
	// Width and Height are 1280 and 720 if zero. A HiDPI screen scales them up, and a window that would not fit the desktop is made smaller.
	Width, Height int
	// Fullscreen covers the screen from the start.
	Fullscreen bool
	// ScreenMode is the mode for fullscreen, or zero for the desktop's. Open fails if the screen does not offer it.
	ScreenMode display.Mode
	// NoVSync draws as fast as it can, instead of once for each refresh of the screen.
	NoVSync bool
	// Mute plays no sound, and opens no sound device.
	Mute bool
	// SoundBuffer is the length of the sound driver's buffer, from 10 to 200 ms, or zero for the system's default.
	// A longer one makes sounds later, and crackles less on a busy machine. The process's first sound fixes it.
	SoundBuffer time.Duration
	// Quality, if zero, is the default, or a lower one where there is no graphics card.
	Quality render.Quality
	// Warm has Run call the window's Warm after the game's first step, which must leave a camera.
	Warm bool
	// GamepadMappings is the text of a file in the format of SDL's gamecontrollerdb.txt, for pads that GLFW does not know.
	GamepadMappings string
}
