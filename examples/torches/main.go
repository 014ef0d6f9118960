// Command torches shows a room with the recommended look. Two torches stand still, and one is carried around the pillars.
package main

import (
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/window"
)

type vec = mgl32.Vec3

// Flicker changes only the light's intensity, so its shadow maps are kept.
type Flicker struct {
	facade.MonoBehaviour
	phase float64
}

func (f *Flicker) Update() {
	f.phase += 9 * float64(f.DeltaTime())
	f.GetGameObject().GetLight().SetIntensity(float32(7 + math.Sin(f.phase)*math.Sin(1.7*f.phase)))
}

// Carried circles the middle of the room.
type Carried struct {
	facade.MonoBehaviour
	angle float64
}

func (c *Carried) Update() {
	c.angle += 0.5 * float64(c.DeltaTime())
	sin, cos := math.Sincos(c.angle)
	c.GetTransform().SetPosition(vec{float32(1.3 * sin), 1.4, float32(-1.3 * cos)})
}

func newScene() *facade.Scene {
	scene := facade.NewScene()
	*scene.Environment() = render.Environment{Ambient: vec{0.3, 0.32, 0.4}}
	scene.Environment().UseRecommendedLook()
	scene.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(vec{0.8, 3.2, 7})).GetTransform().LookAt(vec{0, 0.9, 0})

	add := func(name string, mesh *asset.Mesh, material *asset.Material, at, size vec) *facade.GameObject {
		o := scene.NewGameObject(name, facade.NewTransform(at), facade.NewMeshRenderer(mesh, material))
		o.GetTransform().SetScale(size)
		return o
	}
	stone := &asset.Material{Color: vec{0.7, 0.68, 0.65}, Gloss: 0.3}
	add("Floor", asset.Plane(), stone, vec{}, vec{12, 1, 14})
	add("Wall", asset.Cube(), stone, vec{0, 3, -4.5}, vec{12, 6, 1})
	for _, side := range []float32{-1, 1} {
		add("Wall", asset.Cube(), stone, vec{6 * side, 3, 1}, vec{1, 6, 12})
		add("Pillar", asset.Cylinder(), stone, vec{2.4 * side, 3, -1.5}, vec{0.7, 6, 0.7})
	}
	add("Crate", asset.Cube(), &asset.Material{Color: vec{0.6, 0.4, 0.25}}, vec{-2, 0.5, 2}, vec{1, 1, 1})
	add("Orb", asset.Sphere(), &asset.Material{Color: vec{1, 0.85, 0.55}, Metallic: 0.7, Gloss: 0.6}, vec{2, 0.6, 2}, vec{1.2, 1.2, 1.2})

	addTorch := func(at, color vec) *facade.GameObject {
		torch := add("Torch", asset.Sphere(), &asset.Material{Emissive: color.Mul(4)}, at, vec{0.2, 0.3, 0.2})
		torch.GetMeshRenderer().SetCastShadows(false) // The flame surrounds its light.
		light := facade.NewPointLight(12)
		light.SetColor(color)
		light.SetCastShadows(true)
		torch.AddComponent(light)
		torch.AddComponent(&Flicker{phase: float64(at[0])})
		return torch
	}
	addTorch(vec{-4.6, 2.4, 0}, vec{1, 0.7, 0.4})
	addTorch(vec{4.6, 2.4, 0}, vec{1, 0.7, 0.4})
	addTorch(vec{}, vec{0.5, 0.7, 1}).AddComponent(&Carried{})
	return scene
}

func main() {
	if err := window.Run(newScene(), window.Config{Title: "Torches", Warm: true}); err != nil {
		log.Fatal(err)
	}
}
