//go:build cgo

package window

import (
	"image"
	"log"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/display"
)

// SetQuality sets how well frames are drawn, from the next one on, as the world's display.Display does. On an error nothing changes.
func (w *Window) SetQuality(quality render.Quality) error {
	if err := w.viewer.SetQuality(quality); err != nil || w.display == nil {
		return err
	}
	return w.display.SetQuality(quality)
}

// syncDisplay applies what the world has changed of its display settings, and tells it how the window is.
func (w *Window) syncDisplay(world *ecs.World) {
	if w.screen.stale {
		w.lookAtScreens()
	}
	settings := display.Of(world)
	if w.display != nil && w.display != settings {
		// What the last world still asks for would otherwise wait there, and undo later changes when it came back.
		w.takeDisplayChanges()
	}
	w.display = settings
	w.takeDisplayChanges()
}

func (w *Window) takeDisplayChanges() {
	w.settings.Quality = w.quality
	next, err := w.display.Sync(w.settings, w.screen.modes)
	if err != nil {
		log.Print(err)
	}
	if next != w.settings {
		w.apply(next)
		_, _ = w.display.Sync(w.settings, w.screen.modes) // The size may have been cut. Nothing is asked, so nothing can fail.
	}
}

func (w *Window) apply(next display.Settings) {
	old := w.settings
	w.settings = next
	w.quality = next.Quality
	resized := next.Width != old.Width || next.Height != old.Height
	switch {
	case next.Fullscreen && (!old.Fullscreen || next.Mode != old.Mode):
		w.enterFullscreen()
	case !next.Fullscreen && old.Fullscreen:
		w.leaveFullscreen()
	case !next.Fullscreen && resized:
		w.resize()
	}
	// Some drivers forget the swap interval when a window enters or leaves fullscreen.
	if next.NoVSync != old.NoVSync || next.Fullscreen != old.Fullscreen {
		w.applyVSync()
	}
	if next.Icon != old.Icon {
		w.applyIcon(next.Icon)
	}
	if next.CursorPicture != old.CursorPicture || next.Hotspot != old.Hotspot {
		w.applyCursorPicture(next.CursorPicture, next.Hotspot)
	}
}

func (w *Window) applyVSync() {
	if w.settings.NoVSync {
		glfw.SwapInterval(0)
	} else {
		glfw.SwapInterval(1)
	}
}

func (w *Window) applyIcon(icon *asset.Texture) {
	if icon == nil {
		w.glfw.SetIcon(nil)
	} else {
		w.glfw.SetIcon([]image.Image{icon.Image()})
	}
}

func (w *Window) applyCursorPicture(picture *asset.Texture, hotspot image.Point) {
	old := w.cursor.picture
	w.cursor.picture = nil
	if picture != nil {
		w.cursor.picture = glfw.CreateCursor(picture.Image(), hotspot.X, hotspot.Y)
	}
	w.glfw.SetCursor(w.cursor.picture)
	if old != nil {
		old.Destroy()
	}
}
