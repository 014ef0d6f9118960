package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

// Camera shows the scene along its object's look direction. Every active one draws in its viewport,
// one of a higher priority over one of a lower.
type Camera struct {
	proxy
	held render.Camera
}

func init() { registerBuiltin((*Camera).heldValue) }

func (c *Camera) heldValue() *render.Camera { return &c.held }

// NewCamera returns a camera that sees 60 degrees from top to bottom, from 0.1 to 1000 metres.
func NewCamera() *Camera { return &Camera{} }

// GetCamera returns the object's Camera, or nil.
func (o *GameObject) GetCamera() *Camera { return getBuiltin[*Camera](o, TypeCamera) }

// GetType returns TypeCamera.
func (*Camera) GetType() ComponentType { return TypeCamera }

// GetFieldOfView returns the vertical angle, in radians.
func (c *Camera) GetFieldOfView() float32 {
	return read(c, "Camera.GetFieldOfView").WithDefaults().FieldOfView
}

// SetFieldOfView sets the vertical angle, in radians.
func (c *Camera) SetFieldOfView(angle float32) {
	c.mustNotBeZero("Camera.SetFieldOfView", angle)
	change(c, "Camera.SetFieldOfView", func(row *render.Camera) { row.FieldOfView = angle })
}

// GetOrthographicHeight returns how many metres the camera shows from top to bottom, or 0 if it has perspective.
func (c *Camera) GetOrthographicHeight() float32 {
	return read(c, "Camera.GetOrthographicHeight").OrthographicHeight
}

// SetOrthographicHeight has the camera show that many metres from top to bottom, with no perspective. 0 brings perspective back.
func (c *Camera) SetOrthographicHeight(metres float32) {
	change(c, "Camera.SetOrthographicHeight", func(row *render.Camera) { row.OrthographicHeight = metres })
}

// GetViewport returns the part of the screen that the camera draws in, which is all of it at first.
func (c *Camera) GetViewport() render.Viewport {
	return read(c, "Camera.GetViewport").WithDefaults().Viewport
}

// SetViewport sets the part of the screen that the camera draws in.
func (c *Camera) SetViewport(v render.Viewport) {
	if v == (render.Viewport{}) {
		c.refuse("Camera.SetViewport", "give shares of the screen, from 0 to 1; the whole of it has a Width and a Height of 1", v)
	}
	change(c, "Camera.SetViewport", func(row *render.Camera) { row.Viewport = v })
}

// GetLayerMask returns a bit for each layer that the camera shows, which is all of them at first.
func (c *Camera) GetLayerMask() uint32 { return ^read(c, "Camera.GetLayerMask").IgnoredLayers }

// SetLayerMask has the camera show only the layers whose bits are set, such as 1<<0 | 1<<5.
func (c *Camera) SetLayerMask(mask uint32) { write(c, "Camera.SetLayerMask").IgnoredLayers = ^mask }

// IsOverlay reports whether the camera draws with no background.
func (c *Camera) IsOverlay() bool { return read(c, "Camera.IsOverlay").Overlay }

// SetOverlay has the camera draw over what cameras of a lower priority have drawn, with no background of its own.
func (c *Camera) SetOverlay(overlay bool) { write(c, "Camera.SetOverlay").Overlay = overlay }

// GetTarget returns the texture that the camera draws into, or nil if it draws on the screen.
func (c *Camera) GetTarget() *asset.Texture { return read(c, "Camera.GetTarget").Target }

// SetTarget has the camera draw into a texture from asset.NewRenderTexture, which a material or a widget can show. Nil is the screen.
func (c *Camera) SetTarget(texture *asset.Texture) {
	change(c, "Camera.SetTarget", func(row *render.Camera) { row.Target = texture })
}

// GetClipPlanes returns the distances between which things are drawn.
func (c *Camera) GetClipPlanes() (near, far float32) {
	camera := read(c, "Camera.GetClipPlanes").WithDefaults()
	return camera.Near, camera.Far
}

// SetClipPlanes sets the distances between which things are drawn.
func (c *Camera) SetClipPlanes(near, far float32) {
	if near == 0 || far == 0 {
		c.refuse("Camera.SetClipPlanes", "give finite distances with 0 < near < far", near, far)
	}
	change(c, "Camera.SetClipPlanes", func(row *render.Camera) {
		row.Near = near
		row.Far = far
	})
}

// GetPriority returns the camera's priority.
func (c *Camera) GetPriority() int { return read(c, "Camera.GetPriority").Priority }

// SetPriority sets the camera's priority.
func (c *Camera) SetPriority(priority int) { write(c, "Camera.SetPriority").Priority = priority }

// Orbit has the camera look at a point from a distance, with a pitch and a yaw in radians. A pitch below 0 looks down.
// It comes closer where a collider is in the way, and returns the distance that it has taken. Call it in LateUpdate.
// The options choose the colliders as they do for SphereCast, and those that the point is inside do not count.
func (c *Camera) Orbit(target mgl32.Vec3, pitch, yaw, distance float32, options ...QueryOption) float32 {
	const call = "Camera.Orbit"
	if !spatial.FiniteVector(target) || !spatial.FiniteVector(mgl32.Vec3{pitch, yaw, distance}) || distance < 0 {
		c.refuse(call, "give finite numbers, and a distance of 0 or more", target, pitch, yaw, distance)
	}
	o := c.owner(call)
	t := o.GetTransform()
	t.SetEulerAngles(mgl32.Vec3{pitch, yaw, 0})
	back := t.GetLook().Mul(-1)
	// This much room keeps the corners of the near plane out of walls, at the usual fields of view.
	radius := 2 * read(c, call).WithDefaults().Near
	if hit, ok := o.scene.SphereCast(target, radius, back, distance, options...); ok {
		distance = hit.Distance
	}
	t.SetPosition(target.Add(back.Mul(distance)))
	return distance
}

// ScreenPointToRay returns the ray through a point of the screen, such as Input().MousePosition(). It starts on
// the near plane, and its direction has length 1. The screen's size is Input().ScreenSize(). For a camera with a target, that is its screen.
func (c *Camera) ScreenPointToRay(point mgl32.Vec2) (origin, direction mgl32.Vec3) {
	camera, pose, size := c.view("Camera.ScreenPointToRay")
	return camera.Ray(pose, size, point)
}

// WorldToScreenPoint returns where the camera shows a point, in pixels from the top left, and false if it is not in front.
func (c *Camera) WorldToScreenPoint(point mgl32.Vec3) (mgl32.Vec2, bool) {
	camera, pose, size := c.view("Camera.WorldToScreenPoint")
	return camera.Project(pose, size, point)
}

// view returns the camera, the pose that it is drawn from, and the size of the screen or of its target.
func (c *Camera) view(call string) (render.Camera, transform.Pose, mgl32.Vec2) {
	o := c.owner(call)
	pose := o.scene.physics.DrawnPose(o.entity, o.scene.clock.StepFraction())
	camera := *read(c, call)
	if camera.Target != nil {
		width, height := camera.Target.Canvas().Size()
		return camera, pose, mgl32.Vec2{float32(width), float32(height)}
	}
	return camera, pose, o.scene.input.ScreenSize()
}
