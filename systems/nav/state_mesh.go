package nav

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
)

// Carving costs by the product of the volumes and the cells under them, and a link that is far from any ground searches the whole mesh.
// These limits keep both in proportion to what is read.
const (
	// carveWorkPerVolume is how many cells each volume may add to the work, which is those of about 24 tiles with one floor.
	carveWorkPerVolume = 1 << 17
	// carveWorkPerCell is how many volumes may cover the whole mesh besides.
	carveWorkPerCell = 64
	// tileWork is what a tile counts for without its cells.
	tileWork = 256
	// workPerLink is how many buckets and polygons the search for a link's ends may look at, on average.
	workPerLink = 1 << 15
	// wholeSearches is how often the links may search the whole mesh besides.
	wholeSearches = 64
)

// storedPolyMesh is what a Mesh's bake found of the scenery, and what it was last carved with. The polygons follow from those.
type storedPolyMesh struct {
	// Entity, Settings and Source are those that it was baked for. With no Entity it is a blank, and has nothing else.
	Entity   ecs.Entity
	Settings Settings
	Source   *asset.Mesh
	// Centre and Size are those of the box that was baked.
	Centre, Size mgl32.Vec3
	// Failure says why the Source could not be baked.
	Failure string
	Tiles   []storedTile
	Volumes []storedVolume
	Links   []Link // in the world
}

// storedVolume has its Footprint in cells. The Cost of an obstacle is 0.
type storedVolume struct {
	Footprint         []mgl32.Vec2
	Bottom, Top, Cost float32
}

func storePolyMesh(m *polyMesh) (storedPolyMesh, error) {
	if m.key.isBlank() {
		return storedPolyMesh{}, nil
	}
	stored := storedPolyMesh{Entity: m.key.entity, Settings: m.key.settings, Source: m.key.source, Centre: m.centre, Size: m.Size}
	if m.failure != nil {
		stored.Failure = m.failure.Error()
	}
	for i, cells := range m.tileCells {
		stored.Tiles = append(stored.Tiles, storeTile(cells))
		if _, err := stored.Tiles[i].countCells(m.layout, i); err != nil {
			return stored, stored.refusal(err)
		}
	}
	for _, v := range m.volumes {
		into := storedVolume{Bottom: v.bottom, Top: v.top, Cost: v.cost}
		for _, corner := range v.footprint[:v.corners] {
			into.Footprint = append(into.Footprint, corner.vec2())
		}
		stored.Volumes = append(stored.Volumes, into)
	}
	for _, l := range m.linkEnds {
		stored.Links = append(stored.Links, Link{Start: l.start, End: l.end, Cost: l.cost, OneWay: l.oneWay})
	}
	if err := errors.Join(checkCentre(m.centre), m.checkCarveWork(m.volumes), m.checkLinkWork()); err != nil {
		return stored, stored.refusal(err)
	}
	return stored, nil
}

func restorePolyMesh(stored storedPolyMesh) (*polyMesh, error) {
	if stored.Entity == 0 {
		return &polyMesh{}, nil
	}
	mods, err := stored.modifiers()
	if err != nil {
		return nil, stored.refusal(err)
	}
	plan, err := stored.floorPlan()
	if err != nil {
		return nil, stored.refusal(err)
	}
	if err := plan.checkCarveWork(mods.volumes); err != nil {
		return nil, stored.refusal(err)
	}
	m := newPolyMesh(plan, &mods, nil, 1)
	m.placeLinks(m.linkBudget())
	if err := m.checkLinkWork(); err != nil {
		return nil, stored.refusal(err)
	}
	m.key = meshKey{bakeKey{entity: stored.Entity, settings: stored.Settings}, stored.Source}
	return m, nil
}

func (s *storedPolyMesh) refusal(err error) error {
	return fmt.Errorf("the bake of the Mesh of %v: %w", s.Entity, err)
}

func (s *storedPolyMesh) floorPlan() (*floorPlan, error) {
	mesh := Mesh{Settings: s.Settings}
	mesh.Size = s.Size
	if err := errors.Join(mesh.Check(), checkCentre(s.Centre)); err != nil {
		return nil, err
	}
	l := newLayout(mesh.WithDefaults(), s.Centre, s.Source != nil)
	if tiles := l.tiles[0] * l.tiles[1]; len(s.Tiles) != tiles {
		return nil, fmt.Errorf("it has %d tiles, where its settings make %d", len(s.Tiles), tiles)
	}
	plan := &floorPlan{layout: l, tileCells: make([][]cell, len(s.Tiles))}
	if s.Failure != "" {
		plan.failure = errors.New(s.Failure)
	}
	for i := range s.Tiles {
		cells, err := s.Tiles[i].cells(l, i)
		if err != nil {
			return nil, fmt.Errorf("tile %d: %w", i, err)
		}
		plan.tileCells[i] = cells
	}
	return plan, nil
}

// modifiers takes any points, as an entity's pose can put them anywhere.
func (s *storedPolyMesh) modifiers() (mods modifiers, err error) {
	for _, stored := range s.Volumes {
		v := volume{corners: len(stored.Footprint), bottom: stored.Bottom, top: stored.Top, cost: stored.Cost}
		if v.corners == 0 || v.corners > len(v.footprint) {
			return mods, fmt.Errorf("an obstacle or an area has %d corners", v.corners)
		}
		if err := checkCost(v.cost); err != nil && v.cost != 0 {
			return mods, fmt.Errorf("an area: %w", err)
		}
		first := pointOf(stored.Footprint[0])
		v.bounds = rectangle{first, first}
		for i, corner := range stored.Footprint {
			v.footprint[i] = pointOf(corner)
			v.bounds = v.bounds.including(v.footprint[i])
		}
		mods.volumes = append(mods.volumes, v)
	}
	for _, l := range s.Links {
		if err := checkCost(l.Cost); err != nil {
			return mods, fmt.Errorf("a link: %w", err)
		}
		mods.links = append(mods.links, linkEnds{start: l.Start, end: l.End, cost: l.Cost, oneWay: l.OneWay})
	}
	return mods, nil
}

func (p *floorPlan) checkCarveWork(volumes []volume) error {
	budget := int64(len(volumes)) * carveWorkPerVolume
	for _, cells := range p.tileCells {
		budget += carveWorkPerCell * int64(tileWork+len(cells))
	}
	for i := range volumes {
		p.eachTile(volumes[i].bounds, func(tile int) { budget -= int64(tileWork + len(p.tileCells[tile])) })
		if budget < 0 {
			return fmt.Errorf("its obstacles and areas cover it more than %d times over; use fewer that are large", carveWorkPerCell)
		}
	}
	return nil
}

func (m *polyMesh) linkBudget() int {
	budget := int64(len(m.linkEnds))*workPerLink + wholeSearches*int64(len(m.buckets.ends)+len(m.buckets.polygons))
	return int(min(budget, math.MaxInt32))
}

func (m *polyMesh) checkLinkWork() error {
	if m.linkWork > m.linkBudget() {
		return errors.New("too many links are far from its ground; move them to it, or make them inactive")
	}
	return nil
}
