package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/physics"
)

// Terrain draws a height map, centred on its object, and is solid ground with no Collider added.
//
// It takes the object's world position and scale, and ignores its rotation. It counts as a static collider, in place of
// any Collider that the object has, and must not have a Rigidbody at or above it.
type Terrain struct {
	proxy
	held physics.Terrain
}

func init() { registerBuiltin((*Terrain).heldValue) }

func (t *Terrain) heldValue() *physics.Terrain { return &t.held }

// NewTerrain returns a terrain of the height map. A nil material is matt white.
func NewTerrain(heightMap *asset.HeightMap, material *asset.Material) *Terrain {
	t := &Terrain{}
	t.held = physics.NewTerrain(heightMap, material)
	return t
}

// GetTerrain returns the object's Terrain, or nil.
func (o *GameObject) GetTerrain() *Terrain { return getBuiltin[*Terrain](o, TypeTerrain) }

// GetType returns TypeTerrain.
func (*Terrain) GetType() ComponentType { return TypeTerrain }

// GetHeightAt returns the world height of the drawn triangles at a place in the world, and false outside the terrain.
func (t *Terrain) GetHeightAt(x, z float32) (float32, bool) {
	o := t.ownerToRead("Terrain.GetHeightAt")
	height, _, inside := o.scene.physics.TerrainSurface(o.entity, x, z)
	return height, inside
}

// GetNormalAt returns the world normal of the drawn triangle at a place in the world, and false outside the terrain.
func (t *Terrain) GetNormalAt(x, z float32) (mgl32.Vec3, bool) {
	o := t.ownerToRead("Terrain.GetNormalAt")
	_, normal, inside := o.scene.physics.TerrainSurface(o.entity, x, z)
	return normal, inside
}

// Raycast is Scene.Raycast against this terrain alone, whatever stands on it. A ray that starts in the ground hits nothing.
func (t *Terrain) Raycast(origin, direction mgl32.Vec3, maxDistance float32) (RaycastHit, bool) {
	o := t.owner("Terrain.Raycast")
	hit, _ := o.scene.physics.RaycastTerrain(o.entity, origin, direction, maxDistance)
	return o.scene.hitOf(hit)
}

// GetHeightMap returns the height map.
func (t *Terrain) GetHeightMap() *asset.HeightMap { return read(t, "Terrain.GetHeightMap").HeightMap }

// SetHeightMap sets the height map, and wakes what rests on it. With nil there is no ground.
func (t *Terrain) SetHeightMap(heightMap *asset.HeightMap) {
	change(t, "Terrain.SetHeightMap", func(row *physics.Terrain) { row.HeightMap = heightMap })
}

// GetMaterial returns the material, which may be nil.
func (t *Terrain) GetMaterial() *asset.Material { return read(t, "Terrain.GetMaterial").Material }

// SetMaterial sets the material. Nil is matt white.
func (t *Terrain) SetMaterial(material *asset.Material) {
	write(t, "Terrain.SetMaterial").Material = material
}

// GetFriction returns the friction, which is 0.6 at first.
func (t *Terrain) GetFriction() float32 { return read(t, "Terrain.GetFriction").Friction }

// SetFriction sets the friction, as for a Collider.
func (t *Terrain) SetFriction(friction float32) {
	change(t, "Terrain.SetFriction", func(row *physics.Terrain) { row.Friction = friction })
}

// GetBounce returns the share of speed that an impact gives back, which is 0 at first.
func (t *Terrain) GetBounce() float32 { return read(t, "Terrain.GetBounce").Bounce }

// SetBounce sets the share of speed that an impact gives back, as for a Collider.
func (t *Terrain) SetBounce(bounce float32) {
	change(t, "Terrain.SetBounce", func(row *physics.Terrain) { row.Bounce = bounce })
}

// GetCastShadows reports whether the terrain casts a shadow, as it does at first.
func (t *Terrain) GetCastShadows() bool { return !read(t, "Terrain.GetCastShadows").NoShadow }

// SetCastShadows sets whether the terrain casts a shadow. Shadows fall on it either way.
func (t *Terrain) SetCastShadows(cast bool) { write(t, "Terrain.SetCastShadows").NoShadow = !cast }

// hasShape reports whether an entity has something that can touch.
func hasShape(w *ecs.World, e ecs.Entity) bool {
	return ecs.Has[physics.Collider](w, e) || ecs.Has[physics.Terrain](w, e)
}
