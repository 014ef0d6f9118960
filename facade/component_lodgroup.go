package facade

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render"
)

// LODGroup draws one of several levels of detail, which each camera chooses by the object's size on its screen.
// It takes the place of a MeshRenderer or a ModelRenderer.
type LODGroup struct {
	proxy
	held render.LODGroup
}

// LODLevel is one level of a LODGroup.
type LODLevel = render.LODLevel

func init() { registerBuiltin((*LODGroup).heldValue) }

func (g *LODGroup) heldValue() *render.LODGroup { return &g.held }

// NewLODGroup returns a group with levels as for SetLevels.
func NewLODGroup(levels ...LODLevel) *LODGroup {
	g := &LODGroup{}
	g.SetLevels(levels)
	return g
}

// GetLODGroup returns the object's LODGroup, or nil.
func (o *GameObject) GetLODGroup() *LODGroup { return getBuiltin[*LODGroup](o, TypeLODGroup) }

// GetType returns TypeLODGroup.
func (*LODGroup) GetType() ComponentType { return TypeLODGroup }

func (*LODGroup) isRenderer() {}

// GetLevels returns a copy of the levels.
func (g *LODGroup) GetLevels() []LODLevel { return slices.Clone(read(g, "LODGroup.GetLevels").Levels) }

// SetLevels sets the levels, from the finest to the coarsest, each with a lower ScreenHeight than the one before.
// Nothing is drawn below the last one's, so make that 0 to have the object always drawn.
func (g *LODGroup) SetLevels(levels []LODLevel) {
	change(g, "LODGroup.SetLevels", func(row *render.LODGroup) { row.Levels = slices.Clone(levels) })
}

// GetColor returns this object's own colour, which is white at first.
func (g *LODGroup) GetColor() mgl32.Vec3 { return colorOf(read(g, "LODGroup.GetColor").Tint) }

// SetColor sets this object's own colour, as sRGB from 0 to 1. It multiplies those of the materials.
func (g *LODGroup) SetColor(color mgl32.Vec3) {
	change(g, "LODGroup.SetColor", func(row *render.LODGroup) { setColor(&row.Tint, color) })
}

// GetCastShadows reports whether the levels cast a shadow, as they do at first.
func (g *LODGroup) GetCastShadows() bool { return !read(g, "LODGroup.GetCastShadows").NoShadow }

// SetCastShadows sets whether the levels cast a shadow.
func (g *LODGroup) SetCastShadows(cast bool) { write(g, "LODGroup.SetCastShadows").NoShadow = !cast }
