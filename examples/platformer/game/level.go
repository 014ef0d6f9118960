package game

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
)

var (
	grass = &asset.Material{Color: mgl32.Vec3{0.35, 0.65, 0.3}}
	wood  = &asset.Material{Color: mgl32.Vec3{0.65, 0.45, 0.25}}
	lava  = &asset.Material{Color: mgl32.Vec3{0.5, 0.15, 0.05}, Emissive: mgl32.Vec3{0.6, 0.15, 0}}
	gold  = &asset.Material{Color: mgl32.Vec3{1, 0.8, 0.1}, Gloss: 0.6}
	blue  = &asset.Material{Color: mgl32.Vec3{0.2, 0.4, 0.9}, Gloss: 0.4}
)

var coinPlaces = []mgl32.Vec3{{2, 1, 0}, {5, 2.8, 0}, {15, 2, 0}, {21, 1, 0}}

func buildLevel(scene *facade.Scene) {
	scene.Environment().Sky = render.DaySky()
	scene.NewGameObject("Sun", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{-1, -3, -2})

	newBlock(scene, "Start", grass, mgl32.Vec3{0, -1.5, 0}, mgl32.Vec3{8, 3, 4})
	newBlock(scene, "Ledge", grass, mgl32.Vec3{8, -1, 0}, mgl32.Vec3{4, 4, 4})
	newBlock(scene, "Finish", grass, mgl32.Vec3{23, -1.5, 0}, mgl32.Vec3{6, 3, 4})

	ferry := &Platform{From: mgl32.Vec3{11.6, 0.8, 0}, To: mgl32.Vec3{18.4, 0.8, 0}, Period: 6}
	newBlock(scene, "Ferry", wood, ferry.From, mgl32.Vec3{3, 0.4, 3}, ferry)

	pool := newBlock(scene, "Lava", lava, mgl32.Vec3{12, -3, 0}, mgl32.Vec3{1000, 2, 1000}, &Hazard{})
	pool.GetCollider().SetTrigger(true)

	goal := newBlock(scene, "Goal", gold, mgl32.Vec3{24, 2, 0}, mgl32.Vec3{0.3, 4, 0.3}, &Goal{})
	goal.GetCollider().SetTrigger(true)

	for _, place := range coinPlaces {
		scene.Instantiate(coinPrefab, facade.Placement{Position: place})
	}

	player := &Player{Home: mgl32.Vec3{-2, 1, 0}}
	scene.NewGameObject("Player", facade.NewTransform(player.Home), facade.NewMeshRenderer(asset.Capsule(), blue),
		facade.NewCapsuleCollider(0.5, 2), facade.NewCharacterController(), player)
	scene.NewGameObject("Camera", facade.NewCamera(), &Follower{Target: player.GetTransform()})
	scene.NewGameObject("HUD", facade.NewText("", 28), &HUD{Player: player})
}

// newBlock makes a solid box. Its mesh and its collider are 1 m wide, and both take the object's scale.
func newBlock(scene *facade.Scene, name string, material *asset.Material, center, size mgl32.Vec3, scripts ...facade.Component) *facade.GameObject {
	block := scene.NewGameObject(name, facade.NewTransform(center),
		facade.NewMeshRenderer(asset.Cube(), material), facade.NewBoxCollider(mgl32.Vec3{1, 1, 1}))
	block.GetTransform().SetScale(size)
	for _, script := range scripts {
		block.AddComponent(script)
	}
	return block
}
