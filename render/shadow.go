package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

// cascadeRatio is how far each shadow map reaches, as a share of how far the next does.
const cascadeRatio = 0.35

// fitCascade returns the shadow map for one slice of a view, and what casts into it.
//
// It covers a sphere and moves by whole texels, so that shadows' edges do not crawl as the camera turns and moves.
func fitCascade(view *View, light *PlacedLight, quality *Quality, slice int) (Cascade, culling.Frustum) {
	camera := &view.Camera
	reach := func(slice int) float32 {
		if slice < 0 {
			return camera.Near
		}
		share := float32(math.Pow(cascadeRatio, float64(quality.Cascades-1-slice)))
		if camera.orthographic() {
			share = float32(slice+1) / float32(quality.Cascades)
		}
		return camera.Near + share*max(min(light.ShadowDistance, camera.Far)-camera.Near, 0)
	}
	near := reach(slice - 1)
	far := reach(slice)
	aspect := float32(view.Viewport.Dx()) / float32(view.Viewport.Dy())
	corner := func(distance float32) float32 { return camera.halfHeight(distance) * hypot(1, aspect) }
	depth := far
	if a, b := corner(near), corner(far); far > near {
		depth = min((near+far)/2+(b*b-a*a)/(2*(far-near)), far)
	}
	const rim = 8 // texels, for the filter and the rounding
	radius := hypot(far-depth, corner(far)) * (1 + rim/float32(quality.ShadowSize))
	texel := 2 * radius / float32(quality.ShadowSize)

	pose := transform.Pose{Rotation: spatial.Facing(light.Direction)}
	centre := spatial.Rotate(pose.Rotation.Conjugate(), view.Eye.Add(spatial.Rotate(view.Rotation, mgl32.Vec3{0, 0, -depth})))
	for axis, value := range centre {
		centre[axis] = texel * float32(math.Round(float64(value/texel)))
	}
	pose.Position = spatial.Rotate(pose.Rotation, centre)
	box := Camera{OrthographicHeight: 2 * radius, Near: -radius, Far: radius}
	casters := box.frustum(&pose, 1)
	casters.OpenNear()
	return Cascade{ViewProjection: box.projection(1).Mul4(viewMatrix(&pose)), Texel: texel}, casters
}

func hypot(x, y float32) float32 { return float32(math.Hypot(float64(x), float64(y))) }
