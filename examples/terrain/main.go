// Balls and crates roll and tumble down hills that are made in code.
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

func hills() (*asset.HeightMap, error) {
	const side = 65
	data := asset.HeightMapData{Columns: side, Rows: side, Spacing: 1}
	for i := range side * side {
		x := float64(i%side - side/2)
		z := float64(i/side - side/2)
		height := float32(0.006*(x*x+z*z) + 1.2*math.Sin(x/4)*math.Cos(z/5))
		data.Heights = append(data.Heights, height)
		data.Colors = append(data.Colors, mgl32.Vec3{0.3 + height/35, 0.55 + height/100, 0.25 + height/45})
	}
	return asset.NewHeightMap(data)
}

func main() {
	heightMap, err := hills()
	if err != nil {
		log.Fatal(err)
	}
	scene := facade.NewScene()
	terrain := scene.NewGameObject("Hills", facade.NewTerrain(heightMap, nil)).GetTerrain()
	for i := range 60 {
		z, x := math.Sincos(float64(i) * math.Pi / 30)
		at := mgl32.Vec3{22 * float32(x), 0, 22 * float32(z)}
		ground, _ := terrain.GetHeightAt(at[0], at[2])
		at[1] = ground + 3
		mesh := asset.Sphere()
		collider := facade.NewSphereCollider(0.5)
		if i%3 == 0 {
			mesh = asset.Cube()
			collider = facade.NewBoxCollider(mgl32.Vec3{1, 1, 1})
		}
		scene.NewGameObject("Rock", facade.NewTransform(at), facade.NewMeshRenderer(mesh, nil), collider, facade.NewRigidbody())
	}

	scene.Environment().Sky = render.DaySky()
	scene.NewGameObject("Sun", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{2, -2, -1})
	camera := scene.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{0, 28, 42}))
	camera.GetTransform().LookAt(mgl32.Vec3{})
	if err := window.Run(scene, window.Config{Title: "Terrain"}); err != nil {
		log.Fatal(err)
	}
}
