package render

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/internal/math/culling"
)

// LODGroup draws one of several levels of detail at its entity's pose. Each camera takes the first level whose ScreenHeight
// the object reaches, and draws nothing if it reaches none. So give the last level a ScreenHeight of 0 to have it always drawn.
//
// The object's size is the longest side of the box around all its levels, times its largest scale.
type LODGroup struct {
	// Levels go from the finest to the coarsest.
	Levels []LODLevel
	// Tint and NoShadow are as for a MeshRenderer.
	Tint     mgl32.Vec4
	NoShadow bool
}

// LODLevel is a Mesh, a Model in its rest pose, or both.
type LODLevel struct {
	Mesh  *asset.Mesh
	Model *asset.Model
	// Material is as for a MeshRenderer and a ModelRenderer.
	Material *asset.Material
	// ScreenHeight is the least share of the view's height at which the level is drawn. It is less than that of the level before.
	ScreenHeight float32
}

// Describe implements component.Described.
func (LODGroup) Describe() component.Description {
	return component.Description{
		Name:    "LODGroup",
		Default: LODGroup{},
		Hints: []component.Hint{
			{Field: "Tint", Color: true, Fallback: noTint},
			{Field: "Levels.ScreenHeight", Max: 1},
		},
	}
}

// Check returns an error that names the first field that is out of range.
func (g *LODGroup) Check() error {
	for i, level := range g.Levels {
		if !isFiniteAmount(level.ScreenHeight) {
			return fmt.Errorf("the ScreenHeight of level %d is %v; give a share of the view's height, of 0 or more", i, level.ScreenHeight)
		}
		if i > 0 && level.ScreenHeight >= g.Levels[i-1].ScreenHeight {
			return fmt.Errorf("the ScreenHeight of level %d is %v, and would never be reached; give less than the %v of the level before",
				i, level.ScreenHeight, g.Levels[i-1].ScreenHeight)
		}
	}
	return checkTint(&g.Tint)
}

// levelRange says at which sizes on screen an item is shown. All levels of a group have the same centre and size, so a view shows just one.
type levelRange struct {
	center mgl32.Vec3
	size   float32
	// These are shares of the view's height. The finest level's limit is infinite.
	least, limit float32
}

// isShownTo multiplies where it might divide, as the distance may be 0. The finest level is shown then, and to the zero viewer.
func (r *levelRange) isShownTo(v *viewer) bool {
	var distance float32
	switch {
	case v.orthographic:
		distance = 1
	case v.heightsPerMetre > 0:
		x := r.center[0] - v.eye[0]
		y := r.center[1] - v.eye[1]
		z := r.center[2] - v.eye[2]
		distance = float32(math.Sqrt(float64(x*x + y*y + z*z)))
	}
	height := r.size * v.heightsPerMetre
	return height >= r.least*distance && !(height >= r.limit*distance)
}

// extractLODGroup adds all the levels, and leaves the choice to each view.
func extractLODGroup(d *Drawing, g *LODGroup) {
	first := len(d.items)
	var bounds culling.Bounds
	bounds.Reset()
	limit := float32(math.Inf(1))
	for i := range g.Levels {
		level := &g.Levels[i]
		addLevel(d, g, level, &bounds)
		for len(d.levels) < len(d.items) {
			d.levels = append(d.levels, levelRange{least: level.ScreenHeight, limit: limit})
		}
		limit = min(limit, level.ScreenHeight)
	}

	world := d.matrix()
	box := bounds.Box()
	scale := max(world.Col(0).Len(), world.Col(1).Len(), world.Col(2).Len())
	size := 2 * max(box.HalfSize[0], box.HalfSize[1], box.HalfSize[2]) * scale
	culling.PlaceBox(&box, world, &box)
	for i := first; i < len(d.levels); i++ {
		d.levels[i].center = box.Center
		d.levels[i].size = size
	}
}

// addLevel also adds the level's box, in the entity's space, to some bounds.
func addLevel(d *Drawing, g *LODGroup, level *LODLevel, bounds *culling.Bounds) {
	if level.Mesh != nil {
		d.addMesh(&MeshRenderer{Mesh: level.Mesh, Material: level.Material, Tint: g.Tint, NoShadow: g.NoShadow}, d.matrix())
		bounds.AddBox((*culling.Box)(&level.Mesh.Bounds().Box))
	}
	if level.Model == nil {
		return
	}
	parts := d.addModel(&ModelRenderer{Model: level.Model, Material: level.Material, Tint: g.Tint, NoShadow: g.NoShadow}, nil, nil)
	for i := range parts {
		box := culling.Box(parts[i].box)
		if !parts[i].look.Skinned {
			culling.PlaceBox(&box, &parts[i].node, &box)
		}
		bounds.AddBox(&box)
	}
}
