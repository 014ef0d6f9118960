package prefetch

import "unsafe"

//go:noescape
func chains(heads *[3 * Block]unsafe.Pointer)

//go:noescape
func span(start unsafe.Pointer, bytes uintptr)
