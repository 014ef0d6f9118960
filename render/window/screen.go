//go:build cgo

package window

import (
	"image"
	"log"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/facet/facet/render/display"
)

// screen is what a window knows of the monitors. It keeps none of GLFW's, which are freed when they are unplugged.
type screen struct {
	modes       []display.Mode // of the monitor that the window is on
	refreshRate int            // the highest of any monitor, or 0 if none tells
	stale       bool           // the window has moved, or the monitors may have changed

	// These are from before fullscreen.
	desktop display.Mode
	place   image.Point
}

func (w *Window) lookAtScreens() {
	s := &w.screen
	s.stale = false
	s.refreshRate = 0
	for _, monitor := range glfw.GetMonitors() {
		s.refreshRate = max(s.refreshRate, modeOf(monitor.GetVideoMode()).RefreshRate)
	}
	s.modes = nil
	if monitor := w.monitor(); monitor != nil {
		for _, video := range monitor.GetVideoModes() {
			if mode := modeOf(video); !slices.Contains(s.modes, mode) { // They differ in their colour depth too.
				s.modes = append(s.modes, mode)
			}
		}
	}
	// GLFW ends fullscreen when the monitor is unplugged, and another monitor may lack the mode.
	w.settings.Fullscreen = w.glfw.GetMonitor() != nil
	if w.settings.Mode.Check(s.modes) != nil {
		w.settings.Mode = display.Mode{}
	}
}

func modeOf(video *glfw.VidMode) display.Mode {
	if video == nil {
		return display.Mode{}
	}
	return display.Mode{Width: video.Width, Height: video.Height, RefreshRate: video.RefreshRate}
}

// monitor returns the monitor that shows most of the window, or nil if there is none at all.
func (w *Window) monitor() *glfw.Monitor {
	if monitor := w.glfw.GetMonitor(); monitor != nil {
		return monitor
	}
	window := image.Rectangle{Max: image.Pt(w.glfw.GetSize())}.Add(image.Pt(w.glfw.GetPos()))
	best := glfw.GetPrimaryMonitor()
	most := 0
	for _, monitor := range glfw.GetMonitors() {
		shown := workArea(monitor).Intersect(window)
		if area := shown.Dx() * shown.Dy(); area > most {
			best = monitor
			most = area
		}
	}
	return best
}

// workArea returns the part of a monitor that task bars and menu bars leave free.
func workArea(monitor *glfw.Monitor) image.Rectangle {
	x, y, width, height := monitor.GetWorkarea()
	return image.Rectangle{Min: image.Pt(x, y), Max: image.Pt(x+width, y+height)}
}

// enterFullscreen also changes the mode of a window that is in fullscreen already.
func (w *Window) enterFullscreen() {
	monitor := w.monitor()
	if monitor == nil {
		w.settings.Fullscreen = false
		log.Print("window: there is no monitor, so the game stays in its window")
		return
	}
	if w.glfw.GetMonitor() == nil {
		w.screen.desktop = modeOf(monitor.GetVideoMode())
		w.screen.place = image.Pt(w.glfw.GetPos())
	}
	mode := w.settings.Mode
	if mode == (display.Mode{}) {
		mode = w.screen.desktop
	}
	if mode.RefreshRate == 0 {
		mode.RefreshRate = glfw.DontCare // GLFW then takes the highest.
	}
	w.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	w.screen.stale = true
}

func (w *Window) leaveFullscreen() {
	// The work area and the window's frame are known only once the desktop is back, so fitting takes a second step.
	size := w.scaledSize()
	w.glfw.SetMonitor(nil, w.screen.place.X, w.screen.place.Y, size.X, size.Y, glfw.DontCare)
	w.fitToDesktop(size)
	w.screen.stale = true
}
