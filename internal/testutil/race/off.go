//go:build !race

// Package race tells a test whether it runs under the race detector, where simulation is 10 to 20 times slower.
package race

// Enabled is true in a build with the race detector.
const Enabled = false
