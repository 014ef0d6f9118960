package nav

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

func randomFrom(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
}

func oneOf[T any](r *rand.Rand, values ...T) T { return values[r.IntN(len(values))] }

// strangeNumber is mostly within a range, and otherwise far outside it.
func strangeNumber(r *rand.Rand, size float32) float32 {
	if r.IntN(20) == 0 {
		return oneOf(r, 0, 1e-40, 1e9, -1e9, 3e38, -3e38, float32(math.Inf(1)), float32(math.NaN()))
	}
	return size * r.Float32()
}

func strangePoint(r *rand.Rand, size float32) vec {
	return vec{strangeNumber(r, size) - size/2, strangeNumber(r, 2), strangeNumber(r, size) - size/2}
}

// tangledTile returns cells that are in order and linked to their neighbours, but that no scenery would give.
func tangledTile(r *rand.Rand, l *layout, tile int) storedTile {
	cornerX, cornerZ := l.windowCorner(tile)
	floors := 1 + r.IntN(3)
	gaps := oneOf[float32](r, 0, 0.01, 0.1, 0.4)
	rough := oneOf[float32](r, 0, 0.3, 5, 1e9)
	hemmed := oneOf[float32](r, 0, 0.05, 1)
	var cells []cell
	byColumn := map[point][]int32{}
	for z := max(-cornerZ, 0); z < min(l.window, l.cells[1]-cornerZ); z++ {
		for x := max(-cornerX, 0); x < min(l.window, l.cells[0]-cornerX); x++ {
			for range floors {
				if r.Float32() < gaps {
					continue
				}
				c := cell{links: [4]int32{none, none, none, none}, height: rough * r.Float32(), x: uint8(x), z: uint8(z)}
				c.obstacle = point{-maxLength, -maxLength}
				if r.Float32() < hemmed {
					sin, cos := math.Sincos(7 * r.Float64())
					c.obstacle = c.centre().add(point{float32(cos), float32(sin)}.scale(l.radius + 2*r.Float32() - 0.2))
				}
				cells = append(cells, c)
				last := len(cells) - 1
				for _, direction := range []int{lesserX, lesserZ} {
					for _, other := range byColumn[c.centre().add(sideSteps[direction])] {
						if cells[other].links[direction^2] == none && r.Float32() >= gaps {
							cells[last].links[direction] = other
							joinLast(cells, direction)
							break
						}
					}
				}
				byColumn[c.centre()] = append(byColumn[c.centre()], int32(last))
			}
		}
	}
	return storeTile(cells)
}

// tangledBake returns a bake of two tiles, with obstacles, areas and links of any shape.
func tangledBake(r *rand.Rand, e ecs.Entity, mesh Mesh) storedPolyMesh {
	stored := storedPolyMesh{Entity: e, Settings: mesh.Settings, Size: mesh.Size}
	stored.Centre[0] = oneOf[float32](r, 0, 0, 0, 1e6, 1e9)
	l := newLayout(mesh.WithDefaults(), stored.Centre, false)
	for tile := range l.tiles[0] * l.tiles[1] {
		stored.Tiles = append(stored.Tiles, tangledTile(r, l, tile))
	}
	for range r.IntN(4) {
		v := storedVolume{Bottom: -strangeNumber(r, 2), Top: strangeNumber(r, 2), Cost: oneOf[float32](r, 0, 2, maxCost)}
		for range 1 + r.IntN(8) {
			v.Footprint = append(v.Footprint, mgl32.Vec2{strangeNumber(r, 70), strangeNumber(r, 10)})
		}
		stored.Volumes = append(stored.Volumes, v)
		stored.Links = append(stored.Links, Link{Start: strangePoint(r, 4), End: strangePoint(r, 4), Cost: oneOf[float32](r, 1, maxCost)})
	}
	return stored
}

func TestAnyCellsThatAreReadCanBeCarvedSearchedAndWalked(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		r := randomFrom(t)
		mesh := NewMesh(Settings{Size: vec{14, 20, 2}, CellSize: 0.2, AgentRadius: oneOf[float32](r, 0.001, 0.1, 0.4)})
		l := meshLabIn(ecs.NewWorld(), vec{}, mesh)
		m, err := restorePolyMesh(tangledBake(r, l.mesh.entity, mesh))
		expect.NoError(t, err)
		l.meshes.Of(l.mesh.entity).polygons = m
		l.adoptBakes(l.world)

		somewhere := func() vec { return m.centre.Add(vec{14*r.Float32() - 7, r.Float32(), 2*r.Float32() - 1}) }
		for range 10 {
			// These go to the mesh itself, since a step carves it again with the world's obstacles, of which there are none.
			if start, goal, found := l.meshSearcher.pathEnds(m, somewhere(), somewhere()); found {
				expect.AtLeast(t, len(l.meshSearcher.findPath(m, start, goal)), 2)
			}
			l.send(somewhere(), somewhere())
		}
		for range 30 {
			l.Step(0.1)
		}
		l.askAbout(l.mesh, somewhere(), somewhere())
		expect.NoError(t, l.checkState(l.world))
	})
}

