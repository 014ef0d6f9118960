package main

import (
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/window"
)

// lowQuality is for drawing with no graphics card, where the cost goes by the pixel.
var lowQuality = render.Quality{Samples: 1, NoShadows: true, Scale: 0.6}

// chooseQuality sets the level of -quality, and returns the function that switches to the other.
func chooseQuality(w *window.Window, level string) func() {
	// A window lowers its quality by itself only where there is no graphics card.
	loweredByWindow := w.Quality() != render.Quality{}
	low := level == "low" || (level == "auto" && loweredByWindow)
	apply := func() {
		quality := render.Quality{}
		if low {
			quality = lowQuality
		}
		_ = w.SetQuality(quality) // both are in range
	}
	apply()
	return func() {
		low = !low
		apply()
	}
}
