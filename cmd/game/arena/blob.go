package arena

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

// A blob is a dark disc under a thing. It stands in for the shadow where the quality has none.
const (
	blobOpacity = 0.65
	// blobLift keeps a blob clear of the hills, as a share of its radius.
	blobLift = 0.14
)

// blobMesh is a disc of radius 1 that fades towards its rim.
var blobMesh = sync.OnceValue(func() *asset.Mesh {
	const sides = 12
	var data asset.MeshData
	for i := range uint32(sides) {
		rim := fromPolar(2*math.Pi*float32(i)/sides, 1)
		next := 2 * ((i + 1) % sides)
		data.Positions = append(data.Positions, rim.Mul(0.55), rim)
		data.Colors = append(data.Colors, mgl32.Vec4{1, 1, 1, 1}, mgl32.Vec4{1, 1, 1, 0})
		data.Indices = append(data.Indices, 2*i, next, 2*i+1, 2*i+1, next, next+1)
		if i > 0 && next > 0 {
			data.Indices = append(data.Indices, 0, next, 2*i)
		}
	}
	return must(asset.NewMesh(data))
})

// newBlobMaterial has blobs drawn before other translucent things, which all lie above them.
func newBlobMaterial() *asset.Material {
	return &asset.Material{Color: vec{0.03, 0.06, 0.1}, Unlit: true, AlphaMode: asset.Blend, Order: -1}
}

// addBlob gives an object a blob, whose radius is in the object's own space.
func addBlob(under *facade.GameObject, radius float32) *facade.GameObject {
	s := under.Scene()
	renderer := facade.NewMeshRenderer(blobMesh(), gameOf(s).blobMaterial)
	renderer.SetCastShadows(false)
	pose := facade.NewTransform(up.Mul(blobLift * radius))
	pose.SetScale(vec{radius, 1, radius})
	blob := addChild(under, markUnsaved(s.NewGameObject("Blob", pose, renderer)))
	blob.SetAlpha(under.GetAlpha())
	return blob
}
