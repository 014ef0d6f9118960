package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// Billboard draws a flat picture that faces the camera. Those that share a material take one draw call between them.
type Billboard struct{ proxy[render.Billboard] }

// NewBillboard returns a billboard of a size in metres. A nil material is unlit white.
func NewBillboard(material *asset.Material, width, height float32) *Billboard {
	b := &Billboard{}
	b.held.Material = material
	b.SetSize(mgl32.Vec2{width, height})
	return b
}

// GetBillboard returns the object's Billboard, or nil.
func (o *GameObject) GetBillboard() *Billboard { return proxyOf[render.Billboard, Billboard](o) }

// GetType returns TypeBillboard.
func (*Billboard) GetType() ComponentType { return TypeBillboard }

func (*Billboard) isRenderer() {}

func (b *Billboard) attach(o *GameObject) { b.attachAs(b, o) }

// GetMaterial returns the material, which may be nil.
func (b *Billboard) GetMaterial() *asset.Material { return b.read("Billboard.GetMaterial").Material }

// SetMaterial sets the material. Nil is unlit white.
func (b *Billboard) SetMaterial(material *asset.Material) {
	b.write("Billboard.SetMaterial").Material = material
}

// GetSize returns the width and the height, which take the object's world scale.
func (b *Billboard) GetSize() mgl32.Vec2 { return b.read("Billboard.GetSize").Size }

// SetSize sets the width and the height.
func (b *Billboard) SetSize(size mgl32.Vec2) {
	b.mustBeLength("Billboard.SetSize", size[0])
	b.mustBeLength("Billboard.SetSize", size[1])
	b.write("Billboard.SetSize").Size = size
}

// GetColor returns this object's own colour, which is white at first.
func (b *Billboard) GetColor() mgl32.Vec3 { return colorOf(b.read("Billboard.GetColor").Tint) }

// SetColor sets this object's own colour, as sRGB from 0 to 1. It multiplies the material's.
func (b *Billboard) SetColor(color mgl32.Vec3) {
	b.mustBeColor("Billboard.SetColor", color)
	setColor(&b.write("Billboard.SetColor").Tint, color)
}

// IsUpright reports whether the billboard turns only about the vertical.
func (b *Billboard) IsUpright() bool { return b.read("Billboard.IsUpright").Upright }

// SetUpright has the billboard turn only about the vertical, as a tree should.
func (b *Billboard) SetUpright(upright bool) { b.write("Billboard.SetUpright").Upright = upright }
