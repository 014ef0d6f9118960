package render_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

// These are all that a window needs to draw an Engine.
func Example() {
	w := systems.NewEngine().World()
	camera := w.Spawn(transform.Position{0, 0, 5}, render.Camera{})
	w.Spawn(transform.Position{}, render.Light{Color: mgl32.Vec3{1, 1, 1}, Intensity: 1})
	w.Spawn(transform.Position{}, transform.WorldMatrix{}, render.MeshRenderer{Mesh: asset.Cube()})
	render.EnvironmentOf(w).Sky = render.DaySky()

	// Where on the screen is the cube?
	pose := transform.TreeOf(w).WorldPose(camera)
	fmt.Println(ecs.Get[render.Camera](w, camera).Project(pose, mgl32.Vec2{1280, 720}, mgl32.Vec3{}))
	// Output: [640 360] true
}
