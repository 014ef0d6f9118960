// Package benchmarks runs the same work on different data layouts, and compares their speed and results.
// Command bench is its front end, and docs/performance.md gives the method.
package benchmarks

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// frameTime is one fixed step, so each frame runs all three update phases once.
const frameTime = 20 * time.Millisecond

// Workload is one kind of frame, written for each layout.
type Workload struct {
	Name, Summary string
	Layouts       []Layout
}

// Layout is one way to hold a workload's objects.
type Layout struct {
	Name, Summary string
	build         func(n, threads int) population
}

// population is a fixed number of places, each of which holds one object.
type population interface {
	spawn(place int, body body)
	// destroy empties a place, which is filled again before the next step.
	destroy(place int)
	step()
	// matrix returns an object's stored world matrix, without computing anything.
	matrix(place int) mgl32.Mat3x4
}

// body is what an object starts with.
type body struct {
	position, velocity, scale mgl32.Vec3
	rotation                  mgl32.Quat
}

// Workloads returns every workload. The first layout of each is the baseline for its ratios.
func Workloads() []Workload { return []Workload{move} }
