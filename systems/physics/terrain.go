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

var errTerrainBody = errors.New("its terrain has a Body at or above it; remove that, and move the terrain by its transform")

// collider returns the settings of the collider that a terrain counts as.
func (t *Terrain) collider() Collider {
	return Collider{Shape: ShapeMesh, Friction: t.Friction, Bounce: t.Bounce, Static: true}
}

// terrain returns e's Terrain, or nil unless e is active and has one with a height map.
func (s *source) terrain(e ecs.Entity) *Terrain {
	if t := active(s, s.terrains, e); t != nil && t.HeightMap != nil {
		return t
	}
	return nil
}

// placeTerrain checks a terrain, and returns its shape in the world.
func (s *source) placeTerrain(e ecs.Entity, t *Terrain) (shape geom.Shape, err error) {
	if err := t.Check(); err != nil {
		return shape, err
	}
	if layer := s.layer(e); layer >= transform.LayerCount {
		return shape, outOfRange("layer", layer, "give one from 0 to 31")
	}

	world := mgl32.Mat3x4(s.tree.WorldMatrix(e))
	m := TerrainMatrix(&world)
	spacing := float64(t.HeightMap.Data().Spacing)
	step := geom.Vec{X: float64(m[0]) * spacing, Y: float64(m[4]), Z: float64(m[8]) * spacing}
	shape = heightFieldOf(t.HeightMap).PlacedField(step, geom.VecOf((*mgl32.Vec3)(m[9:])))
	if !inRange(shape.Centre) || !inRange(shape.Extent()) {
		return shape, errPose
	}
	return shape, nil
}

func (s *source) terrainShape(e ecs.Entity) (geom.Shape, bool) {
	if t := s.terrains.Of(e); t != nil && t.HeightMap != nil {
		shape, err := s.placeTerrain(e, t)
		return shape, err == nil
	}
	return geom.Shape{}, false
}

// TerrainSurface returns the world height and normal of e's terrain at a place in the world, exactly on the drawn triangles.
// It reports false outside the terrain. The entity need not be active.
func (s *Space) TerrainSurface(e ecs.Entity, x, z float32) (height float32, normal mgl32.Vec3, inside bool) {
	ground, ok := internalsOf(s).source.terrainShape(e)
	if !ok {
		return 0, mgl32.Vec3{}, false
	}
	y, up, inside := ground.HeightAt(float64(x), float64(z))
	return float32(y), up.Vec3(), inside
}

// RaycastTerrain is Raycast against e's terrain alone. The entity need not be active.
func (s *Space) RaycastTerrain(e ecs.Entity, origin, direction mgl32.Vec3, maxDistance float32) (Hit, bool) {
	ground, ok := internalsOf(s).source.terrainShape(e)
	c, valid := newCast(sphereAt(origin, 0), direction, maxDistance)
	if !ok || !valid {
		return Hit{}, false
	}
	return c.against(e, &ground)
}
