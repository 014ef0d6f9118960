//go:build cgo

package window_test

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render/window"
)

func ExampleOffscreen() {
	screen, err := window.NewOffscreen(64, 64)
	if err != nil {
		log.Fatal(err)
	}
	defer screen.Close()

	scene := newScene()
	scene.Step(20 * time.Millisecond)
	screen.Draw(scene.World())
	fmt.Println(screen.Image().At(32, 32))
	// Output: {255 0 0 255}
}

func ExampleOffscreen_CheckShader() {
	screen, err := window.NewOffscreen(64, 64)
	if err != nil {
		log.Fatal(err)
	}
	defer screen.Close()
	blue := mgl32.Vec3{0.1, 0.4, 0.8}

	water := &asset.Material{Color: blue, Params: [4]mgl32.Vec4{{0.2}}, Shader: &asset.Shader{
		Name:    "water",
		Vertex:  `void changeVertex(inout Vertex v) { v.position.y += params[0].x * sin(time + v.position.x); }`,
		Surface: `void changeSurface(inout Surface s) { s.roughness = 0.1; }`,
		Reach:   0.2,
	}}

	fmt.Println(screen.CheckShader(water.Shader))
	// Output: <nil>
}
