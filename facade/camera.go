package facade

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

// Camera shows the scene along its object's look direction. Of the active ones, the one with
// the highest priority is used.
type Camera struct{ proxy[render.Camera] }

// NewCamera returns a camera that sees 60 degrees from top to bottom, from 0.1 to 1000 metres.
func NewCamera() *Camera { return &Camera{} }

// GetType returns TypeCamera.
func (*Camera) GetType() ComponentType { return TypeCamera }

func (c *Camera) attach(o *GameObject) { c.attachAs(c, o) }

// GetFieldOfView returns the vertical angle, in radians.
func (c *Camera) GetFieldOfView() float32 {
	return c.read("Camera.GetFieldOfView").WithDefaults().FieldOfView
}

// SetFieldOfView sets the vertical angle, in radians.
func (c *Camera) SetFieldOfView(angle float32) {
	if !(angle > 0 && angle < math.Pi) {
		c.refuse("Camera.SetFieldOfView", "give radians, between 0 and pi; mgl32.DegToRad converts", angle)
	}
	c.write("Camera.SetFieldOfView").FieldOfView = angle
}

// GetClipPlanes returns the distances between which things are drawn.
func (c *Camera) GetClipPlanes() (near, far float32) {
	camera := c.read("Camera.GetClipPlanes").WithDefaults()
	return camera.Near, camera.Far
}

// SetClipPlanes sets the distances between which things are drawn.
func (c *Camera) SetClipPlanes(near, far float32) {
	if !(0 < near && near < far && far <= math.MaxFloat32) {
		c.refuse("Camera.SetClipPlanes", "give finite distances with 0 < near < far", near, far)
	}
	camera := c.write("Camera.SetClipPlanes")
	camera.Near, camera.Far = near, far
}

// GetPriority returns the camera's priority.
func (c *Camera) GetPriority() int { return c.read("Camera.GetPriority").Priority }

// SetPriority sets the camera's priority.
func (c *Camera) SetPriority(priority int) { c.write("Camera.SetPriority").Priority = priority }

// ScreenPointToRay returns the ray through a point of the screen, such as Input().MousePosition(). It starts on
// the near plane, and its direction has length 1. The screen's size is Input().ScreenSize().
func (c *Camera) ScreenPointToRay(point mgl32.Vec2) (origin, direction mgl32.Vec3) {
	camera, pose, size := c.view("Camera.ScreenPointToRay")
	return camera.Ray(pose, size, point)
}

// WorldToScreenPoint returns where the camera shows a point, in pixels from the top left, and false if it is not in front.
func (c *Camera) WorldToScreenPoint(point mgl32.Vec3) (mgl32.Vec2, bool) {
	camera, pose, size := c.view("Camera.WorldToScreenPoint")
	return camera.Project(pose, size, point)
}

func (c *Camera) view(call string) (render.Camera, transform.Pose, mgl32.Vec2) {
	o := c.owner(call)
	return c.read(call), o.scene.physics.DrawnPose(o.entity, o.scene.clock.StepFraction()), o.scene.input.ScreenSize()
}
