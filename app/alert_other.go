//go:build !windows

package app

// alert does nothing, because on these systems every program has a stderr.
func alert(title, text string) {}
