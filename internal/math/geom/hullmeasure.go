package geom

import "math"

// evenScaleTolerance is how far the scales along a hull's axes may differ and count as one. Float32 transforms round by less.
const evenScaleTolerance = 1e-6

// hullExtent is Extent for a Convex. It is exact, because a pair that a loose box lets through costs far more than this loop.
func (s *Shape) hullExtent() Vec {
	toWorld := s.scaledAxes()
	// Magnitudes sort as their bits do, and an integer maximum needs no branch.
	var x, y, z uint64
	for _, vertex := range s.Hull.vertices {
		p := toWorld.Apply(vertex)
		x = max(x, math.Float64bits(p.X)<<1)
		y = max(y, math.Float64bits(p.Y)<<1)
		z = max(z, math.Float64bits(p.Z)<<1)
	}
	return Vec{math.Float64frombits(x >> 1), math.Float64frombits(y >> 1), math.Float64frombits(z >> 1)}
}

// evenScale returns the scale that gives the hull a size, and whether that is the same along every axis.
func (h *Hull) evenScale(half Vec) (float64, bool) {
	scale := half.div(h.half)
	return scale.X, math.Abs(scale.Y-scale.X)+math.Abs(scale.Z-scale.X) <= evenScaleTolerance*scale.X
}

func (h *Hull) innerRadiusAt(half Vec) float64 {
	if scale, even := h.evenScale(half); even {
		return scale * h.innerRadius
	}
	return h.nearestFace(half)
}

func (h *Hull) outerRadiusAt(half Vec) float64 {
	if scale, even := h.evenScale(half); even {
		return scale * h.outerRadius
	}
	return h.furthestVertex(half)
}

// nearestFace returns the distance from the centre to the nearest face, for a hull of some size.
func (h *Hull) nearestFace(half Vec) float64 {
	inverse := Splat(1).div(half)
	var most float64
	for i := range h.faces {
		if square := h.faces[i].plane.Mul(inverse).LenSqr(); square > most {
			most = square
		}
	}
	if most == 0 {
		return 0 // The hull is scaled flat.
	}
	return 1 / math.Sqrt(most)
}

// furthestVertex returns the distance from the centre to the furthest vertex, for a hull of some size.
func (h *Hull) furthestVertex(half Vec) float64 {
	var most float64
	for _, vertex := range h.vertices {
		if square := vertex.Mul(half).LenSqr(); square > most {
			most = square
		}
	}
	return math.Sqrt(most)
}

// inertiaAt returns the inertia tensor along the hull's own axes, for some size and a mass of 1.
func (h *Hull) inertiaAt(half Vec) Mat {
	covariance := Mat{
		h.covariance[0].Mul(half).Scale(half.X),
		h.covariance[1].Mul(half).Scale(half.Y),
		h.covariance[2].Mul(half).Scale(half.Z),
	}
	inertia := Diagonal(Splat(covariance.Trace()))
	inertia.AddScaled(&covariance, -1)
	return inertia
}

// integrate returns the volume inside closed triangles, its centroid, and the mean outer product of its points.
// It sums over the tetrahedra between each triangle and the origin.
func integrate(vertices []Vec, triangles [][3]uint8) (volume float64, centroid Vec, moments Mat) {
	var weighted Mat
	for _, t := range triangles {
		a, b, c := vertices[t[0]], vertices[t[1]], vertices[t[2]]
		part := a.Dot(b.Cross(c)) / 6
		sum := a.Add(b).Add(c)
		volume += part
		centroid = centroid.MulAdd(sum, part/4)
		for _, p := range [4]Vec{a, b, c, sum} {
			weighted.AddScaled(&Mat{p.Scale(p.X), p.Scale(p.Y), p.Scale(p.Z)}, part/20)
		}
	}
	moments.AddScaled(&weighted, 1/volume)
	return volume, centroid.Scale(1 / volume), moments
}
