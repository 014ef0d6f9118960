package geom

import "github.com/facet/facet/internal/math/kernel"

func (s *slabs) reach(n *meshNode, distances *[nodeWidth]float32) uint32 {
	if kernel.HasVectorUnit {
		return reachVector(s, n, distances)
	}
	return s.reachScalar(n, distances)
}

// reachVector gives the same bits as reachScalar.
//
//go:noescape
func reachVector(s *slabs, n *meshNode, distances *[nodeWidth]float32) uint32
