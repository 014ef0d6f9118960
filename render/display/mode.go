package display

import (
	"fmt"
	"slices"
	"strings"
)

// Mode is a resolution that the screen can switch to in fullscreen. The zero Mode is the desktop's own.
type Mode struct {
	Width, Height int
	// RefreshRate is in hertz. Zero asks for the highest that the size has.
	RefreshRate int
}

// standInModes are on offer until a window has told of its screen.
var standInModes = []Mode{{1280, 720, 60}, {1920, 1080, 60}}

// String returns a text for a menu, such as "1920x1080, 60 Hz".
func (m Mode) String() string {
	switch {
	case m == Mode{}:
		return "Desktop"
	case m.RefreshRate == 0:
		return fmt.Sprintf("%dx%d", m.Width, m.Height)
	}
	return fmt.Sprintf("%dx%d, %d Hz", m.Width, m.Height, m.RefreshRate)
}

// Check returns an error that lists the offered modes if m is not among them.
func (m Mode) Check(offered []Mode) error {
	fits := func(o Mode) bool { return m == o || m == Mode{Width: o.Width, Height: o.Height} }
	if m == (Mode{}) || slices.ContainsFunc(offered, fits) {
		return nil
	}
	names := []string{"the zero Mode"}
	for _, o := range offered {
		names = append(names, o.String())
	}
	return fmt.Errorf("display: the screen does not offer the mode %v; choose from: %s", m, strings.Join(names, "; "))
}
