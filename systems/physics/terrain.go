package physics

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/transform"
)

// Terrain makes an entity solid ground, which package render also draws. Make one with NewTerrain.
//
// It takes the entity's world position and scale, and ignores its rotation. It counts as a static collider, in place of
// any Collider that the entity has, and must not have a Body at or above it.
type Terrain struct {
	// HeightMap is the ground's shape. With none there is no ground.
	HeightMap *asset.HeightMap
	// Material is matt white if nil.
	Material *asset.Material
	// Friction and Bounce are as for a Collider.
	Friction, Bounce float32
	// NoShadow keeps it from casting a shadow.
	NoShadow bool
}

// bedrock is how far a terrain is solid beneath its lowest sample, in metres.
const bedrock = 1

// NewTerrain returns a terrain with a collider's usual friction.
func NewTerrain(heightMap *asset.HeightMap, material *asset.Material) Terrain {
	return Terrain{HeightMap: heightMap, Material: material, Friction: defaultFriction}
}

// Check returns an error that names the first field that is out of range.
func (t *Terrain) Check() error {
	switch {
	case t.HeightMap != nil && t.HeightMap.Data().Columns == 0:
		return errors.New("the terrain's height map is empty; make it with asset.NewHeightMap")
	case !isAmount(t.Friction):
		return outOfRange("terrain's friction", t.Friction, giveAmount)
	case !(t.Bounce >= 0 && t.Bounce <= 1):
		return outOfRange("terrain's bounce", t.Bounce, "give a share from 0 to 1")
	}
	return nil
}

// TerrainMatrix returns what a terrain takes of its entity's world matrix: the position, and the length of each axis.
func TerrainMatrix(world *mgl32.Mat3x4) mgl32.Mat3x4 {
	scale := func(axis int) float32 {
		return float32(max(geom.VecOf((*mgl32.Vec3)(world[3*axis:])).Len(), minHalfSize))
	}
	return mgl32.Mat3x4{0: scale(0), 4: scale(1), 8: scale(2), 9: world[9], 10: world[10], 11: world[11]}
}

// placedTerrain is a terrain's height map, with its position and scale in the world.
type placedTerrain struct {
	heightMap       *asset.HeightMap
	position, scale geom.Vec
}

// heightField returns the terrain's geometry in world space.
func (g *placedTerrain) heightField() geom.HeightField {
	data := g.heightMap.Data()
	lowest, highest := g.heightMap.Range()
	step := g.scale.Mul(geom.Vec{X: float64(data.Spacing), Y: 1, Z: float64(data.Spacing)})
	cells := geom.Vec{X: float64(data.Columns - 1), Z: float64(data.Rows - 1)}
	return geom.HeightField{
		Heights: data.Heights,
		Columns: data.Columns,
		Rows:    data.Rows,
		Step:    step,
		Origin:  g.position.MulAdd(step.Mul(cells), -0.5),
		Floor:   g.position.Y + float64(lowest)*step.Y - bedrock,
		Top:     g.position.Y + float64(highest)*step.Y,
	}
}

// terrain returns e's Terrain, or nil unless e is active and has one with a height map.
func (s *source) terrain(e ecs.Entity) *Terrain {
	if t := active(s, s.terrains, e); t != nil && t.HeightMap != nil {
		return t
	}
	return nil
}

// placeTerrain checks a terrain, and returns it in its place in the world, with its bounds.
func (s *source) placeTerrain(e ecs.Entity, t *Terrain) (placedTerrain, geom.Shape, error) {
	if err := t.Check(); err != nil {
		return placedTerrain{}, geom.Shape{}, err
	}
	if layer := s.layer(e); layer >= transform.LayerCount {
		return placedTerrain{}, geom.Shape{}, outOfRange("layer", layer, "give one from 0 to 31")
	}

	world := mgl32.Mat3x4(s.tree.WorldMatrix(e))
	m := TerrainMatrix(&world)
	g := placedTerrain{
		heightMap: t.HeightMap,
		position:  geom.VecOf((*mgl32.Vec3)(m[9:])),
		scale:     geom.Vec{X: float64(m[0]), Y: float64(m[4]), Z: float64(m[8])},
	}
	field := g.heightField()
	bounds := field.Bounds()
	if !inRange(bounds.Centre) || !inRange(bounds.Half) {
		return placedTerrain{}, geom.Shape{}, errPose
	}
	return g, bounds, nil
}

func (s *source) heightFieldOf(e ecs.Entity) (geom.HeightField, bool) {
	if t := s.terrains.Of(e); t != nil && t.HeightMap != nil {
		if g, _, err := s.placeTerrain(e, t); err == nil {
			return g.heightField(), true
		}
	}
	return geom.HeightField{}, false
}

// TerrainSurface returns the world height and normal of e's terrain at a place in the world, exactly on the drawn triangles.
// It reports false outside the terrain. The entity need not be active.
func (s *Space) TerrainSurface(e ecs.Entity, x, z float32) (height float32, normal mgl32.Vec3, inside bool) {
	field, ok := internalsOf(s).source.heightFieldOf(e)
	if !ok {
		return 0, mgl32.Vec3{}, false
	}
	y, up, inside := field.Surface(float64(x), float64(z))
	return float32(y), up.Vec3(), inside
}

// RaycastTerrain is Raycast against e's terrain alone. The entity need not be active.
func (s *Space) RaycastTerrain(e ecs.Entity, origin, direction mgl32.Vec3, maxDistance float32) (Hit, bool) {
	field, ok := internalsOf(s).source.heightFieldOf(e)
	point := geom.Shape{Kind: geom.Sphere, Centre: geom.VecOf(&origin)}
	unit, length := geom.VecOf(&direction).Unit()
	if !ok || !point.Centre.Finite() || !unit.Finite() || length == 0 || !(maxDistance > 0) {
		return Hit{}, false
	}
	at, m, hit := field.Cast(&point, unit, float64(maxDistance))
	if !hit || m.Separation < 0 {
		return Hit{}, false
	}
	return Hit{
		Entity:   e,
		Point:    point.Centre.MulAdd(unit, at).Vec3(),
		Normal:   m.Normal.Neg().Vec3(),
		Distance: float32(at),
	}, true
}
