package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/math/spatial"
)

// lightExtractor collects a frame's lights, and chooses those that each view uses.
type lightExtractor struct {
	lights             ecs.Column[Light]
	query              *ecs.Query
	directional, local []PlacedLight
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
			pose := interpolator.pose(table.Entities()[i])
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
				x.local = append(x.local, placed)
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

// appendLocal appends the point and spot lights that reach into a view. Of too many it keeps those that reach nearest to the eye.
func (x *lightExtractor) appendLocal(into []PlacedLight, eye mgl32.Vec3, frustum *culling.Frustum) []PlacedLight {
	into = slices.Grow(into, len(x.local))
	for _, light := range x.local {
		reach := culling.Box{Center: light.Position, HalfSize: mgl32.Vec3{light.Range, light.Range, light.Range}}
		if frustum.Meets(&reach) {
			into = append(into, light)
		}
	}
	if len(into) <= MaxLocalLights {
		return into
	}

	distance := func(light *PlacedLight) float32 { return light.Position.Sub(eye).Len() - light.Range }
	slices.SortStableFunc(into, func(a, b PlacedLight) int { return cmp.Compare(distance(&a), distance(&b)) })
	return into[:MaxLocalLights]
}
