package display

import (
	"image"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// Settings is all that a Display holds, as a window exchanges it in Sync.
type Settings struct {
	Fullscreen          bool
	Mode                Mode
	Width, Height       int
	NoVSync             bool
	Quality             render.Quality
	Icon, CursorPicture *asset.Texture
	Hotspot             image.Point
}

// change is a set of settings.
type change uint8

const (
	fullscreenChange change = 1 << iota
	modeChange
	sizeChange
	vsyncChange
	qualityChange
	iconChange
	cursorChange
)

// Sync is for a window, or a test that stands in for one. It takes the window's settings and the modes of its screen,
// which it keeps, and returns those settings with the game's changes since the last call. The getters then return the same.
// The error tells of a mode that was set before this screen was known, and is left out because it is not on offer.
func (d *Display) Sync(window Settings, modes []Mode) (next Settings, err error) {
	next = window
	asked := d.settings
	if d.changed&fullscreenChange != 0 {
		next.Fullscreen = asked.Fullscreen
	}
	if d.changed&modeChange != 0 {
		err = asked.Mode.Check(modes)
		if err == nil {
			next.Mode = asked.Mode
		}
	}
	if d.changed&sizeChange != 0 {
		next.Width = asked.Width
		next.Height = asked.Height
	}
	if d.changed&vsyncChange != 0 {
		next.NoVSync = asked.NoVSync
	}
	if d.changed&qualityChange != 0 {
		next.Quality = asked.Quality
	}
	if d.changed&iconChange != 0 {
		next.Icon = asked.Icon
	}
	if d.changed&cursorChange != 0 {
		next.CursorPicture = asked.CursorPicture
		next.Hotspot = asked.Hotspot
	}
	*d = Display{settings: next, modes: modes}
	return next, err
}
