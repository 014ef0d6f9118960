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

// cascadeMargin is the texels by which a shadow map is wider than its slice, for the filter and for snapping.
const cascadeMargin = 8

// fitCascade returns the shadow map for one slice of a view, and the frustum of what can cast a shadow into it.
//
// The map covers a sphere and moves by whole texels, so that shadows' edges do not shimmer as the camera turns and moves.
func fitCascade(view *View, light *PlacedLight, quality *Quality, slice int) (Cascade, culling.Frustum) {
	near := splitDistance(&view.Camera, light, quality, slice-1)
	far := splitDistance(&view.Camera, light, quality, slice)
	depth, radius := sliceBoundingSphere(view, near, far)
	radius *= 1 + cascadeMargin/float32(quality.ShadowSize)
	texel := 2 * radius / float32(quality.ShadowSize)

	// The sphere's centre is snapped to the texel grid in the light's space.
	lightRotation := spatial.Facing(light.Direction)
	center := view.Eye.Add(spatial.Rotate(view.Rotation, mgl32.Vec3{0, 0, -depth}))
	snapped := spatial.Rotate(lightRotation.Conjugate(), center)
	for axis, value := range snapped {
		snapped[axis] = texel * float32(math.Round(float64(value/texel)))
	}

	lightPose := transform.Pose{Position: spatial.Rotate(lightRotation, snapped), Rotation: lightRotation}
	lightCamera := Camera{OrthographicHeight: 2 * radius, Near: -radius, Far: radius}
	cascade := Cascade{ViewProjection: lightCamera.projection(1).Mul4(viewMatrix(&lightPose)), Texel: texel}

	// Anything between the light and the sphere can cast a shadow into it, however far away.
	casters := lightCamera.frustum(&lightPose, 1)
	casters.RemoveNearPlane()
	return cascade, casters
}

// splitDistance returns how far from the camera a slice ends. Slice -1 ends where the first begins.
func splitDistance(camera *Camera, light *PlacedLight, quality *Quality, slice int) float32 {
	if slice < 0 {
		return camera.Near
	}
	var share float32
	if camera.orthographic() {
		share = float32(slice+1) / float32(quality.Cascades) // with no perspective, far shadows need as much detail as near ones
	} else {
		share = float32(math.Pow(cascadeRatio, float64(quality.Cascades-1-slice)))
	}
	shadowEnd := min(light.ShadowDistance, camera.Far)
	return camera.Near + share*max(shadowEnd-camera.Near, 0)
}

// sliceBoundingSphere returns the sphere around a slice of a view. Its centre is on the view's axis, at the depth.
func sliceBoundingSphere(view *View, near, far float32) (depth, radius float32) {
	aspect := view.aspect()
	nearCorner := view.Camera.halfHeight(near) * hypot(1, aspect) // its distance from the axis
	farCorner := view.Camera.halfHeight(far) * hypot(1, aspect)

	// The centre is equally far from the near corners and the far ones, unless that would put it past the slice.
	depth = far
	if far > near {
		shift := (farCorner*farCorner - nearCorner*nearCorner) / (2 * (far - near))
		depth = min((near+far)/2+shift, far)
	}
	return depth, hypot(far-depth, farCorner)
}

func hypot(x, y float32) float32 { return float32(math.Hypot(float64(x), float64(y))) }
