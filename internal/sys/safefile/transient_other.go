//go:build !windows

package safefile

// transientErrors is empty, because these systems rename over a file that is open.
var transientErrors []error
