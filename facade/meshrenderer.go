package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/spatial"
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
func (r *MeshRenderer) GetColor() mgl32.Vec3 {
	return r.read("MeshRenderer.GetColor").WithDefaults().Tint.Vec3()
}

// SetColor sets this object's own colour, as sRGB from 0 to 1. It multiplies the material's.
func (r *MeshRenderer) SetColor(color mgl32.Vec3) {
	if !spatial.FiniteVector(color) {
		r.refuse("MeshRenderer.SetColor", colorFix, color)
	}
	row := r.write("MeshRenderer.SetColor")
	row.Tint = color.Vec4(row.WithDefaults().Tint[3])
}
