package physics

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/systems/transform"
)

// source reads the world's tables, which may have changed since the last step.
type source struct {
	world     *ecs.World
	tree      *transform.Tree
	colliders ecs.Column[Collider]
	terrains  ecs.Column[Terrain]
	bodies    ecs.Column[Body]
	joints    ecs.Column[Joints]
	layers    ecs.Column[transform.Layer]
	positions ecs.Column[transform.Position]
	rotations ecs.Column[transform.Rotation]
}

func newSource(w *ecs.World) source {
	return source{
		world:     w,
		tree:      transform.TreeOf(w),
		colliders: ecs.Read[Collider](w),
		terrains:  ecs.Read[Terrain](w),
		bodies:    ecs.Read[Body](w),
		joints:    ecs.Read[Joints](w),
		layers:    ecs.Read[transform.Layer](w),
		positions: ecs.Read[transform.Position](w),
		rotations: ecs.Read[transform.Rotation](w),
	}
}

// poseTerms watch what places a collider, and shapeTerms what else it is made of.
func (s *source) poseTerms() []ecs.Term {
	scales := ecs.Read[transform.Scale](s.world)
	return []ecs.Term{s.positions.Optional().Changed(), s.rotations.Optional().Changed(), scales.Optional().Changed()}
}

func (s *source) shapeTerms() []ecs.Term {
	return []ecs.Term{s.layers.Optional().Changed(), s.colliders.Optional().Changed(), s.terrains.Optional().Changed()}
}

// active returns an entity's component, or nil if it has none or is inactive.
func active[T any](s *source, column ecs.Column[T], e ecs.Entity) *T {
	if value := column.Of(e); value != nil && !ecs.Has[ecs.Inactive](s.world, e) {
		return value
	}
	return nil
}

func (s *source) layer(e ecs.Entity) transform.Layer {
	if layer := s.layers.Of(e); layer != nil {
		return *layer
	}
	return 0
}

var errPose = errors.New("its world position, rotation or scale is NaN, or takes it past 1e12 metres; " + giveFinite)

func inRange(v geom.Vec) bool { return v.LenSqr() <= 3*MaxDistance*MaxDistance }

// place returns the shape of e's collider in the world or, given its body's entity and scale, about that body's origin.
// The latter comes from local poses alone, so that rounding does not change it as the body moves.
func (s *source) place(e ecs.Entity, c *Collider, owner ecs.Entity, scale mgl32.Vec3) (shape geom.Shape, err error) {
	if err := c.Check(); err != nil {
		return shape, err
	}
	if layer := s.layer(e); layer >= transform.LayerCount {
		return shape, outOfRange("layer", layer, "give one from 0 to 31")
	}

	linear, origin := s.frameOf(e, owner, scale)
	c.shapeIn(&linear, origin, &shape)
	if !inRange(shape.Centre) || !inRange(shape.Half.Add(geom.Splat(shape.Radius))) || c.Shape == ShapeMesh && !inRange(shape.Extent()) {
		return shape, errPose
	}
	return shape, nil
}

// frameOf returns what takes e's own space to the world or, given its body's entity and scale, to the space about that body's origin.
func (s *source) frameOf(e, owner ecs.Entity, scale mgl32.Vec3) (linear geom.Mat, origin geom.Vec) {
	var frame mgl32.Mat3x4
	if owner == 0 {
		frame = mgl32.Mat3x4(s.tree.WorldMatrix(e))
	} else {
		frame = mgl32.Mat3x4{0: 1, 4: 1, 8: 1}
		for member := e; member != owner && member != 0; member = s.tree.Parent(member) {
			local := mgl32.Mat3x4(s.tree.LocalPose(member).Matrix())
			kernel.Multiply(&frame, &local, &frame)
		}
		kernel.Multiply(&frame, &mgl32.Mat3x4{0: scale[0], 4: scale[1], 8: scale[2]}, &frame)
	}
	return splitMatrix(&frame)
}

func splitMatrix(m *mgl32.Mat3x4) (linear geom.Mat, origin geom.Vec) {
	column := func(i int) geom.Vec { return geom.VecOf((*mgl32.Vec3)(m[3*i:])) }
	return geom.Mat{column(0), column(1), column(2)}, column(3)
}

// shapeIn fills shape with the collider as a matrix and an origin place and scale it. The collider has passed its Check.
func (c *Collider) shapeIn(linear *geom.Mat, origin geom.Vec, shape *geom.Shape) {
	var scale geom.Vec
	shape.Centre = origin.Add(linear.Apply(geom.VecOf(&c.Offset)))
	shape.Axes, scale = linear.Axes()
	least := geom.Splat(minHalfSize)
	switch c.Shape {
	case ShapeSphere:
		shape.Kind = geom.Sphere
		shape.Radius = max(float64(c.Radius)*max(scale.X, scale.Y, scale.Z), minHalfSize)
	case ShapeCapsule:
		shape.Kind = geom.Capsule
		shape.Radius = max(float64(c.Radius)*max(scale.X, scale.Z), minHalfSize)
		shape.Half.Y = max(float64(c.Height)*scale.Y/2-shape.Radius, 0)
	case ShapeCylinder:
		radius := float64(c.Radius) * max(scale.X, scale.Z)
		shape.Kind = geom.Cylinder
		shape.Half = geom.Vec{X: radius, Y: float64(c.Height) * scale.Y / 2, Z: radius}.Greatest(least)
	case ShapeConvex:
		shape.Kind = geom.Convex
		shape.Hull, _ = c.hull()
		shape.Centre = shape.Centre.Add(linear.Apply(shape.Hull.Centre()))
		shape.Half = shape.Hull.Half().Mul(scale).Greatest(least)
		mirrorLike(&shape.Axes, linear)
	case ShapeMesh:
		surface, _ := c.surface()
		*shape = surface.Placed(new(invertible(linear, shape.Axes, scale)), shape.Centre)
	default:
		shape.Kind = geom.Box
		shape.Half = geom.VecOf(&c.Size).Mul(scale).Scale(0.5).Greatest(least)
	}
	if !c.rotates() {
		shape.Axes = geom.Identity
	}
}

// mirrorLike turns each axis round that points against a matrix's column.
func mirrorLike(axes, linear *geom.Mat) {
	for i := range axes {
		if axes[i].Dot(linear[i]) < 0 {
			axes[i] = axes[i].Neg()
		}
	}
}

// invertible returns a matrix, given with its nearest axes and scale, after thickening it where it would flatten a mesh.
func invertible(linear *geom.Mat, axes geom.Mat, scale geom.Vec) geom.Mat {
	least := 1e-9 * max(scale.X, scale.Y, scale.Z, 1)
	result := *linear
	for i, reach := range [3]float64{scale.X, scale.Y, scale.Z} {
		if reach < least {
			result[i] = result[i].MulAdd(axes[i], 2*least)
		}
	}
	return result
}

// rotates reports whether the shape's axes follow the entity's.
func (c *Collider) rotates() bool { return c.Shape != ShapeSphere && c.Shape != ShapeAABB }
