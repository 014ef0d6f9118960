package display

import (
	"fmt"
	"image"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
)

// The limits, in pixels along one side.
const (
	maxWindowSide = 16384
	maxIconSide   = 1024
	maxCursorSide = 256
)

// Display is a world's display settings. A getter returns what was last set, until a window reports otherwise.
// A setter that returns an error has changed nothing.
type Display struct {
	settings Settings
	changed  change // since the last Sync
	modes    []Mode
}

// OutsideSnapshots keeps the settings out of snapshots and hashes.
func (*Display) OutsideSnapshots() {}

// Of returns the world's display settings, making them on first use.
func Of(w *ecs.World) *Display {
	if d := ecs.Resource[Display](w); d != nil {
		return d
	}
	return ecs.SetResource(w, Display{settings: Settings{Width: 1280, Height: 720}, modes: standInModes})
}

// Fullscreen reports whether the game covers the screen.
func (d *Display) Fullscreen() bool { return d.settings.Fullscreen }

// SetFullscreen covers the screen that the window is on, or goes back to the window's size and place.
func (d *Display) SetFullscreen(on bool) {
	d.settings.Fullscreen = on
	d.changed |= fullscreenChange
}

// Modes returns the modes that the screen offers, from small to large. With no window they are 1280x720 and 1920x1080, at 60 Hz.
func (d *Display) Modes() []Mode { return slices.Clone(d.modes) }

// Mode returns the mode that is used in fullscreen.
func (d *Display) Mode() Mode { return d.settings.Mode }

// SetMode chooses the mode that is used in fullscreen: one of Modes, or the zero Mode for the desktop's.
func (d *Display) SetMode(mode Mode) error {
	if err := mode.Check(d.modes); err != nil {
		return err
	}
	d.settings.Mode = mode
	d.changed |= modeChange
	return nil
}

// Size returns the size that the window has outside fullscreen, before a HiDPI screen scales it up.
// The size of the picture in pixels is the input's ScreenSize.
func (d *Display) Size() (width, height int) { return d.settings.Width, d.settings.Height }

// SetSize sets that size. A window that would not fit the desktop is made smaller, in the same shape.
func (d *Display) SetSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxWindowSide {
		return fmt.Errorf("display: a size of %dx%d is out of range; each side must be from 1 to %d", width, height, maxWindowSide)
	}
	d.settings.Width = width
	d.settings.Height = height
	d.changed |= sizeChange
	return nil
}

// VSync reports whether one frame is drawn for each refresh of the screen, as it is at first.
func (d *Display) VSync() bool { return !d.settings.NoVSync }

// SetVSync draws one frame for each refresh of the screen, or as many as it can.
func (d *Display) SetVSync(on bool) {
	d.settings.NoVSync = !on
	d.changed |= vsyncChange
}

// Quality returns how well frames are drawn.
func (d *Display) Quality() render.Quality { return d.settings.Quality }

// SetQuality sets how well a window draws frames.
func (d *Display) SetQuality(quality render.Quality) error {
	if err := quality.Check(); err != nil {
		return fmt.Errorf("display: %w", err)
	}
	d.settings.Quality = quality
	d.changed |= qualityChange
	return nil
}

// Icon returns the window's icon, or nil for the system's.
func (d *Display) Icon() *asset.Texture { return d.settings.Icon }

// SetIcon sets the window's icon, of up to 1,024 pixels a side, or with nil the system's. On macOS windows have none.
func (d *Display) SetIcon(icon *asset.Texture) error {
	if err := checkPicture("icon", icon, maxIconSide); err != nil {
		return err
	}
	d.settings.Icon = icon
	d.changed |= iconChange
	return nil
}

// CursorPicture returns the pointer's picture, or nil for the system's, and the pixel of it that points.
func (d *Display) CursorPicture() (picture *asset.Texture, hotspot image.Point) {
	return d.settings.CursorPicture, d.settings.Hotspot
}

// SetCursorPicture sets the pointer's picture, of up to 256 pixels a side, or with nil the system's.
// The hotspot is the pixel that points, from the top left corner.
func (d *Display) SetCursorPicture(picture *asset.Texture, hotspot image.Point) error {
	if err := checkPicture("cursor", picture, maxCursorSide); err != nil {
		return err
	}
	if picture != nil {
		size := picture.Image().Rect.Size()
		if !hotspot.In(image.Rectangle{Max: size}) {
			return fmt.Errorf("display: the hotspot %v is outside the cursor's %dx%d pixels", hotspot, size.X, size.Y)
		}
	}
	d.settings.CursorPicture = picture
	d.settings.Hotspot = hotspot
	d.changed |= cursorChange
	return nil
}

func checkPicture(role string, picture *asset.Texture, maxSide int) error {
	if picture == nil {
		return nil
	}
	if picture.Image() == nil {
		return fmt.Errorf("display: the %s has no pixels of its own; give a texture from asset.LoadTexture or NewTexture", role)
	}
	size := picture.Image().Rect.Size()
	if max(size.X, size.Y) > maxSide {
		return fmt.Errorf("display: the %s has %dx%d pixels, and the limit is %d a side", role, size.X, size.Y, maxSide)
	}
	return nil
}
