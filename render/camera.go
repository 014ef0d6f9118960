package render

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

// Camera looks along its entity's -Z. Every active one draws. A zero field takes its default.
type Camera struct {
	// FieldOfView is the vertical angle, in radians. The default is 60 degrees.
	FieldOfView float32
	// OrthographicHeight, if set, is how many metres it shows from top to bottom, with no perspective.
	OrthographicHeight float32
	// Near and Far bound what is drawn, in metres. The defaults are 0.1 and 1000.
	Near, Far float32
	// Priority orders the cameras: a higher one draws over a lower one, and of equals the older does.
	Priority int
	// Viewport is the part of the picture that it draws in. The default is all of it.
	Viewport Viewport
	// IgnoredLayers has a bit set for each layer that it does not show.
	IgnoredLayers uint32
	// Overlay draws over what lower cameras have drawn, in place of a background.
	Overlay bool
	// Target, if set, is a texture from asset.NewRenderTexture that it draws into, in place of the picture.
	Target *asset.Texture
}

// Viewport is a part of the picture, in shares of its width and height from the top left.
type Viewport struct{ Left, Top, Width, Height float32 }

// WithDefaults returns the camera with each zero field set to its default.
func (c Camera) WithDefaults() Camera {
	c.FieldOfView = cmp.Or(c.FieldOfView, math.Pi/3)
	c.Near = cmp.Or(c.Near, 0.1)
	c.Far = cmp.Or(c.Far, 1000)
	c.Viewport = cmp.Or(c.Viewport, Viewport{Width: 1, Height: 1})
	return c
}

// Ray returns the ray through a point of a picture, from the near plane of a camera at a pose. The direction has length 1.
// Points are in pixels from the top left corner, as input.State gives them.
func (c Camera) Ray(pose transform.Pose, size, point mgl32.Vec2) (origin, direction mgl32.Vec3) {
	c = c.WithDefaults()
	center, pixelsPerMetre := c.screenMapping(size)
	x := (point[0] - center[0]) / pixelsPerMetre
	y := (center[1] - point[1]) / pixelsPerMetre

	// The ray is found in view space, and then moved into the world.
	if c.orthographic() {
		origin = mgl32.Vec3{x, y, -c.Near}
		direction = mgl32.Vec3{0, 0, -1}
	} else {
		origin = mgl32.Vec3{x * c.Near, y * c.Near, -c.Near}
		direction, _ = spatial.Direction(origin)
	}
	origin = pose.Position.Add(spatial.Rotate(pose.Rotation, origin))
	direction = spatial.Rotate(pose.Rotation, direction)
	return origin, direction
}

// Project returns where in a picture a camera at a pose shows a point of the world, which may be outside it.
// For a point that is not in front of the camera it returns zero and false.
func (c Camera) Project(pose transform.Pose, size mgl32.Vec2, point mgl32.Vec3) (mgl32.Vec2, bool) {
	c = c.WithDefaults()
	local := spatial.Rotate(pose.Rotation.Conjugate(), point.Sub(pose.Position))
	center, pixelsPerMetre := c.screenMapping(size)
	if !c.orthographic() {
		pixelsPerMetre /= -local[2]
	}
	x := center[0] + local[0]*pixelsPerMetre
	y := center[1] - local[1]*pixelsPerMetre
	if local[2] < 0 && spatial.Finite(x, y, 0) {
		return mgl32.Vec2{x, y}, true
	}
	return mgl32.Vec2{}, false
}

func (c *Camera) orthographic() bool { return c.OrthographicHeight > 0 }

// halfHeight is how far up the view reaches at a distance.
func (c *Camera) halfHeight(distance float32) float32 {
	if c.orthographic() {
		return c.OrthographicHeight / 2
	}
	return distance * float32(math.Tan(float64(c.FieldOfView)/2))
}

// screenMapping returns the centre of the viewport in a picture of a size, and the pixels that a metre takes at a metre's distance.
func (c *Camera) screenMapping(size mgl32.Vec2) (center mgl32.Vec2, pixelsPerMetre float32) {
	v := c.Viewport
	center = mgl32.Vec2{(v.Left + v.Width/2) * size[0], (v.Top + v.Height/2) * size[1]}
	return center, v.Height * size[1] / 2 / c.halfHeight(1)
}

// pixels returns the part of a picture that the viewport covers, which is empty if the viewport is not finite.
func (v Viewport) pixels(width, height int) image.Rectangle {
	right := v.Left + v.Width
	bottom := v.Top + v.Height
	if !spatial.Finite(right, bottom, 0) {
		return image.Rectangle{}
	}
	round := func(share float32, side int) int {
		return int(math.Round(float64(mgl32.Clamp(share, 0, 1)) * float64(side)))
	}
	return image.Rectangle{
		Min: image.Pt(round(v.Left, width), round(v.Top, height)),
		Max: image.Pt(round(right, width), round(bottom, height)),
	}
}

// maxFar is a far plane that is as good as endless, but does not overflow a perspective projection.
const maxFar = 1e30

func (c *Camera) projection(aspect float32) mgl32.Mat4 {
	if c.orthographic() {
		top := c.halfHeight(1)
		return mgl32.Ortho(-top*aspect, top*aspect, -top, top, c.Near, c.Far)
	}
	return mgl32.Perspective(c.FieldOfView, aspect, c.Near, min(c.Far, maxFar))
}

// viewMatrix takes world space to the view space of a camera at a pose.
func viewMatrix(pose *transform.Pose) mgl32.Mat4 {
	rotation := pose.Rotation.Conjugate().Mat4()
	translation := mgl32.Translate3D(pose.Position.Mul(-1).Elem())
	return rotation.Mul4(translation)
}

func (c *Camera) frustum(pose *transform.Pose, aspect float32) culling.Frustum {
	lens := culling.Lens{
		HalfHeight: c.halfHeight(0),
		Rise:       c.halfHeight(1) - c.halfHeight(0),
		Aspect:     aspect,
		Near:       c.Near,
		Far:        c.Far,
	}
	return culling.NewFrustum(lens, pose.Position, pose.Rotation)
}
