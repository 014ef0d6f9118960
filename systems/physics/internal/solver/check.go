package solver

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
)

// IsSound reports whether a warm start, which may have been forged, can be loaded.
// Its numbers may be anything, as they are after a step that has diverged.
func (w *WarmStart) IsSound() bool { return w.count >= 0 && w.count <= geom.MaxPoints }

// HasManifold reports whether Manifold gives one that has points and a normal.
func (w *WarmStart) HasManifold() bool {
	if !w.IsSound() {
		return false
	}
	for i := range w.points[:w.count] {
		if !geom.VecOf(&w.points[i].anchor).Finite() {
			return false
		}
	}
	return w.count > 0 && math.Abs(w.Normal().LenSqr()-1) < 0.01
}
