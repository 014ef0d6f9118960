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

// Facing is how an instance is turned to the camera. Only its matrix's position, and its first two diagonal elements as a size, count then.
type Facing uint8

// The facings.
const (
	Unturned Facing = iota
	FacesCamera
	FacesCameraUpright
)

var (
	unlitMaterial = asset.Material{Color: white, Unlit: true}

	// card is a square of side 1 that faces +Z.
	card = sync.OnceValue(func() *asset.Mesh {
		mesh, _ := asset.NewMesh(asset.MeshData{ // the data is good
			Positions: []mgl32.Vec3{{-0.5, 0.5, 0}, {-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}}, Indices: []uint32{0, 1, 2, 0, 2, 3},
			UVs: [2][]mgl32.Vec2{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}},
		})
		return mesh
	})

	softDot = sync.OnceValue(func() *asset.Material {
		const side = 32
		picture := image.NewNRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			x := (float64(i%side)+0.5)/side*2 - 1
			y := (float64(i/side)+0.5)/side*2 - 1
			picture.SetNRGBA(i%side, i/side, color.NRGBA{255, 255, 255, uint8(255 * math.Pow(max(1-x*x-y*y, 0), 2))})
		}
		texture, _ := asset.NewTexture(picture, asset.Sampler{WrapU: asset.Clamp, WrapV: asset.Clamp}) // so is this
		return &asset.Material{ColorMap: asset.Map{Texture: texture}, Unlit: true, AlphaMode: asset.Add}
	})
)

func (s *shelf) addBillboard(b *Billboard, m *mgl32.Mat3x4, o *owner) {
	look := Look{Mesh: card(), Material: cmp.Or(b.Material, &unlitMaterial), Facing: FacesCamera}
	if b.Upright {
		look.Facing = FacesCameraUpright
	}
	s.addCard(look, m.Col(3), b.Size[0]*m.Col(0).Len(), b.Size[1]*m.Col(1).Len(), o)
}

func (s *shelf) addParticles(e *particles.Emitter, alpha float32, o *owner) {
	look := Look{Mesh: card(), Material: e.Material, Facing: FacesCamera}
	if look.Material == nil {
		look.Material = softDot()
	}
	for p := range e.All() {
		o.tint = p.Color
		o.noShadow = true
		if p.Color[3]*alpha > 0 {
			o.tint[3] *= alpha
			s.addCard(look, p.Position, p.Size, p.Size, o)
		}
	}
}

func (s *shelf) addCard(look Look, at mgl32.Vec3, width, height float32, o *owner) {
	reach := (culling.Abs(width) + culling.Abs(height)) / 2
	instance := s.add(look, &mgl32.Mat3x4{0: 1, 4: 1, 8: 1, 9: at[0], 10: at[1], 11: at[2]}, &asset.Box{HalfSize: mgl32.Vec3{reach, reach, reach}}, o)
	instance.Matrix[0], instance.Matrix[4] = culling.Abs(width), culling.Abs(height)
}
