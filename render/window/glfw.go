//go:build cgo

package window

import (
	"errors"
	"io"
	"log"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// The binding does not return most failures: it logs them and goes on, or panics at the next call.
// This file turns them into errors.

var glfwStarted atomic.Bool

func startGLFW() error {
	if !glfwStarted.CompareAndSwap(false, true) {
		return errors.New("window: one is open already; close it first")
	}
	err := catchGLFWError(func() error {
		if err := glfw.Init(); err != nil {
			return err
		}
		glfw.DefaultWindowHints() // panics if Init failed
		return nil
	})
	if err != nil {
		glfwStarted.Store(false)
		return noDisplay(runtime.GOOS, err)
	}
	return nil
}

func stopGLFW() {
	glfw.Terminate()
	glfwStarted.Store(false)
}

func createWindow(width, height int, title string) (window *glfw.Window, err error) {
	err = catchGLFWError(func() (err error) {
		window, err = glfw.CreateWindow(width, height, title, nil, nil)
		if window == nil && err == nil {
			return errors.New("the driver made no window")
		}
		return err
	})
	return window, err
}

// catchGLFWError returns the binding's panic as an error. The binding only logs the system's own failure,
// and then fails for a vaguer reason, so a logged cause becomes the error. If the call succeeds, the log is passed on.
func catchGLFWError(call func() error) (err error) {
	var logged strings.Builder
	output := log.Writer()
	log.SetOutput(&logged)
	defer func() {
		log.SetOutput(output)
		if recovered := recover(); recovered != nil {
			failure, fromGLFW := recovered.(*glfw.Error)
			if !fromGLFW {
				panic(recovered)
			}
			err = failure
		}
		_, cause, found := strings.Cut(logged.String(), "PlatformError: ")
		if err != nil && found {
			cause, _, _ = strings.Cut(cause, "\n")
			err = errors.New(cause)
		} else {
			_, _ = io.WriteString(output, logged.String())
		}
	}()
	return call()
}
