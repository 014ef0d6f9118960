//go:build cgo

// Package device plays a world's sound on the machine's default output. A window does that for the world that it shows.
//
// The process has one output, so call the package from one goroutine. It needs cgo, and on Linux ALSA.
package device
