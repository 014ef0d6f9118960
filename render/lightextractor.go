package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/math/spatial"
)

// lightExtractor collects a frame's lights, and chooses those that each view uses.
type lightExtractor struct {
	lights      ecs.Column[Light]
	query       *ecs.Query
	directional []PlacedLight
	local       []localLight
	chosen      []PlacedLight
}

// localLight is a point or spot light.
type localLight struct {
	PlacedLight
	entity ecs.Entity
	// eyeDistance is to the nearest camera whose view it reaches into, and infinite if there is none.
	eyeDistance float32
}

// rankedLight has an index into the local lights.
type rankedLight struct {
	distance float32
	index    int
}

func (x *lightExtractor) init(w *ecs.World) {
	x.lights = ecs.Read[Light](w)
	x.query = w.Query(x.lights)
}

// update collects the lights that give any light.
func (x *lightExtractor) update(interpolator *poseInterpolator) {
	x.directional = x.directional[:0]
	x.local = x.local[:0]
	for table := range x.query.Tables() {
		for i, light := range x.lights.In(table) {
			e := table.Entities()[i]
			pose := interpolator.pose(e)
			placed := PlacedLight{
				Light:     light.WithDefaults(),
				Position:  pose.Position,
				Direction: spatial.Rotate(pose.Rotation, mgl32.Vec3{0, 0, -1}),
			}
			shines := light.brightness() > 0 // false for NaN too
			if !shines || !spatial.FiniteVector(placed.Direction) {
				continue
			}
			if light.Type == Directional {
				x.directional = append(x.directional, placed)
			} else {
				x.local = append(x.local, localLight{PlacedLight: placed, entity: e, eyeDistance: float32(math.Inf(1))})
			}
		}
	}
	x.chooseDirectional()
}

// chooseDirectional keeps the brightest directional lights, and puts the one that casts shadows first.
func (x *lightExtractor) chooseDirectional() {
	slices.SortStableFunc(x.directional, func(a, b PlacedLight) int { return cmp.Compare(b.brightness(), a.brightness()) })
	x.directional = x.directional[:min(len(x.directional), MaxDirectionalLights)]

	caster := slices.IndexFunc(x.directional, func(light PlacedLight) bool { return light.Shadows })
	if caster > 0 {
		x.directional[0], x.directional[caster] = x.directional[caster], x.directional[0]
	}
}

// findInView lists the point and spot lights that reach into a view, each with how near to the eye it reaches.
func (x *lightExtractor) findInView(into []rankedLight, eye mgl32.Vec3, frustum *culling.Frustum) []rankedLight {
	into = slices.Grow(into[:0], len(x.local))
	for i := range x.local {
		light := &x.local[i]
		reach := culling.Box{Center: light.Position, HalfSize: mgl32.Vec3{light.Range, light.Range, light.Range}}
		if frustum.Meets(&reach) {
			distance := light.Position.Sub(eye).Len()
			light.eyeDistance = min(light.eyeDistance, distance)
			into = append(into, rankedLight{distance: distance - light.Range, index: i})
		}
	}
	return into
}

// choose returns at most so many of the lights in a view, the nearest. The result is valid until the next call.
func (x *lightExtractor) choose(inView []rankedLight, limit int) []PlacedLight {
	x.chosen = slices.Grow(x.chosen[:0], min(len(x.local), limit))
	for _, light := range nearestLights(inView, limit) {
		x.chosen = append(x.chosen, x.local[light.index].PlacedLight)
	}
	return x.chosen
}

// nearestLights sorts the lights only if they are too many.
func nearestLights(lights []rankedLight, limit int) []rankedLight {
	if len(lights) <= limit {
		return lights
	}
	slices.SortFunc(lights, func(a, b rankedLight) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), a.index-b.index)
	})
	return lights[:limit]
}
