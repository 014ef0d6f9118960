package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// poseInterpolator says where moving bodies, and their descendants, are drawn in a frame that falls between two fixed steps.
type poseInterpolator struct {
	tree     *transform.Tree
	space    *physics.Space // nil in a world with no engine
	fraction float32

	// These three are a sparse set. An entry of sparse counts only if it leads to its own entity, so it is never cleared.
	entities []ecs.Entity
	matrices []transform.WorldMatrix
	sparse   []int32 // indices into those, by entity index

	ended []ecs.Entity // These were interpolated in the last frame, and are not in this one.
}

// update interpolates the matrices for this frame.
func (p *poseInterpolator) update(w *ecs.World, tree *transform.Tree) {
	p.tree = tree
	p.space = ecs.Resource[physics.Space](w) // Making one for an engine without physics would change its hash.
	p.ended = append(p.ended[:0], p.entities...)
	p.entities = p.entities[:0]
	p.matrices = p.matrices[:0]
	clock := ecs.Resource[systems.Clock](w)
	if clock == nil || p.space == nil {
		return
	}

	p.fraction = clock.StepFraction()
	for e, matrix := range p.space.DrawnMatrices(p.fraction) {
		p.sparse = grow.ToLen(p.sparse, e.Index()+1)
		p.sparse[e.Index()] = int32(len(p.entities))
		p.entities = append(p.entities, e)
		p.matrices = append(p.matrices, matrix)
	}
	p.ended = slices.DeleteFunc(p.ended, func(e ecs.Entity) bool { return p.matrix(e) != nil })
}

// pose returns the world pose at which an entity is drawn, whether or not it is interpolated.
func (p *poseInterpolator) pose(e ecs.Entity) transform.Pose {
	if len(p.entities) == 0 {
		return p.tree.WorldPose(e)
	}
	return p.space.DrawnPose(e, p.fraction)
}

// matrix returns an entity's interpolated world matrix, or nil if it is drawn where it is.
func (p *poseInterpolator) matrix(e ecs.Entity) *transform.WorldMatrix {
	if e.Index() >= len(p.sparse) {
		return nil
	}
	i := int(p.sparse[e.Index()])
	if i >= len(p.entities) || p.entities[i] != e {
		return nil
	}
	return &p.matrices[i]
}

// drawnMatrices finds the matrices at which entities are drawn in this frame.
type drawnMatrices struct {
	interpolator *poseInterpolator
	column       ecs.Column[transform.WorldMatrix]
}

// of returns nil for an entity that is neither interpolated nor has a WorldMatrix.
func (m *drawnMatrices) of(e ecs.Entity) *mgl32.Mat3x4 {
	if matrix := m.interpolator.matrix(e); matrix != nil {
		return (*mgl32.Mat3x4)(matrix)
	}
	return (*mgl32.Mat3x4)(m.column.Of(e))
}
