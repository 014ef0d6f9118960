package physics

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"
	"weak"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/geom"
)

// assetCache has what has been built from each asset, for as long as that lives. So all instances, in all worlds, share one tree.
type assetCache[Asset, Built any] struct {
	build   func(*Asset) (Built, error)
	entries sync.Map // It leads from a weak pointer to a *builtOnce.
}

type builtOnce[Built any] struct {
	once  sync.Once
	built Built
	err   error
}

func (c *assetCache[Asset, Built]) of(a *Asset) (Built, error) {
	key := weak.Make(a)
	found, known := c.entries.Load(key)
	if !known {
		found, _ = c.entries.LoadOrStore(key, &builtOnce[Built]{})
	}
	entry := found.(*builtOnce[Built])
	entry.once.Do(func() {
		entry.built, entry.err = c.build(a)
		runtime.AddCleanup(a, func(key weak.Pointer[Asset]) { c.entries.Delete(key) }, key)
	})
	return entry.built, entry.err
}

type pointBounds struct{ low, high geom.Vec }

var (
	meshSurfaces = assetCache[asset.Mesh, *geom.Surface]{build: func(m *asset.Mesh) (*geom.Surface, error) { return buildSurface(modelOf(m)) }}
	meshHulls    = assetCache[asset.Mesh, *geom.Hull]{build: func(m *asset.Mesh) (*geom.Hull, error) { return buildHull(modelOf(m)) }}

	modelSurfaces = assetCache[asset.Model, *geom.Surface]{build: buildSurface}
	modelHulls    = assetCache[asset.Model, *geom.Hull]{build: buildHull}
	modelBounds   = assetCache[asset.Model, pointBounds]{build: buildBounds}

	heightFields = assetCache[asset.HeightMap, *weakField]{build: func(*asset.HeightMap) (*weakField, error) { return &weakField{}, nil }}
)

func (c *Collider) surface() (*geom.Surface, error) {
	if c.Mesh != nil {
		return meshSurfaces.of(c.Mesh)
	}
	return modelSurfaces.of(c.Model)
}

func (c *Collider) hull() (*geom.Hull, error) {
	if c.Mesh != nil {
		return meshHulls.of(c.Mesh)
	}
	return modelHulls.of(c.Model)
}

// checkAsset builds a convex or a mesh collider's geometry, if that has not been done.
func (c *Collider) checkAsset() (err error) {
	switch {
	case (c.Mesh == nil) == (c.Model == nil):
		return errors.New("the collider needs either a Mesh or a Model; check the error of what loaded it")
	case c.Shape == ShapeConvex:
		_, err = c.hull()
	default:
		_, err = c.surface()
	}
	return err
}

var errDynamicMesh = errors.New("its collider is a triangle mesh, which has no inside, and its body is dynamic; " +
	"make the body kinematic, or give it a convex collider")

// maxColliderTriangles bounds a collider's triangles and its vertices. A model may use one mesh many times over.
const maxColliderTriangles = 1 << 24

func buildSurface(model *asset.Model) (*geom.Surface, error) {
	count := 0
	for _, part := range model.Parts {
		if part.Mesh.Data().Topology == asset.Triangles {
			count += part.Mesh.Count()
		}
		if count > maxColliderTriangles {
			return nil, fmt.Errorf("the collider would have over %d triangles; give it a simpler model", maxColliderTriangles)
		}
	}
	surface, err := geom.NewMesh(count, restTriangles(model))
	if err != nil {
		return nil, errors.New("the collider's mesh has no triangles with an area; give it one of triangles, not of lines or points")
	}
	return surface, nil
}

func buildHull(model *asset.Model) (*geom.Hull, error) {
	count := 0
	for _, part := range model.Parts {
		count += len(part.Mesh.Data().Positions)
		if count > maxColliderTriangles {
			return nil, fmt.Errorf("the collider's hull would be of over %d vertices; give it a simpler model", maxColliderTriangles)
		}
	}
	points := make([]geom.Vec, 0, count)
	for point := range restPoints(model) {
		points = append(points, point)
	}
	hull, err := geom.NewHull(points)
	if errors.Is(err, geom.ErrFlat) {
		return nil, errors.New("the collider's mesh is flat, so its hull has no inside; use a thin box, or a mesh collider for scenery")
	}
	return hull, err
}

func buildBounds(model *asset.Model) (pointBounds, error) {
	bounds := pointBounds{low: geom.Splat(math.Inf(1)), high: geom.Splat(math.Inf(-1))}
	for point := range restPoints(model) {
		bounds.low = bounds.low.Least(point)
		bounds.high = bounds.high.Greatest(point)
	}
	return bounds, nil
}

// weakField is a height map's surface, while that is in use. The surface keeps its height map alive, so that a state can name it
// after the terrain has let go of it. A cache that held the surface would therefore never free either.
type weakField struct {
	mutex   sync.Mutex
	surface weak.Pointer[geom.Surface]
}

func heightFieldOf(heightMap *asset.HeightMap) *geom.Surface {
	field, _ := heightFields.of(heightMap)
	field.mutex.Lock()
	defer field.mutex.Unlock()
	surface := field.surface.Value()
	if surface == nil {
		lowest, highest := heightMap.Range()
		surface = geom.NewHeightField(heightMap.Data().Heights, heightMap.Data().Columns, lowest, highest)
		surface.Source = heightMap
		field.surface = weak.Make(surface)
	}
	return surface
}

// modelOf returns a model of one mesh, as it stands.
func modelOf(mesh *asset.Mesh) *asset.Model {
	node := asset.Node{Parent: -1, Rest: mgl32.Mat3x4{0: 1, 4: 1, 8: 1}}
	return &asset.Model{Nodes: []asset.Node{node}, Parts: []asset.Part{{Skin: -1, Mesh: mesh}}}
}
