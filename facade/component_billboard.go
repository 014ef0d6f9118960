package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// Billboard draws a flat picture that faces the camera. Those that share a material take one draw call between them.
type Billboard struct {
	proxy
	held render.Billboard
}

func init() { registerBuiltin((*Billboard).heldValue) }

func (b *Billboard) heldValue() *render.Billboard { return &b.held }

// NewBillboard returns a billboard of a size in metres. A nil material is unlit white.
func NewBillboard(material *asset.Material, width, height float32) *Billboard {
	b := &Billboard{}
	b.held.Material = material
	b.SetSize(mgl32.Vec2{width, height})
	return b
}

// GetBillboard returns the object's Billboard, or nil.
func (o *GameObject) GetBillboard() *Billboard { return getBuiltin[*Billboard](o, TypeBillboard) }

// GetType returns TypeBillboard.
func (*Billboard) GetType() ComponentType { return TypeBillboard }

func (*Billboard) isRenderer() {}

// GetMaterial returns the material, which may be nil.
func (b *Billboard) GetMaterial() *asset.Material { return read(b, "Billboard.GetMaterial").Material }

// SetMaterial sets the material. Nil is unlit white.
func (b *Billboard) SetMaterial(material *asset.Material) {
	write(b, "Billboard.SetMaterial").Material = material
}

// GetSize returns the width and the height, which take the object's world scale.
func (b *Billboard) GetSize() mgl32.Vec2 { return read(b, "Billboard.GetSize").Size }

// SetSize sets the width and the height.
func (b *Billboard) SetSize(size mgl32.Vec2) {
	change(b, "Billboard.SetSize", func(row *render.Billboard) { row.Size = size })
}

// GetColor returns this object's own colour, which is white at first.
func (b *Billboard) GetColor() mgl32.Vec3 { return colorOf(read(b, "Billboard.GetColor").Tint) }

// SetColor sets this object's own colour, as sRGB from 0 to 1. It multiplies the material's.
func (b *Billboard) SetColor(color mgl32.Vec3) {
	change(b, "Billboard.SetColor", func(row *render.Billboard) { setColor(&row.Tint, color) })
}

// IsUpright reports whether the billboard turns only about the vertical.
func (b *Billboard) IsUpright() bool { return read(b, "Billboard.IsUpright").Upright }

// SetUpright has the billboard turn only about the vertical, as a tree should.
func (b *Billboard) SetUpright(upright bool) { write(b, "Billboard.SetUpright").Upright = upright }
