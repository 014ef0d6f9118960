package facade

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/render"
)

// MeshRenderer draws a mesh at its object's pose. Objects that share a mesh and a material take
// one draw call between them, whatever their colours.
type MeshRenderer struct{ proxy[render.MeshRenderer] }

// NewMeshRenderer returns a renderer for the mesh. A nil material is matt white.
func NewMeshRenderer(mesh *asset.Mesh, material *asset.Material) *MeshRenderer {
	r := &MeshRenderer{}
	r.held.Mesh, r.held.Material = mesh, material
	return r
}

// GetType returns TypeMeshRenderer.
func (*MeshRenderer) GetType() ComponentType { return TypeMeshRenderer }

func (*MeshRenderer) isRenderer() {}

func (r *MeshRenderer) attach(o *GameObject) { r.attachAs(r, o) }

// GetMesh returns the mesh.
func (r *MeshRenderer) GetMesh() *asset.Mesh { return r.read("MeshRenderer.GetMesh").Mesh }

// SetMesh sets the mesh. With nil, nothing is drawn.
func (r *MeshRenderer) SetMesh(mesh *asset.Mesh) { r.write("MeshRenderer.SetMesh").Mesh = mesh }

// GetMaterial returns the material, which may be nil.
func (r *MeshRenderer) GetMaterial() *asset.Material {
	return r.read("MeshRenderer.GetMaterial").Material
}

// SetMaterial sets the material. Nil is matt white.
func (r *MeshRenderer) SetMaterial(material *asset.Material) {
	r.write("MeshRenderer.SetMaterial").Material = material
}

// GetColor returns this object's own colour, which is white at first.
func (r *MeshRenderer) GetColor() mgl32.Vec3 { return colorOf(r.read("MeshRenderer.GetColor").Tint) }

// SetColor sets this object's own colour, as sRGB from 0 to 1. It multiplies the material's.
func (r *MeshRenderer) SetColor(color mgl32.Vec3) {
	r.mustBeColor("MeshRenderer.SetColor", color)
	setColor(&r.write("MeshRenderer.SetColor").Tint, color)
}

// GetCastShadows reports whether the mesh casts a shadow, as it does at first.
func (r *MeshRenderer) GetCastShadows() bool { return !r.read("MeshRenderer.GetCastShadows").NoShadow }

// SetCastShadows sets whether the mesh casts a shadow.
func (r *MeshRenderer) SetCastShadows(cast bool) {
	r.write("MeshRenderer.SetCastShadows").NoShadow = !cast
}

var plainTint = mgl32.Vec4{1, 1, 1, 1}

func colorOf(tint mgl32.Vec4) mgl32.Vec3 { return cmp.Or(tint, plainTint).Vec3() }

func setColor(tint *mgl32.Vec4, color mgl32.Vec3) { *tint = color.Vec4(cmp.Or(*tint, plainTint)[3]) }

func (p *proxy[T]) mustBeColor(call string, color mgl32.Vec3) {
	if !spatial.FiniteVector(color) {
		p.refuse(call, "give red, green and blue from 0 to 1", color)
	}
}
