package physics

import (
	"errors"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

// terrainFixture is the ground of a fixture that is a terrain, whose own shape is only its bounds.
// The ground is kept apart, so that fixtures hold no pointers.
type terrainFixture struct {
	fixture id
	placedTerrain
}

var errTerrainBody = errors.New("its terrain has a Body at or above it; remove that, and move the terrain by its transform")

func (f *fixture) isTerrain() bool { return f.shape.Kind == geom.Ground }

// readTerrain returns the collider that a terrain counts as, with its ground and its bounds.
func (s *simulation) readTerrain(e ecs.Entity, t *Terrain) (Collider, placedTerrain, geom.Shape, error) {
	g, bounds, err := s.source.placeTerrain(e, t)
	if err == nil && s.nearestBody(e) != 0 {
		err = errTerrainBody
	}
	return Collider{Shape: ShapeAABB, Friction: t.Friction, Bounce: t.Bounce, Static: true}, g, bounds, err
}

// setTerrain sets a fixture's ground, which is zero for one that is not a terrain. It reports whether that is a change.
func (s *simulation) setTerrain(fixtureID id, g placedTerrain) (changed bool) {
	i := s.terrainIndex(fixtureID)
	switch {
	case i < 0 && g.heightMap == nil,
		i >= 0 && s.terrains[i].placedTerrain == g:
		return false
	case i < 0:
		s.terrains = append(s.terrains, terrainFixture{fixture: fixtureID, placedTerrain: g})
	case g.heightMap == nil:
		s.terrains = slices.Delete(s.terrains, i, i+1)
	default:
		s.terrains[i].placedTerrain = g
	}
	s.terrainsChanged = true
	return true
}

func (s *state) terrainIndex(fixtureID id) int {
	return slices.IndexFunc(s.terrains, func(g terrainFixture) bool { return g.fixture == fixtureID })
}

func (s *state) heightField(fixtureID id) geom.HeightField {
	return s.terrains[s.terrainIndex(fixtureID)].heightField()
}

// terrainSide returns which of a pair's fixtures is a terrain, or -1. Two terrains are never a pair.
func (s *state) terrainSide(p *pair) int {
	if len(s.terrains) == 0 {
		return -1
	}
	for side := range 2 {
		if s.fixture(p.fixtures[side]).isTerrain() {
			return side
		}
	}
	return -1
}

// castAt is geom.Cast against a fixture, which may be a terrain.
func (s *state) castAt(shape *geom.Shape, target id, motion geom.Vec, limit float64) (time float64, hit bool) {
	if f := s.fixture(target); !f.isTerrain() {
		return geom.Cast(shape, &f.shape, motion, limit, 0)
	}
	field := s.heightField(target)
	time, _, hit = field.Cast(shape, motion, limit)
	return time, hit
}

// cast is queryIndex.cast for one terrain. With a gap it visits every triangle that is hit and not just the first,
// because a character ignores those that it only runs along.
func (g *placedTerrain) cast(
	shape *geom.Shape, direction geom.Vec, distance, gap float64, visit func(at float64, m geom.Manifold) float64,
) {
	field := g.heightField()
	if gap > 0 {
		field.Sweep(shape, direction, distance, gap, visit)
	} else if at, m, hit := field.Cast(shape, direction, distance); hit && m.Separation >= -geom.CastTolerance {
		visit(at, m)
	}
}

// overlaps reports whether a shape is within a gap of the terrain. It searches for the deepest place
// only if there is a gap, because only a character's query has one, and no other needs the manifold.
func (g *placedTerrain) overlaps(shape *geom.Shape, gap float64, m *geom.Manifold) bool {
	field := g.heightField()
	if gap > 0 {
		return field.Deepest(shape, gap, m)
	}
	return field.Touches(shape, gap, m)
}
