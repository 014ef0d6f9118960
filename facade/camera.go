package facade

import (
	"math"

	"github.com/facet/facet/render"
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
