//go:build !amd64

package geom

func (s *slabs) reach(n *meshNode, distances *[nodeWidth]float32) uint32 {
	return s.reachScalar(n, distances)
}
