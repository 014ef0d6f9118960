//go:build cgo

package window

import (
	"image"
	"math"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// hiDPIScale returns how many of the screen's units make one of a display.Display's size.
// On macOS that is 1, since the units are themselves scaled. Elsewhere they are pixels.
func (w *Window) hiDPIScale() float64 {
	scale, _ := w.glfw.GetContentScale()
	if runtime.GOOS == "darwin" || scale <= 0 {
		return 1
	}
	return float64(scale)
}

func scaled(size image.Point, scale float64) image.Point {
	side := func(length int) int { return max(int(math.Round(float64(length)*scale)), 1) }
	return image.Pt(side(size.X), side(size.Y))
}

// scaledSize returns the size in the settings, in the screen's units.
func (w *Window) scaledSize() image.Point {
	return scaled(image.Pt(w.settings.Width, w.settings.Height), w.hiDPIScale())
}

// noteSize puts a size in the screen's units into the settings.
func (w *Window) noteSize(size image.Point) {
	size = scaled(size, 1/w.hiDPIScale())
	w.settings.Width = size.X
	w.settings.Height = size.Y
}

// resize gives the window the size in its settings.
func (w *Window) resize() {
	size := w.scaledSize()
	if w.glfw.GetAttrib(glfw.Maximized) == glfw.True {
		w.glfw.Restore()
	}
	if !w.fitToDesktop(size) {
		w.glfw.SetSize(size.X, size.Y)
	}
}

// fitToDesktop shrinks and centres the window if at this size it would not fit the work area with its frame, and reports whether it did.
func (w *Window) fitToDesktop(size image.Point) bool {
	monitor := w.monitor()
	if monitor == nil {
		return false
	}
	room := workArea(monitor)
	left, top, right, bottom := w.glfw.GetFrameSize()
	room.Min = room.Min.Add(image.Pt(left, top))
	room.Max = room.Max.Sub(image.Pt(right, bottom))
	if room.Empty() || (size.X <= room.Dx() && size.Y <= room.Dy()) {
		return false
	}
	size = scaled(size, min(float64(room.Dx())/float64(size.X), float64(room.Dy())/float64(size.Y)))
	place := room.Min.Add(room.Size().Sub(size).Div(2))
	w.glfw.SetMonitor(nil, place.X, place.Y, size.X, size.Y, glfw.DontCare) // This moves and resizes in one step.
	w.noteSize(size)
	return true
}
