//go:build cgo

package opengl

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/render"
)

// Warm compiles the shaders that some looks need with a list's cameras, lights and environment, and uploads their meshes and textures.
// It allows for shadows, fading and outlines. The bound framebuffer stays as it is.
//
// Each look is drawn once with no size, since drivers put off much of the work until a shader is first used.
func (r *Renderer) Warm(list *render.DrawList, looks []render.Look) {
	r.warmed = map[*asset.Shader]bool{}
	for _, look := range looks {
		r.warmed[look.Material.Shader] = true
	}
	blocks := sampleBlocks(looks)

	r.listVersion++
	samples := *list
	samples.Views = slices.Concat(list.Views, list.TextureViews)
	for i := range samples.Views {
		view := &samples.Views[i]
		view.Camera.Target = nil
		view.Viewport = image.Rect(0, 0, list.Width, list.Height)
		view.Blocks = blocks
		// A view that sees nothing has no cascades yet.
		if len(view.Directional) > 0 && view.Directional[0].Shadows && !list.Quality.NoShadows {
			view.Cascades = slices.Repeat([]render.Cascade{{Blocks: blocks}}, list.Quality.Cascades)
		}
	}
	samples.ShadowMaps = slices.Clone(list.ShadowMaps)
	if len(samples.ShadowMaps) > 0 {
		samples.ShadowMaps[0].Blocks = blocks
		samples.ShadowMaps[0].Contents = r.listVersion
	}

	r.beginFrame()
	r.frame.list = &samples
	f := &r.frame
	r.filterSky(f)
	r.drawLocalShadows(f)
	r.drawPicture(f, samples.Views, nil, image.Pt(list.Width, list.Height), list.Quality.Scale)
	for _, source := range [...]programSource{plainUIProgram, shapedUIProgram, texturedUIProgram} {
		r.use(source)
	}
	r.endFrame()
}

// sampleBlocks returns a block with an instance of each look that can be opaque, and one with a fading instance of every look.
func sampleBlocks(looks []render.Look) (blocks []*render.Block) {
	// All share one set of poses, with enough joints for each.
	poses := &render.Poses{Version: 1, Joints: make([]mgl32.Mat3x4, 1), Morphs: make([]mgl32.Vec2, 1)}
	for _, translucent := range [...]bool{false, true} {
		block := &render.Block{Version: 1, Instances: []render.Instance{{Tint: mgl32.Vec4{3: 0.5}}}}
		for _, look := range looks {
			if !translucent && look.Material.AlphaMode >= asset.Blend {
				continue
			}
			if joints := look.Mesh.Bounds().Joints; len(joints) > 0 {
				poses.Joints = grow.ToLen(poses.Joints, joints[len(joints)-1].Joint+1)
			}
			if look.Skinned || look.Morphed {
				look.Poses = poses
			}
			look.Translucent = translucent
			look.Outline.Width = 1
			block.Batches = append(block.Batches, render.Batch{Look: look, Count: 1})
		}
		if len(block.Batches) > 0 {
			blocks = append(blocks, block)
		}
	}
	return blocks
}
