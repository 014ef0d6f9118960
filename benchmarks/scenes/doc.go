// Package scenes has Go benchmarks of prefabs, of scene files and of rolling a scene back.
package scenes
