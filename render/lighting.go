package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/math/spatial"
)

// lighting finds a frame's lights.
type lighting struct {
	lights             ecs.Column[Light]
	query              *ecs.Query
	directional, local []PlacedLight
}

func (l *lighting) init(w *ecs.World) {
	l.lights = ecs.Read[Light](w)
	l.query = w.Query(l.lights)
}

func (l *lighting) gather(between *between) {
	l.directional = l.directional[:0]
	l.local = l.local[:0]
	for table := range l.query.Tables() {
		for i, light := range l.lights.In(table) {
			pose := between.pose(table.Entities()[i])
			placed := PlacedLight{light.WithDefaults(), pose.Position, spatial.Rotate(pose.Rotation, mgl32.Vec3{0, 0, -1})}
			switch {
			case !(light.brightness() > 0) || !spatial.FiniteVector(placed.Direction):
			case light.Type == Directional:
				l.directional = append(l.directional, placed)
			default:
				l.local = append(l.local, placed)
			}
		}
	}
	slices.SortStableFunc(l.directional, func(a, b PlacedLight) int { return cmp.Compare(b.brightness(), a.brightness()) })
	l.directional = l.directional[:min(len(l.directional), MaxDirectionalLights)]
	if caster := slices.IndexFunc(l.directional, func(light PlacedLight) bool { return light.Shadows }); caster > 0 {
		l.directional[0], l.directional[caster] = l.directional[caster], l.directional[0]
	}
}

// appendLocal appends the point and spot lights that a view uses.
func (l *lighting) appendLocal(into []PlacedLight, eye mgl32.Vec3, f *culling.Frustum) []PlacedLight {
	into = slices.Grow(into, len(l.local))
	for _, light := range l.local {
		if f.Meets(&culling.Box{Center: light.Position, HalfSize: white.Mul(light.Range)}) {
			into = append(into, light)
		}
	}
	if len(into) > MaxLocalLights {
		distance := func(light *PlacedLight) float32 { return light.Position.Sub(eye).Len() - light.Range }
		slices.SortStableFunc(into, func(a, b PlacedLight) int { return cmp.Compare(distance(&a), distance(&b)) })
	}
	return into[:min(len(into), MaxLocalLights)]
}
