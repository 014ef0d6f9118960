//go:build cgo && !linux

package window

import (
	"fmt"
	"unsafe"
)

type eglContext struct{}

func newEGLContext() (eglContext, error) {
	return eglContext{}, fmt.Errorf("%w: drawing offscreen needs EGL, which is used only on Linux; open a window instead", ErrNoOpenGL)
}

func (eglContext) destroy() {}

func eglFunction(string) unsafe.Pointer { return nil }
