package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

// movingLayer has the players and the ball.
const movingLayer = 1

var sides = [2]struct {
	name        string
	color, goal mgl32.Vec3
}{
	{"Red", mgl32.Vec3{0.9, 0.2, 0.15}, mgl32.Vec3{-8, 0.5, 0}},
	{"Blue", mgl32.Vec3{0.2, 0.4, 0.95}, mgl32.Vec3{8, 0.5, 0}},
}

var (
	grass = mgl32.Vec3{0.25, 0.55, 0.25}
	white = mgl32.Vec3{1, 1, 1}
	grey  = mgl32.Vec3{0.6, 0.6, 0.6}
)

var ballPrefab = facade.NewPrefab(func(scene *facade.Scene) *facade.GameObject {
	ball := newSphere(scene, "Ball", white, 0.8, &Ball{})
	ball.GetCollider().SetBounce(0.7)
	ball.GetRigidbody().SetMass(0.4)
	ball.GetRigidbody().SetDrag(0.4)
	return ball
})

var sparksPrefab = facade.NewPrefab(func(scene *facade.Scene) *facade.GameObject {
	return scene.NewGameObject("Sparks", facade.NewParticleSystem(facade.ParticleSettings{
		Burst: 60, Lifetime: 0.9, Speed: 7, Variation: 0.5, Spread: 0.9, Gravity: mgl32.Vec3{0, -9, 0},
		Size: 0.5, EndSize: 0.1, Color: mgl32.Vec4{1, 0.9, 0.3, 1}, EndColor: mgl32.Vec4{1, 0.3, 0, 0},
	}))
})

var kickSound = newKickSound()

func buildPitch(scene *facade.Scene) {
	scene.NewGameObject("Sun", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{-1, -3, -2})
	camera := scene.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{0, 12, 8}))
	camera.GetTransform().LookAt(mgl32.Vec3{0, 0, 0.5})

	newBlock(scene, "Grass", grass, mgl32.Vec3{0, -0.5, 0}, mgl32.Vec3{17, 1, 11})
	for _, sign := range [...]float32{-1, 1} {
		newWall(scene, mgl32.Vec3{0, 0.4, 5.25 * sign}, mgl32.Vec3{17, 0.8, 0.5})
		newWall(scene, mgl32.Vec3{8.25 * sign, 0.4, 0}, mgl32.Vec3{0.5, 0.8, 10})
	}

	for i, side := range sides {
		goal := newBlock(scene, "Goal", side.color, side.goal, mgl32.Vec3{1.1, 1, 4})
		goal.GetCollider().SetTrigger(true)
		goal.AddComponent(&Goal{Scorer: 1 - i})

		player := newSphere(scene, side.name, side.color, 1.2, &Player{Side: i})
		player.GetTransform().SetPosition(mgl32.Vec3{side.goal.X() / 2, 0.6, 0})
		player.GetRigidbody().SetMass(2)
		player.GetRigidbody().SetDrag(4)
	}

	score := facade.NewText(scoreText([2]int{}), 32)
	score.SetAnchor(facade.AnchorTopLeft)
	score.SetOffset(mgl32.Vec2{24, 16})
	scene.NewGameObject("Referee", score, &Referee{})
}

func newBlock(scene *facade.Scene, name string, color, center, size mgl32.Vec3) *facade.GameObject {
	block := scene.NewGameObject(name, facade.NewTransform(center), newRenderer(asset.Cube(), color), facade.NewBoxCollider(mgl32.Vec3{1, 1, 1}))
	block.GetTransform().SetScale(size)
	block.GetCollider().SetStatic(true)
	return block
}

// newWall makes a wall that is much higher than it looks, to keep the ball in.
func newWall(scene *facade.Scene, center, size mgl32.Vec3) {
	newBlock(scene, "Wall", grey, center, size).GetCollider().SetSize(mgl32.Vec3{1, 20, 1})
}

func newSphere(scene *facade.Scene, name string, color mgl32.Vec3, width float32, script facade.Component) *facade.GameObject {
	sphere := scene.NewGameObject(name, newRenderer(asset.Sphere(), color), facade.NewSphereCollider(0.5), facade.NewRigidbody(), &Smoother{}, script)
	sphere.GetTransform().SetScale(mgl32.Vec3{width, width, width})
	sphere.GetRigidbody().SetInterpolate(false) // The Smoother does that.
	sphere.SetLayerIndex(movingLayer)
	return sphere
}

func newRenderer(mesh *asset.Mesh, color mgl32.Vec3) *facade.MeshRenderer {
	renderer := facade.NewMeshRenderer(mesh, nil)
	renderer.SetColor(color)
	return renderer
}

func newKickSound() *asset.Sound {
	const rate = 22050
	samples := make([]float32, rate/10)
	for i := range samples {
		seconds := float64(i) / rate
		samples[i] = float32(0.5 * math.Sin(2*math.Pi*180*seconds) * math.Exp(-50*seconds))
	}
	sound, err := asset.NewSound(samples, 1, rate)
	if err != nil {
		panic(err)
	}
	return sound
}