// askAbout makes each query of a mesh.
func (l lab) askAbout(mesh Surface, from, to vec) {
	mesh.FindPath(from, to)
	mesh.Raycast(from, to)
	mesh.IsWalkable(to)
	mesh.RandomPoint(from, func() float32 { return 0.7 })
	mesh.DebugLines(func(_, _ vec, _ DebugKind) {})
	_ = mesh.Err()
}

func TestCellsOutOfPlaceAreRefused(t *testing.T) {
	l := newMeshLab()
	for _, test := range []struct {
		forge func(*storedPolyMesh)
		want  string
	}{
		{func(s *storedPolyMesh) { s.Tiles = s.Tiles[1:] }, "15 tiles"},
		{func(s *storedPolyMesh) { s.Size[0] = 1e5 }, "cells"},
		{func(s *storedPolyMesh) { s.Centre[1] = 1e10 }, "within 1e9"},
		{func(s *storedPolyMesh) { s.Tiles[0].Runs[0].X = 0 }, "out of place"},
		{func(s *storedPolyMesh) { s.Tiles[0].Runs[0].Z = 40 }, "out of place"},
		{func(s *storedPolyMesh) { s.Tiles[0].Runs[0].Height = 3e38 }, "height"},
		{func(s *storedPolyMesh) { s.Tiles[0].Runs[0].LinkZ = 5 }, "no free neighbour"},
		{func(s *storedPolyMesh) { s.Tiles[0].Runs[9].LinkX = 0 }, "no free neighbour"},
		{func(s *storedPolyMesh) { s.Tiles[0].Runs = slices.Repeat([]storedRun{{X: 9, Z: 9, Length: 1}}, 129) }, "128 floors"},
		{func(s *storedPolyMesh) { s.Volumes = make([]storedVolume, 1) }, "0 corners"},
		{func(s *storedPolyMesh) { s.Links = make([]Link, 1) }, "Cost"},
	} {
		stored, err := storePolyMesh(l.mesh.polygons())
		expect.NoError(t, err)
		test.forge(&stored)
		_, err = restorePolyMesh(stored)
		expect.Error(t, err, "the bake of the Mesh", test.want)
	}
}

func TestCarvingThatIsOutOfProportionIsRefused(t *testing.T) {
	l := meshLabIn(ecs.NewWorld(), vec{}, NewMesh(Settings{}))
	l.box(vec{0, -0.5, 0}, vec{100, 1, 100})
	stored, err := storePolyMesh(l.mesh.polygons())
	expect.NoError(t, err)
	for range 1000 {
		stored.Volumes = append(stored.Volumes, storedVolume{Footprint: []mgl32.Vec2{{0, 0}, {500, 0}, {0, 500}}})
	}
	_, err = restorePolyMesh(stored)
	expect.Error(t, err, "64 times over")
}

func TestLinksThatEachSearchAWholeLargeMeshAreRefused(t *testing.T) {
	size := vec{800, 1, 800}
	stored := storedPolyMesh{Entity: 1, Size: size, Tiles: make([]storedTile, 63*63), Links: slices.Repeat([]Link{{Cost: 1}}, 10_000)}
	_, err := restorePolyMesh(stored)
	expect.Error(t, err, "links are far from its ground")
}

func TestASearchThatCannotSucceedEndsInAStraightLine(t *testing.T) {
	l := newMeshLab()
	l.box(vec{10, 2, 10}, vec{8, 4, 8})
	m := l.mesh.polygons()
	top, _ := m.standing(vec{10, 4, 10}, new(int))

	// Four tiles meet at this vertex, so the cones from it go round and round.
	start, found := m.under(point{tileSide, tileSide}, 0, 1)
	expect.Equal(t, found, true)
	expect.Equal(t, len(l.meshSearcher.findPath(m, start, top)), 2)
}
