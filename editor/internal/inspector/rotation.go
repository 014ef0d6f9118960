package inspector

import (
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/facade"
)

// angles shows rotations as degrees. Several sets of angles give one rotation,
// so it keeps those that the user has given for as long as they fit: a pitch of 100 stays 100.
type angles struct {
	given map[int]mgl32.Vec3 // by target
	// converter is attached to nothing, and lends its Euler angles.
	converter *facade.Transform
}

func (a *angles) rotationOf(degrees mgl32.Vec3) mgl32.Quat {
	var radians mgl32.Vec3
	for axis, angle := range degrees {
		radians[axis] = float32(math.Mod(float64(angle), 360) * math.Pi / 180)
	}
	a.converter.SetLocalEulerAngles(radians)
	return a.converter.GetLocalRotation()
}

func (a *angles) degreesOf(target int, rotation mgl32.Quat) (degrees mgl32.Vec3) {
	length := float64(rotation.Len())
	if !(length > 1e-6) || math.IsInf(length, 0) {
		return degrees
	}
	rotation = rotation.Normalize()
	if given, ok := a.given[target]; ok {
		const tolerance = 1e-4
		fitting := a.rotationOf(given)
		if min(fitting.Sub(rotation).Len(), fitting.Add(rotation).Len()) < tolerance {
			return given
		}
		delete(a.given, target)
	}
	a.converter.SetLocalRotation(rotation)
	for axis, angle := range a.converter.GetLocalEulerAngles() {
		// Rounding keeps the noise of the conversion out of the two angles that an edit leaves alone.
		degrees[axis] = float32(math.Round(float64(angle)*180/math.Pi*1e3) / 1e3)
	}
	return degrees
}

func rotationNumbers(p *place) (numbers []*number) {
	a := &angles{given: map[int]mgl32.Vec3{}, converter: facade.NewTransform(mgl32.Vec3{})}
	degreesOf := func(target int) mgl32.Vec3 { return a.degreesOf(target, p.value(target).Interface().(mgl32.Quat)) }
	for axis := range 3 {
		n := newNumber(p, reflect.TypeFor[float32](), component.Hint{Unit: "°"})
		n.format = func(target int) string { return formatDegrees(float64(degreesOf(target)[axis])) }
		n.parse = func(target int, text string) (any, error) {
			degrees := degreesOf(target)
			if err := n.read(reflect.ValueOf(&degrees[axis]).Elem(), text); err != nil {
				return nil, err
			}
			a.given[target] = degrees
			return new(a.rotationOf(degrees)), nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}
