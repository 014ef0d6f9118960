package window

// #cgo LDFLAGS: -ldl
// #include <stdlib.h>
// #include "egl_linux.h"
import "C"

import (
	"errors"
	"sync"
	"unsafe"
)

type eglContext struct{ handles C.facet_egl_context }

var loadEGL = sync.OnceValue(func() bool { return C.facet_egl_load() != 0 })

// newEGLContext makes a context and makes it current on the calling thread.
func newEGLContext() (context eglContext, err error) {
	if !loadEGL() {
		return context, noOpenGL("linux", errors.New("libEGL.so.1 is missing or has no driver"))
	}
	if C.facet_egl_create(&context.handles) == 0 {
		return context, noOpenGL("linux", errors.New("no EGL device gave a 4.1 core context"))
	}
	return context, nil
}

func (c eglContext) destroy() { C.facet_egl_destroy(&c.handles) }

func eglFunction(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.facet_egl_function(text)
}
