package nav

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// storedGround is what a Grid's bake found of the scenery. The regions and the tables for queries follow from it.
type storedGround struct {
	// Entity and Settings are those that it was baked for. With no Entity it is a blank, and has nothing else.
	Entity   ecs.Entity
	Settings Settings
	Centre   mgl32.Vec3
	// These go by cell, with the border.
	Heights  []float32
	Walkable []bool
}

func storeGround(g *ground) (storedGround, error) {
	if g.key.isBlank() {
		return storedGround{}, nil
	}
	stored := storedGround{
		Entity:   g.key.entity,
		Settings: g.key.settings,
		Centre:   g.bakedAbout,
		Heights:  g.heights,
		Walkable: make([]bool, len(g.regions)),
	}
	for i, region := range g.regions {
		stored.Walkable[i] = region != 0
	}
	return stored, stored.check()
}

func restoreGround(stored storedGround) (*ground, error) {
	if stored.Entity == 0 {
		return &ground{}, nil
	}
	if err := stored.check(); err != nil {
		return nil, err
	}
	key := bakeKey{entity: stored.Entity, settings: stored.Settings}
	g := newGround(key, stored.Settings.WithDefaults(), stored.Centre)
	copy(g.heights, stored.Heights)
	g.numberRegions(stored.Walkable)
	g.precompute()
	return g, nil
}

func (s *storedGround) check() error {
	if err := s.checkCells(); err != nil {
		return fmt.Errorf("the bake of the Grid of %v: %w", s.Entity, err)
	}
	return nil
}

func (s *storedGround) checkCells() error {
	if err := errors.Join(s.Settings.Check(), checkCentre(s.Centre)); err != nil {
		return err
	}
	innerColumns, innerRows := s.Settings.WithDefaults().cells()
	columns := int(innerColumns) + 2
	cells := columns * (int(innerRows) + 2)
	if len(s.Heights) != cells || len(s.Walkable) != cells {
		return fmt.Errorf("it has %d heights and %d cells, where its settings make %d", len(s.Heights), len(s.Walkable), cells)
	}
	if slices.ContainsFunc(s.Heights, isTooFar) {
		return errors.New("a height is NaN, or too far from the origin")
	}
	onBorder := slices.Contains(s.Walkable[:columns], true) || slices.Contains(s.Walkable[cells-columns:], true)
	for first := columns; first < cells; first += columns {
		onBorder = onBorder || s.Walkable[first-1] || s.Walkable[first]
	}
	if onBorder {
		return errors.New("a cell of its border is walkable")
	}
	return nil
}

// numberRegions finds the regions by flood fill. Their numbers may differ from the bake's, but are only ever compared.
func (g *ground) numberRegions(walkable []bool) {
	var region int32
	var stack []int
	for seed := range walkable {
		if !walkable[seed] || g.regions[seed] != 0 {
			continue
		}
		region++
		g.regions[seed] = region
		stack = append(stack, seed)
		for len(stack) > 0 {
			i := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, j := range [...]int{i - g.columns, i + g.columns, i - 1, i + 1} {
				if walkable[j] && g.regions[j] == 0 {
					g.regions[j] = region
					stack = append(stack, j)
				}
			}
		}
	}
}
