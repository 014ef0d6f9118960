package view

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

const (
	fieldOfView = 50 * math.Pi / 180
	// The camera's distance from its pivot stays between these, in metres.
	minDistance = 0.25
	maxDistance = 20000
	// emptyRadius is how much is framed of a scene or an object that has no size, in metres.
	emptyRadius = 4
)

var axes = [3]mgl32.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

// camera looks at a pivot, about which it orbits.
type camera struct {
	pivot      mgl32.Vec3
	yaw, pitch float32
	distance   float32
}

func newCamera() camera {
	return camera{yaw: mgl32.DegToRad(30), pitch: mgl32.DegToRad(-35), distance: 20}
}

func (c *camera) rotation() mgl32.Quat {
	return mgl32.QuatRotate(c.yaw, axes[1]).Mul(mgl32.QuatRotate(c.pitch, axes[0]))
}

func (c *camera) eye() mgl32.Vec3 {
	return c.pivot.Add(c.rotation().Rotate(mgl32.Vec3{0, 0, c.distance}))
}

// orbit turns the camera about its pivot, by radians to the right and down.
func (c *camera) orbit(by mgl32.Vec2) {
	c.yaw = float32(math.Remainder(float64(c.yaw-by[0]), 2*math.Pi))
	c.pitch = mgl32.Clamp(c.pitch-by[1], -math.Pi/2, math.Pi/2)
}

// look turns the camera where it stands.
func (c *camera) look(by mgl32.Vec2) {
	if by == (mgl32.Vec2{}) {
		return
	}
	eye := c.eye()
	c.orbit(by)
	c.pivot = c.pivot.Add(eye.Sub(c.eye()))
}

// move takes an offset in the camera's own space.
func (c *camera) move(by mgl32.Vec3) { c.pivot = c.pivot.Add(c.rotation().Rotate(by)) }

// zoom multiplies the distance. At the least distance it pushes the pivot ahead, so that zooming never comes to a halt.
func (c *camera) zoom(factor float32) {
	wanted := c.distance * factor
	c.distance = mgl32.Clamp(wanted, minDistance, maxDistance)
	if wanted < minDistance {
		c.move(mgl32.Vec3{0, 0, wanted - minDistance})
	}
}

// frame fits a sphere into a picture of an aspect.
func (c *camera) frame(center mgl32.Vec3, radius, aspect float32) {
	const margin = 1.05
	halfAngle := math.Atan(math.Tan(fieldOfView/2) * float64(min(aspect, 1)))
	c.pivot = center
	c.distance = mgl32.Clamp(margin*radius/float32(math.Sin(halfAngle)), minDistance, maxDistance)
}

func (c *camera) lens(area image.Rectangle, screen mgl32.Vec2) lens {
	// A screen that has not been given a size is taken to end with the area.
	screen = mgl32.Vec2{max(screen[0], float32(area.Max.X)), max(screen[1], float32(area.Max.Y))}
	return lens{
		camera: render.Camera{FieldOfView: fieldOfView, Near: max(c.distance/200, 0.02), Far: max(20*c.distance, 2000)},
		pose:   transform.Pose{Position: c.eye(), Rotation: c.rotation()},
		corner: mgl32.Vec2{float32(area.Min.X), float32(area.Min.Y)},
		size:   mgl32.Vec2{float32(area.Dx()), float32(area.Dy())},
		screen: screen,
		scale:  look.Scale(screen),
	}
}

// lens maps between the world and the window's pixels.
type lens struct {
	camera       render.Camera
	pose         transform.Pose
	corner, size mgl32.Vec2 // They are the view's area.
	screen       mgl32.Vec2
	scale        float32 // It is the pixels to a point.
}

type ray struct{ origin, direction mgl32.Vec3 }

func (l *lens) ray(pixel mgl32.Vec2) ray {
	origin, direction := l.camera.Ray(l.pose, l.size, pixel.Sub(l.corner))
	return ray{origin: origin, direction: direction}
}

// project returns false for a point that is behind the camera.
func (l *lens) project(point mgl32.Vec3) (mgl32.Vec2, bool) {
	pixel, inFront := l.camera.Project(l.pose, l.size, point)
	return pixel.Add(l.corner), inFront
}

func (l *lens) contains(pixel mgl32.Vec2) bool {
	return marquee{from: l.corner, to: l.corner.Add(l.size)}.contains(pixel)
}

// inView takes a point to the camera's own space.
func (l *lens) inView(point mgl32.Vec3) mgl32.Vec3 {
	return l.pose.Rotation.Conjugate().Rotate(point.Sub(l.pose.Position))
}

func (l *lens) depthOf(point mgl32.Vec3) float32 { return -l.inView(point)[2] }

func (l *lens) metresPerPixel(depth float32) float32 {
	return 2 * depth * float32(math.Tan(fieldOfView/2)) / l.size[1]
}

func (r ray) at(distance float32) mgl32.Vec3 { return r.origin.Add(r.direction.Mul(distance)) }

// meetPlane returns false if the plane is behind, or is met so near the horizon that a pixel would mean a huge distance.
func (r ray) meetPlane(point, normal mgl32.Vec3) (mgl32.Vec3, bool) {
	const grazing = 0.01
	slope := r.direction.Dot(normal)
	distance := point.Sub(r.origin).Dot(normal) / slope
	return r.at(distance), mgl32.Abs(slope) > grazing && distance >= 0
}
