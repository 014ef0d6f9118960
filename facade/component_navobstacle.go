package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/nav"
)

// NavObstacle carves a box out of each NavMesh, wherever its object goes and for as long as that is active.
// Colliders on or below the object are left out of a mesh's bake.
type NavObstacle struct {
	proxy
	held nav.Obstacle
}

func init() { registerBuiltin((*NavObstacle).heldValue) }

func (b *NavObstacle) heldValue() *nav.Obstacle { return &b.held }

// NewNavObstacle returns an obstacle of a full size. It panics unless the lengths are above zero.
func NewNavObstacle(size mgl32.Vec3) *NavObstacle {
	b := &NavObstacle{}
	change(b, "NewNavObstacle", func(row *nav.Obstacle) { *row = nav.Obstacle{Size: size} })
	return b
}

// GetNavObstacle returns the object's NavObstacle, or nil.
func (o *GameObject) GetNavObstacle() *NavObstacle {
	return getBuiltin[*NavObstacle](o, TypeNavObstacle)
}

// GetType returns TypeNavObstacle.
func (*NavObstacle) GetType() ComponentType { return TypeNavObstacle }

// GetSize returns the box's full size, in the object's own space.
func (b *NavObstacle) GetSize() mgl32.Vec3 { return read(b, "NavObstacle.GetSize").Size }

// SetSize sets the box's full size, in the object's own space.
func (b *NavObstacle) SetSize(size mgl32.Vec3) {
	change(b, "NavObstacle.SetSize", func(row *nav.Obstacle) { row.Size = size })
}

// GetOffset returns where the box's centre is, in the object's own space.
func (b *NavObstacle) GetOffset() mgl32.Vec3 { return read(b, "NavObstacle.GetOffset").Offset }

// SetOffset sets where the box's centre is, in the object's own space.
func (b *NavObstacle) SetOffset(offset mgl32.Vec3) {
	change(b, "NavObstacle.SetOffset", func(row *nav.Obstacle) { row.Offset = offset })
}
