//go:build cgo

package window

import (
	"fmt"
	"os"
)

// noDisplay returns an ErrNoDisplay with its cause, and the remedy on a system that is named as in runtime.GOOS.
func noDisplay(system string, cause error) error {
	switch system {
	case "windows", "darwin":
		return fmt.Errorf("%w (%v): start the program from a desktop, not from a service or over SSH", ErrNoDisplay, cause)
	}
	return fmt.Errorf("%w (%v; DISPLAY=%q): start the program from a desktop or under xvfb-run, or draw offscreen",
		ErrNoDisplay, cause, os.Getenv("DISPLAY"))
}

// noOpenGL is noDisplay for ErrNoOpenGL.
func noOpenGL(system string, cause error) error {
	advice := "update the graphics driver"
	switch system {
	case "windows":
		advice = "install the driver from the maker of the graphics card; a virtual machine or a remote desktop may have no OpenGL"
	case "darwin":
		advice = "update macOS; a virtual machine may have no OpenGL"
	case "linux":
		advice += "; on Debian or Ubuntu install libegl1, libegl-mesa0, libglx-mesa0 and libgl1-mesa-dri, " +
			"and set LIBGL_ALWAYS_SOFTWARE=1 to draw without a graphics card"
	}
	return fmt.Errorf("%w (%v): %s", ErrNoOpenGL, cause, advice)
}
