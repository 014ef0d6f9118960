//go:build cgo

package opengl

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// solidOpacity is the opacity from which a blended surface hides what is behind it.
const solidOpacity = 0.99

// drawTranslucent blends the translucent block, from far to near.
//
// Triangles are not sorted. So the depths of solid surfaces are drawn first, and those then hide what is behind them.
func (r *Renderer) drawTranslucent(f *frame) {
	_, blocks := splitAtTranslucent(f.view.Blocks)
	if len(blocks) == 0 {
		return
	}
	f.scene.bind(f.viewport)
	r.beginSolid()
	blendOver()
	for _, block := range blocks {
		instances := r.instanceBuffer(block)
		for i := range block.Batches {
			if batch := &block.Batches[i]; mayBeSolid(&batch.Look) && batch.Material.AlphaMode == asset.Blend {
				r.drawDepths(block.Batches[i:i+1], instances, isUnfadedOnly)
			}
		}
		for rest := block.Batches; len(rest) > 0; {
			count := 1
			for count < len(rest) && rest[count].SameObject {
				count++
			}
			r.drawObjects(block, rest[:count], instances, f.features&^isOccluded)
			rest = rest[count:]
		}
	}
}

// mayBeSolid reports whether a look can have solid parts, before its object fades it. Flat things that face the camera sort well as they are.
func mayBeSolid(look *render.Look) bool {
	m := look.Material
	alwaysClear := m.AlphaMode == asset.Blend && m.Shader == nil && 1-m.Transparency < solidOpacity
	return !alwaysClear && m.AlphaMode != asset.Add && look.Facing == render.Unturned
}

// drawObjects draws the batches of one object, or one batch of many objects.
// A fading object hides its own far parts, and no other object, so its depths are drawn just before it is.
func (r *Renderer) drawObjects(block *render.Block, batches []render.Batch, instances uint32, features feature) {
	first := &batches[0]
	switch {
	case len(batches) > 1:
		r.drawDepths(batches, instances, 0)
		r.drawBlended(batches, instances, features)
	case mayBeSolid(&first.Look) && anyFades(block.Instances[first.First:][:first.Count]) && r.canHideItself(&first.Look):
		one := [1]render.Batch{*first}
		one[0].Count = 1
		for range first.Count {
			r.drawDepths(one[:], instances, 0)
			r.drawBlended(one[:], instances, features)
			one[0].First++
		}
	default:
		r.drawBlended(batches, instances, features)
	}
}

func anyFades(instances []render.Instance) bool {
	for i := range instances {
		if instances[i].Tint[3] < 1 {
			return true
		}
	}
	return false
}

// canHideItself reports whether one part of an instance can be drawn behind another.
func (r *Renderer) canHideItself(look *render.Look) bool {
	if look.Skinned || look.Morphed || look.Material.Shader != nil && look.Material.Shader.Vertex != "" {
		return true
	}
	mesh := r.bindMesh(look.Mesh)
	if mesh.shape == unexamined {
		mesh.shape = shapeOf(look.Mesh)
	}
	return mesh.shape == concave || mesh.shape == convex && look.Material.DoubleSided
}

// drawDepths draws only the depths of the solid parts.
func (r *Renderer) drawDepths(batches []render.Batch, instances uint32, features feature) {
	gl.ColorMask(false, false, false, false)
	gl.DepthMask(true)
	// The offset lets the colours pass the depth test afterwards, also those of other surfaces in the same plane.
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(0.25, 4)
	for i := range batches {
		if mayBeSolid(&batches[i].Look) && batches[i].Mesh.Data().Topology == asset.Triangles {
			r.drawBatch(&batches[i], instances, isDepthPass|features)
		}
	}
	gl.Disable(gl.POLYGON_OFFSET_FILL)
	gl.ColorMask(true, true, true, true)
}

func (r *Renderer) drawBlended(batches []render.Batch, instances uint32, features feature) {
	for i := range batches {
		gl.DepthMask(batches[i].Material.AlphaMode < asset.Blend)
		r.drawBatch(&batches[i], instances, features)
	}
}
