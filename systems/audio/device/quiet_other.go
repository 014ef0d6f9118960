//go:build cgo && (!linux || android)

package device

func quietDriver() {}
