package render

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/particles"
)

// Billboard draws a flat picture about its entity's position, turned to face each camera. It casts no shadow.
type Billboard struct {
	// Material is unlit white if nil.
	Material *asset.Material
	// Size is in metres, and takes the entity's world scale along X and Y.
	Size mgl32.Vec2
	// Tint is as for a MeshRenderer.
	Tint mgl32.Vec4
	// Upright has it turn only about the vertical, as a tree should.
	Upright bool
}

// Facing is how an instance is turned to the camera. Of a turned instance's matrix only the position counts,
// and the first two diagonal elements, which are its width and height.
type Facing uint8

// The facings.
const (
	Unturned Facing = iota
	FacesCamera
	FacesCameraUpright
)

var (
	unlitMaterial = asset.Material{Color: white, Unlit: true}

	quadMesh        = sync.OnceValue(newQuadMesh)
	softDotMaterial = sync.OnceValue(newSoftDotMaterial)
)

// newQuadMesh returns a square of side 1 that faces +Z.
func newQuadMesh() *asset.Mesh {
	// The data is valid, so there is no error.
	mesh, _ := asset.NewMesh(asset.MeshData{
		Positions: []mgl32.Vec3{{-0.5, 0.5, 0}, {-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
		UVs:       [2][]mgl32.Vec2{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}},
	})
	return mesh
}

// newSoftDotMaterial returns the default for particles: an additive white dot that fades towards its rim.
func newSoftDotMaterial() *asset.Material {
	const side = 32
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for row := range side {
		for column := range side {
			x := (float64(column)+0.5)/side*2 - 1
			y := (float64(row)+0.5)/side*2 - 1
			opacity := math.Pow(max(1-x*x-y*y, 0), 2)
			picture.SetNRGBA(column, row, color.NRGBA{R: 255, G: 255, B: 255, A: uint8(255 * opacity)})
		}
	}
	// The picture and the sampler are valid, so there is no error.
	texture, _ := asset.NewTexture(picture, asset.Sampler{WrapU: asset.Clamp, WrapV: asset.Clamp})
	return &asset.Material{ColorMap: asset.Map{Texture: texture}, Unlit: true, AlphaMode: asset.Add}
}

func extractBillboard(d *Drawing, b *Billboard) {
	if !d.beginRenderer(&b.Tint, true) {
		return
	}
	look := Look{Mesh: quadMesh(), Material: cmp.Or(b.Material, &unlitMaterial), Facing: FacesCamera}
	if b.Upright {
		look.Facing = FacesCameraUpright
	}
	world := d.matrix()
	width := b.Size[0] * world.Col(0).Len()
	height := b.Size[1] * world.Col(1).Len()
	d.addFacingQuad(&look, (*mgl32.Vec3)(world[9:]), width, height)
}

func particleLook(emitter *particles.Emitter) Look {
	look := Look{Mesh: quadMesh(), Material: emitter.Material, Facing: FacesCamera}
	if look.Material == nil {
		look.Material = softDotMaterial()
	}
	return look
}

func extractParticles(d *Drawing, emitter *particles.Emitter) {
	look := particleLook(emitter)
	d.noShadow = true
	d.outline = Outline{}

	for particle := range emitter.All() {
		d.tint = particle.Color
		if particle.Color[3]*d.alpha > 0 {
			d.tint[3] *= d.alpha
			d.addFacingQuad(&look, &particle.Position, particle.Size, particle.Size)
		}
	}
}

// addFacingQuad adds a quad that the vertex shader turns to each camera. Its box holds it however it is turned.
func (d *Drawing) addFacingQuad(look *Look, center *mgl32.Vec3, width, height float32) {
	x, y, z := center[0], center[1], center[2]
	width = culling.Abs(width)
	height = culling.Abs(height)
	reach := (width+height)/2 + shaderReach(look.Material)

	instance, box := d.appendItem()
	m := &instance.Matrix
	*m = mgl32.Mat3x4{}
	m[0] = width
	m[4] = height
	m[8] = 1
	m[9], m[10], m[11] = x, y, z
	box.Center[0], box.Center[1], box.Center[2] = x, y, z
	box.HalfSize[0], box.HalfSize[1], box.HalfSize[2] = reach, reach, reach
	d.finishItem(look, spatial.Finite(x+reach, y+reach, z+reach))
}
