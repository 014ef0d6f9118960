package swarm

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

var gemKinds = [...]struct {
	name     string
	material *asset.Material
}{
	{"rubies", glowing(mgl32.Vec3{1, 0.15, 0.25})},
	{"emeralds", glowing(mgl32.Vec3{0.1, 0.95, 0.45})},
	{"topazes", glowing(mgl32.Vec3{1, 0.8, 0.1})},
}

func glowing(color mgl32.Vec3) *asset.Material {
	return &asset.Material{Color: color, Gloss: 0.7, Emissive: color.Mul(0.45)}
}

// Gem spins above the swarm until it is picked up.
type Gem struct {
	facade.MonoBehaviour
	Kind int
}

// Init gives the gem its look.
func (g *Gem) Init() {
	g.GetGameObject().SetType(typeGem)
	g.GetGameObject().AddComponent(facade.NewMeshRenderer(gemMesh, gemKinds[g.Kind].material))
	g.GetTransform().SetScale(mgl32.Vec3{1.4, 1.4, 1.4})
}

// Update spins and bobs.
func (g *Gem) Update() {
	t := g.GetTransform()
	p := t.GetPosition()
	phase := 3*g.Scene().Clock().Elapsed().Seconds() + float64(p[0])
	p[1] = 1.8 + 0.25*float32(math.Sin(phase))
	t.SetPosition(p)
	t.Rotate(up, 2*g.DeltaTime())
}
