package prefetch

import "unsafe"

//go:noescape
func chains(heads *[2 * Block]unsafe.Pointer, offset uintptr)

//go:noescape
func span(start unsafe.Pointer, bytes uintptr)
