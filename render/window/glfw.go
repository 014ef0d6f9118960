//go:build cgo

package window

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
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
		return fmt.Errorf("%w (DISPLAY=%q): start the program from a desktop or under xvfb-run, or draw offscreen",
			ErrNoDisplay, os.Getenv("DISPLAY"))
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
		return err
	})
	if window == nil {
		if err == nil {
			err = errors.New("the driver made no window")
		}
		return nil, err
	}
	return window, nil
}

// catchGLFWError returns the binding's panic as an error, and keeps its log line from repeating that error.
func catchGLFWError(call func() error) (err error) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() {
		if recovered := recover(); recovered != nil {
			failure, fromGLFW := recovered.(*glfw.Error)
			if !fromGLFW {
				panic(recovered)
			}
			err = failure
		}
	}()
	return call()
}
