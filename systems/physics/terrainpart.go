package physics

import (
	"errors"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

// A terrain is a part whose shape is only its bounds. Its ground is kept apart, so that parts hold no pointers.

type partGround struct {
	part id
	ground
}

var errTerrainBody = errors.New("its terrain has a Body at or above it; remove that, and move the terrain by its transform")

func (p *part) isTerrain() bool { return p.shape.Kind == geom.Ground }

// readTerrain returns the collider that a terrain counts as.
func (s *simulation) readTerrain(e ecs.Entity, t *Terrain) (Collider, ground, geom.Shape, error) {
	g, bounds, err := s.source.placeTerrain(e, t)
	if err == nil && s.nearestBody(e) != 0 {
		err = errTerrainBody
	}
	return Collider{Shape: ShapeAABB, Friction: t.Friction, Bounce: t.Bounce, Static: true}, g, bounds, err
}

// setGround takes the zero ground for a part that is no terrain, and reports whether that is a change.
func (s *state) setGround(at id, g ground) (changed bool) {
	i := s.groundIndex(at)
	switch {
	case i < 0 && g.heightMap == nil || i >= 0 && s.grounds[i].ground == g:
		return false
	case i < 0:
		s.grounds = append(s.grounds, partGround{at, g})
	case g.heightMap == nil:
		s.grounds = slices.Delete(s.grounds, i, i+1)
	default:
		s.grounds[i].ground = g
	}
	return true
}

func (s *state) groundIndex(at id) int {
	return slices.IndexFunc(s.grounds, func(g partGround) bool { return g.part == at })
}

func (s *state) field(at id) geom.Field { return s.grounds[s.groundIndex(at)].field() }

// terrainSide returns which of a pair's parts is a terrain, or -1. Two terrains are never a pair.
func (s *state) terrainSide(p *pair) int {
	for side := 0; side < 2 && len(s.grounds) > 0; side++ {
		if s.part(p.parts[side]).isTerrain() {
			return side
		}
	}
	return -1
}

// castAt is geom.Cast against any part.
func (s *state) castAt(shape *geom.Shape, target id, motion geom.Vec, limit float64) (time float64, hit bool) {
	if p := s.part(target); !p.isTerrain() {
		return geom.Cast(shape, &p.shape, motion, limit, 0)
	}
	field := s.field(target)
	time, _, hit = field.Cast(shape, motion, limit)
	return time, hit
}

// senseTerrain is senseOverlap for a pair with a terrain.
func (s *simulation) senseTerrain(at id, side int) bool {
	pair := s.pair(at)
	field := s.field(pair.parts[side])
	p := s.part(pair.parts[1-side])
	var m geom.Manifold
	time := 1.0
	touches := field.Touches(&p.shape, geom.Arrived, &m)
	if pair.touchingAt == 0 && p.motion.Len() > min(p.swing, p.shape.InnerRadius()) {
		start := p.shape
		start.Centre = start.Centre.Sub(p.motion)
		if first, impact, hit := field.Cast(&start, p.motion, 1); hit && (first > 0 || touches) {
			time = first
			m = impact
			touches = true
		}
	}
	if touches {
		s.touch(at, m.Middle(slop), m.Normal.Scale(float64(2*side-1)), 0, time)
	}
	return touches
}

// cast is index.cast for one terrain. With a gap it visits each facet, as a walker overlooks those that it only runs along.
func (g *ground) cast(shape *geom.Shape, direction geom.Vec, distance, gap float64, visit func(at float64, m geom.Manifold) float64) {
	field := g.field()
	if gap > 0 {
		field.Sweep(shape, direction, distance, gap, visit)
	} else if at, m, hit := field.Cast(shape, direction, distance); hit && m.Separation >= -geom.Arrived {
		visit(at, m)
	}
}

// overlaps finds the deepest place only if there is a gap, as a query without one has no use for it.
func (g *ground) overlaps(shape *geom.Shape, gap float64, m *geom.Manifold) bool {
	field := g.field()
	if gap > 0 {
		return field.Deepest(shape, gap, m)
	}
	return field.Touches(shape, gap, m)
}
