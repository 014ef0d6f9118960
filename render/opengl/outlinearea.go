//go:build cgo

package opengl

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/render"
)

// maxBoundedInstances is how many outlined instances are worth bounding. More are likely to cover the view anyway.
const maxBoundedInstances = 256

// outlinedArea returns a part of the viewport that holds every outlined object. Where that is hard to tell, it is all of it.
func outlinedArea(f *frame) (area image.Rectangle) {
	count := 0
	for _, block := range f.view.Blocks {
		for i := range block.Batches {
			batch := &block.Batches[i]
			if !(batch.Outline.Width > 0) {
				continue
			}
			count += batch.Count
			if count > maxBoundedInstances || !keepsToItsBounds(&batch.Look) {
				return f.viewport
			}
			for j := range batch.Count {
				area = area.Union(instanceArea(f, &batch.Look, &block.Instances[batch.First+j]))
			}
		}
	}
	return area
}

// keepsToItsBounds reports whether nothing but morphs, joints and an instance's matrix moves the vertices.
func keepsToItsBounds(look *render.Look) bool {
	shader := look.Material.Shader
	return look.Facing == render.Unturned && (shader == nil || shader.Vertex == "")
}

func instanceArea(f *frame, look *render.Look, instance *render.Instance) image.Rectangle {
	bounds := look.Mesh.Bounds()
	var margin mgl32.Vec3
	if look.Morphed {
		margin = morphMargin(bounds.Morphs, look.Poses.Morphs[instance.FirstMorph:])
	}
	local := culling.Box{Center: bounds.Center, HalfSize: bounds.HalfSize.Add(margin)}
	if look.Skinned {
		local = skinnedBounds(bounds.Joints, look.Poses.Joints[instance.FirstJoint:], margin)
	}
	var world culling.Box
	culling.PlaceBox(&world, &instance.Matrix, &local)
	return boxArea(f, &world)
}

// morphMargin returns the furthest that a run of morphs moves a vertex along each axis.
func morphMargin(reaches []mgl32.Vec3, run []mgl32.Vec2) (margin mgl32.Vec3) {
	for _, morph := range run {
		if morph.Y() == 0 {
			break
		}
		margin = margin.Add(reaches[int(morph.X())].Mul(mgl32.Abs(morph.Y())))
	}
	return margin
}

func skinnedBounds(boxes []asset.JointBox, joints []mgl32.Mat3x4, margin mgl32.Vec3) culling.Box {
	var bounds culling.Bounds
	bounds.Reset()
	for i := range boxes {
		box := culling.Box{Center: boxes[i].Center, HalfSize: boxes[i].HalfSize.Add(margin)}
		culling.PlaceBox(&box, &joints[boxes[i].Joint], &box)
		bounds.AddBox(&box)
	}
	return bounds.Box()
}

// boxArea returns the pixels that a box in the world may cover. One that reaches behind the eye may cover all.
func boxArea(f *frame, box *culling.Box) (area image.Rectangle) {
	size := f.viewport.Size()
	for corner := range 8 {
		point := box.Center
		for axis := range point {
			point[axis] += box.HalfSize[axis] * float32(2*(corner>>axis&1)-1)
		}
		clip := f.view.ViewProjection.Mul4x1(point.Vec4(1))
		x := clip.X() / clip.W()
		y := clip.Y() / clip.W()
		if !(clip.W() > 0) || math.IsNaN(float64(x+y)) {
			return f.viewport
		}
		pixel := f.viewport.Min.Add(image.Pt(toPixel(x, size.X), toPixel(y, size.Y)))
		area = area.Union(image.Rectangle{Min: pixel, Max: pixel.Add(image.Pt(1, 1))})
	}
	return area
}

// toPixel takes a coordinate from -1 to 1 across a number of pixels.
func toPixel(coordinate float32, pixels int) int {
	return int((mgl32.Clamp(coordinate, -1, 1) + 1) / 2 * float32(pixels))
}
