package physics

import (
	"errors"
	"fmt"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/values/wire"
)

// This file is the physics' part in WriteState and ReadState. Hulls and surfaces are not sent, but built again from their assets.

func init() {
	wire.Omit[*geom.Hull]()
	wire.Add(wire.Standard, storeSurface, restoreSurface)
}

// storedSurface is empty for a mesh, which its fixture's settings name.
type storedSurface struct{ HeightMap *asset.HeightMap }

func storeSurface(surface *geom.Surface) (storedSurface, error) {
	return storedSurface{HeightMap: heightMapOf(surface)}, nil
}

func restoreSurface(stored storedSurface) (*geom.Surface, error) {
	switch {
	case stored.HeightMap == nil:
		return &geom.Surface{}, nil // It stands in until completeState.
	case stored.HeightMap.Data().Columns == 0:
		return nil, errors.New("the terrain's height map is empty")
	}
	return heightFieldOf(stored.HeightMap), nil
}

// heightMapOf returns nil unless there is a surface, and that is a terrain's.
func heightMapOf(surface *geom.Surface) *asset.HeightMap {
	if surface == nil {
		return nil
	}
	heightMap, _ := surface.Source.(*asset.HeightMap)
	return heightMap
}

// check returns an error unless a world can be stepped. That is the Space's own, or one that holds a state which is being read.
func (s *spaceInternals) check(world any) error {
	w := world.(*ecs.World)
	sim := ecs.Resource[state](w)
	if sim == nil {
		sim = new(newState())
	}
	if err := checkState(sim); err != nil {
		return fmt.Errorf("the physics' state: %w", err)
	}
	return checkRows(w, sim, s.index.world.IsLocal)
}

// completeState gives each fixture its hull or its mesh. A world that has no state gets an empty one, to replace the reader's.
func completeState(world any) {
	w := world.(*ecs.World)
	s := ecs.Resource[state](w)
	if s == nil {
		ecs.SetResource(w, newState())
		return
	}
	for i := range s.fixtures.All() {
		shape := &s.fixture(id(i)).shape
		settings := &s.fixtureDetail(id(i)).settings
		switch {
		case shape.Kind == geom.Convex:
			shape.Hull, _ = settings.hull()
		case shape.Kind == geom.Triangles && heightMapOf(shape.Surface) == nil:
			shape.Surface, _ = settings.surface()
		}
	}
}

// arrived has the next step and the next query read every row. That finds all that the sender had yet to read,
// and it brings each shape and joint of the state into line with its row before anything uses them.
func (s *spaceInternals) arrived() {
	s.link.reset()
	s.index.reset()
}
