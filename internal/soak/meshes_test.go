package soak

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/physics"
)

func (s *sandbox) addMeshCollider(n *node) {
	model := s.pyramid()
	mesh := model.Parts[0].Mesh
	c := oneOf(s.round,
		facade.NewMeshCollider(mesh), facade.NewModelCollider(model), facade.NewConvexCollider(mesh), facade.NewModelConvexCollider(model))
	c.SetTrigger(s.oneIn(6))
	s.attach(n, s.mark(colliderPart, c))
	s.saw("mesh colliders added")
}

// meshOf returns the mesh that an object's collider is made from, or nil.
func meshOf(o *facade.GameObject) *asset.Mesh {
	switch c := o.GetCollider(); {
	case c == nil:
		return nil
	case c.GetModel() != nil:
		return c.GetModel().Parts[0].Mesh
	default:
		return c.GetMesh()
	}
}

// mendMeshBodies makes each body that has come to have a mesh collider kinematic, since a step refuses a dynamic one.
func (s *sandbox) mendMeshBodies() {
	for _, n := range s.nodes {
		if c := n.object.GetCollider(); c != nil && c.GetShape() == physics.ShapeMesh {
			if body := facade.GetComponentInParent[*facade.Rigidbody](n.object); body != nil && !body.IsKinematic() {
				body.SetKinematic(true)
			}
		}
	}
}

// castAtMesh compares a ray with a test of every triangle. It keeps to roots, which cannot be sheared.
func (s *sandbox) castAtMesh(*node) {
	n := s.pickWhere(func(n *node) bool { return n.parent == nil && meshOf(n.object) != nil })
	if n == nil {
		return
	}
	matrix := s.worldMatrix(n)
	inside := mgl32.TransformCoordinate(mgl32.Vec3{0, 0.2, 0}.Add(s.vector(0.05)), matrix)
	origin := mgl32.TransformCoordinate(s.rotation().Rotate(up).Mul(6), matrix)
	direction := inside.Sub(origin).Normalize()
	want := float32(math.Inf(1))
	corners := meshOf(n.object).Data().Positions
	for i := 0; i < len(corners); i += 3 {
		a := mgl32.TransformCoordinate(corners[i], matrix)
		b := mgl32.TransformCoordinate(corners[i+1], matrix)
		c := mgl32.TransformCoordinate(corners[i+2], matrix)
		// The ray meets the triangle where origin + t direction = a + u (b - a) + v (c - a).
		t, u, v := mgl32.Mat3FromCols(direction.Mul(-1), b.Sub(a), c.Sub(a)).Inv().Mul3x1(origin.Sub(a)).Elem()
		if t > 0 && min(u, v, 1-u-v) > -1e-4 {
			want = min(want, t)
		}
	}
	for _, hit := range s.scene.RaycastAll(origin, direction, 1000, facade.IncludeTriggers()) {
		if hit.Object == n.object && mgl32.Abs(hit.Distance-want) < 0.02+1e-4*origin.Len() {
			s.saw("rays that hit a mesh or a hull")
			return
		}
	}
	s.fail("a ray from %v along %v does not hit %q at %v", origin, direction, n.name, want)
}
