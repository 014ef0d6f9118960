//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// maxAnisotropy is the most anisotropic filtering that is used. A software driver, where it is slow, gets none.
const maxAnisotropy = 8

// driver holds the capabilities of a context.
type driver struct {
	name                   string
	maxSamples, anisotropy int32
}

// Device returns the name of the graphics card or the software that draws.
func (d *driver) Device() string { return d.name }

// Software reports whether drawing is done without a graphics card.
func (d *driver) Software() bool {
	name := strings.ToLower(d.name)
	return strings.Contains(name, "llvmpipe") || strings.Contains(name, "softpipe") || strings.Contains(name, "software")
}

func queryDriver(lookup func(string) unsafe.Pointer) (d driver, err error) {
	if err := loadFunctions(lookup); err != nil {
		return d, err
	}
	// Loading succeeds even with no context, so ask it something.
	major := getInteger(gl.MAJOR_VERSION)
	minor := getInteger(gl.MINOR_VERSION)
	if major == 0 {
		return d, errors.New("no OpenGL 4.1 context is current on this thread")
	}
	if major < 4 || major == 4 && minor < 1 {
		return d, fmt.Errorf("the context has OpenGL %d.%d, not 4.1", major, minor)
	}

	d.name = gl.GoStr(gl.GetString(gl.RENDERER))
	d.maxSamples = getInteger(gl.MAX_SAMPLES)
	if hasExtension("GL_EXT_texture_filter_anisotropic") && !d.Software() {
		d.anisotropy = min(getInteger(gl.MAX_TEXTURE_MAX_ANISOTROPY), maxAnisotropy)
	}
	return d, nil
}

func hasExtension(name string) bool {
	for i := range uint32(getInteger(gl.NUM_EXTENSIONS)) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == name {
			return true
		}
	}
	return false
}

func getInteger(name uint32) (value int32) {
	gl.GetIntegerv(name, &value)
	return value
}

// functions guards the binding's pointers, which are global: loading them again would race with a context in use.
var functions struct {
	sync.Mutex
	loaded bool
}

func loadFunctions(lookup func(string) unsafe.Pointer) error {
	functions.Lock()
	defer functions.Unlock()
	if !functions.loaded {
		if err := gl.InitWithProcAddrFunc(lookup); err != nil {
			return fmt.Errorf("the graphics driver lacks the OpenGL 4.1 function %w", err)
		}
		functions.loaded = true
	}
	return nil
}
