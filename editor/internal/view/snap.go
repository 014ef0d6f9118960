package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// The steps of snapping.
const (
	gridStep  = 0.5 // metres
	angleStep = 15 * math.Pi / 180
	scaleStep = 0.25
)

// roundingError is about what a few operations on a float32 can lose, as a share of its size.
const roundingError = 1e-5

// snaps reports whether snapping is on, which Control inverts.
func (v *View) snaps() bool { return v.snapping != readModifiers(v.ui.Input()).control }

func roundTo(x, step float32) float32 { return float32(math.Round(float64(x/step))) * step }

// tidy takes a number that is a whole count of thousandths but for rounding errors to that count, so that pieces meet exactly.
func tidy(x float32) float32 {
	rounded := float32(math.Round(float64(x)*1000) / 1000)
	switch {
	case mgl32.Abs(rounded-x) > roundingError*max(mgl32.Abs(x), 1):
		return x
	case rounded == 0:
		return 0 // A file should not say -0.
	}
	return rounded
}

func longestAxis(v mgl32.Vec3) (longest int) {
	for axis := range v {
		if mgl32.Abs(v[axis]) > mgl32.Abs(v[longest]) {
			longest = axis
		}
	}
	return longest
}

// snapAlong snaps a distance from a point in a direction: to the grid along one of the world's axes, and otherwise to whole steps.
func snapAlong(from, direction mgl32.Vec3, distance float32) float32 {
	axis := longestAxis(direction)
	if mgl32.Abs(direction[axis]) < 1-roundingError {
		return roundTo(distance, gridStep)
	}
	start := from[axis] * float32(math.Copysign(1, float64(direction[axis])))
	return roundTo(start+distance, gridStep) - start
}

// snapFactor returns the nearest factor that takes a scale to whole steps. For a scale below one step the factor itself has them.
func snapFactor(scale, factor float32) float32 {
	scale = mgl32.Abs(scale)
	if scale < scaleStep {
		scale = 1
	}
	return max(roundTo(scale*factor, scaleStep), scaleStep) / scale
}

// Surface returns where a thing that is dropped at one of the window's pixels goes: on what is drawn there,
// or else on the ground grid, or else in the air as far away as the camera's pivot.
func (v *View) Surface(pixel mgl32.Vec2) mgl32.Vec3 {
	if v.area.Empty() {
		return v.camera.pivot
	}
	return v.surface(pixel, v.snaps(), nil)
}

func (v *View) surface(pixel mgl32.Vec2, snaps bool, accept func(ecs.Entity) bool) mgl32.Vec3 {
	r := v.lens.ray(pixel)
	hit, found := v.picker.Raycast(r.origin, r.direction, accept)
	if !found {
		hit.Normal = axes[1]
		hit.Point, found = r.meetPlane(mgl32.Vec3{}, axes[1])
	}
	if !found {
		hit.Point = r.at(v.camera.distance)
	}
	if snaps {
		hit.Point = snapOnSurface(hit.Point, hit.Normal)
	}
	return mgl32.Vec3{tidy(hit.Point[0]), tidy(hit.Point[1]), tidy(hit.Point[2])}
}

// snapOnSurface slides a point to the grid. It leaves the surface only where that is nearly on the grid itself:
// so a wall stands level with the floor tile that it is dropped on, and a bottle stays on its table.
func snapOnSurface(point, normal mgl32.Vec3) (snapped mgl32.Vec3) {
	const nearly = 0.11 // metres
	for axis := range point {
		snapped[axis] = roundTo(point[axis], gridStep)
	}
	up := longestAxis(normal)
	if mgl32.Abs(snapped[up]-point[up]) > nearly {
		snapped[up] -= snapped.Sub(point).Dot(normal) / normal[up]
	}
	return snapped
}
