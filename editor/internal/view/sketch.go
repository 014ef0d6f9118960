package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

// What is drawn over the scene is scaled about the eye, which does not change how it looks, until it lies at one of these depths.
// So the gizmo is always in front of the markers, and nothing is clipped.
const (
	marqueeDepth = 1
	gizmoDepth   = 20
	markerDepth  = 200
)

var flatMaterial = asset.Material{Color: mgl32.Vec3{1, 1, 1}, Unlit: true, DoubleSided: true}

// sketch draws shapes over the scene, through an overlay camera at the origin of the editor's own world.
type sketch struct {
	world  *ecs.World
	entity ecs.Entity
	lens   *lens
	shapes shapes
	shrink float32 // It takes the depth of what is being drawn to gizmoDepth.
}

// shapes is the component that draws them all. Their poses are in the camera's space.
type shapes []shape

type shape struct {
	renderer render.MeshRenderer
	pose     transform.Pose
}

func newSketch(w *ecs.World) sketch {
	render.AddExtractor(w, func(d *render.Drawing, all *shapes) {
		for _, s := range *all {
			d.Add(s.renderer, s.pose)
		}
	})
	return sketch{world: w, entity: w.Spawn(transform.Position{}, shapes(nil))}
}

func (s *sketch) begin(l *lens) {
	s.lens = l
	s.shapes = s.shapes[:0]
}

// finish shows what has been added since begin.
func (s *sketch) finish() {
	if len(s.shapes) == 0 {
		s.hide()
		return
	}
	l := s.lens
	ecs.Set(s.world, s.entity, s.shapes)
	ecs.Set(s.world, s.entity, render.Camera{
		FieldOfView: fieldOfView,
		Overlay:     true,
		Viewport: render.Viewport{
			Left:   l.corner[0] / l.screen[0],
			Top:    l.corner[1] / l.screen[1],
			Width:  l.size[0] / l.screen[0],
			Height: l.size[1] / l.screen[1],
		},
	})
}

// hide takes the camera away, since even one that sees nothing costs a copy of the picture.
func (s *sketch) hide() {
	if ecs.Has[render.Camera](s.world, s.entity) {
		ecs.Remove[render.Camera](s.world, s.entity)
	}
}

// centerOn says about where in the world the solids that follow are.
func (s *sketch) centerOn(point mgl32.Vec3) { s.shrink = gizmoDepth / s.lens.depthOf(point) }

// solid adds a mesh at a pose in the world.
func (s *sketch) solid(mesh *asset.Mesh, pose transform.Pose, color mgl32.Vec4) {
	s.shapes = append(s.shapes, shape{
		renderer: render.MeshRenderer{Mesh: mesh, Material: &flatMaterial, Tint: color},
		pose: transform.Pose{
			Position: s.lens.inView(pose.Position).Mul(s.shrink),
			Rotation: s.lens.pose.Rotation.Conjugate().Mul(pose.Rotation),
			Scale:    pose.Scale.Mul(s.shrink),
		},
	})
}

// along adds an upright mesh, such as a cylinder, turned and stretched to reach from one point to another.
func (s *sketch) along(mesh *asset.Mesh, from, to mgl32.Vec3, width float32, color mgl32.Vec4) {
	span := to.Sub(from)
	// mgl32.QuatBetweenVectors is some degrees out for a span that points nearly down.
	pitch := math.Atan2(math.Hypot(float64(span[0]), float64(span[2])), float64(span[1]))
	yaw := math.Atan2(float64(span[0]), float64(span[2]))
	s.solid(mesh, transform.Pose{
		Position: from.Add(span.Mul(0.5)),
		Rotation: mgl32.QuatRotate(float32(yaw), axes[1]).Mul(mgl32.QuatRotate(float32(pitch), axes[0])),
		Scale:    mgl32.Vec3{width, span.Len(), width},
	}, color)
}

func (s *sketch) line(from, to mgl32.Vec3, width float32, color mgl32.Vec4) {
	s.along(asset.Cylinder(), from, to, width, color)
}

// rectangle adds a flat picture between two of the window's pixels.
func (s *sketch) rectangle(from, to mgl32.Vec2, depth float32, material *asset.Material, color mgl32.Vec4) {
	l := s.lens
	metres := l.metresPerPixel(depth)
	center := from.Add(to).Sub(l.size).Mul(0.5).Sub(l.corner).Mul(metres)
	size := to.Sub(from).Mul(metres)
	s.shapes = append(s.shapes, shape{
		renderer: render.MeshRenderer{Mesh: asset.Plane(), Material: material, Tint: color},
		pose: transform.Pose{
			Position: mgl32.Vec3{center[0], -center[1], -depth},
			Rotation: mgl32.QuatRotate(math.Pi/2, axes[0]),
			Scale:    mgl32.Vec3{size[0], 1, size[1]},
		},
	})
}
