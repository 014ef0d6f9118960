// Package scenes has Go benchmarks of prefabs and of scene files.
package scenes
