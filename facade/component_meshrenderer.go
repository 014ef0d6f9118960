package facade

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// MeshRenderer draws a mesh at its object's pose. Objects that share a mesh and a material take
// one draw call between them, whatever their colours.
type MeshRenderer struct {
	proxy
	held render.MeshRenderer
}

func init() { registerBuiltin((*MeshRenderer).heldValue) }

func (r *MeshRenderer) heldValue() *render.MeshRenderer { return &r.held }

// NewMeshRenderer returns a renderer for the mesh. A nil material is matt white.
func NewMeshRenderer(mesh *asset.Mesh, material *asset.Material) *MeshRenderer {
	r := &MeshRenderer{}
	r.held.Mesh = mesh
	r.held.Material = material
	return r
}

// GetMeshRenderer returns the object's MeshRenderer, or nil.
func (o *GameObject) GetMeshRenderer() *MeshRenderer {
	return getBuiltin[*MeshRenderer](o, TypeMeshRenderer)
}

// GetType returns TypeMeshRenderer.
func (*MeshRenderer) GetType() ComponentType { return TypeMeshRenderer }

func (*MeshRenderer) isRenderer() {}

// GetMesh returns the mesh.
func (r *MeshRenderer) GetMesh() *asset.Mesh { return read(r, "MeshRenderer.GetMesh").Mesh }

// SetMesh sets the mesh. With nil, nothing is drawn.
func (r *MeshRenderer) SetMesh(mesh *asset.Mesh) { write(r, "MeshRenderer.SetMesh").Mesh = mesh }

// GetMaterial returns the material, which may be nil.
func (r *MeshRenderer) GetMaterial() *asset.Material {
	return read(r, "MeshRenderer.GetMaterial").Material
}

// SetMaterial sets the material. Nil is matt white.
func (r *MeshRenderer) SetMaterial(material *asset.Material) {
	write(r, "MeshRenderer.SetMaterial").Material = material
}

// GetColor returns this object's own colour, which is white at first.
func (r *MeshRenderer) GetColor() mgl32.Vec3 { return colorOf(read(r, "MeshRenderer.GetColor").Tint) }

// SetColor sets this object's own colour, as sRGB from 0 to 1. It multiplies the material's.
func (r *MeshRenderer) SetColor(color mgl32.Vec3) {
	change(r, "MeshRenderer.SetColor", func(row *render.MeshRenderer) { setColor(&row.Tint, color) })
}

// GetCastShadows reports whether the mesh casts a shadow, as it does at first.
func (r *MeshRenderer) GetCastShadows() bool { return !read(r, "MeshRenderer.GetCastShadows").NoShadow }

// SetCastShadows sets whether the mesh casts a shadow.
func (r *MeshRenderer) SetCastShadows(cast bool) {
	write(r, "MeshRenderer.SetCastShadows").NoShadow = !cast
}

// plainTint is what the zero Tint stands for.
var plainTint = mgl32.Vec4{1, 1, 1, 1}

// colorOf returns the colour that a tint stands for, without its opacity.
func colorOf(tint mgl32.Vec4) mgl32.Vec3 { return cmp.Or(tint, plainTint).Vec3() }

// setColor gives a tint a colour, and keeps its opacity.
func setColor(tint *mgl32.Vec4, color mgl32.Vec3) {
	if *tint == (mgl32.Vec4{}) {
		tint[3] = plainTint[3]
	}
	tint[0], tint[1], tint[2] = color[0], color[1], color[2]
}
