//go:build !amd64

package prefetch

import "unsafe"

func chains(*[2 * Block]unsafe.Pointer, uintptr) {}

func span(unsafe.Pointer, uintptr) {}
