//go:build cgo && !linux

package window

import (
	"errors"
	"unsafe"
)

type eglContext struct{}

func newEGLContext() (eglContext, error) {
	return eglContext{}, errors.New("drawing offscreen needs EGL, which is used only on Linux; open a window instead")
}

func (eglContext) destroy() {}

func eglFunction(string) unsafe.Pointer { return nil }
