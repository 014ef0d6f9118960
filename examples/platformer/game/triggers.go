package game

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

var coinPrefab = facade.NewPrefab(func(scene *facade.Scene) *facade.GameObject {
	coin := scene.NewGameObject("Coin",
		facade.NewMeshRenderer(asset.Sphere(), gold), facade.NewSphereCollider(0.5), &Coin{})
	coin.GetTransform().SetScale(mgl32.Vec3{0.7, 0.7, 0.15})
	coin.GetCollider().SetTrigger(true)
	return coin
})

// Coin spins until the player takes it.
type Coin struct{ facade.MonoBehaviour }

func (c *Coin) Update() {
	c.GetTransform().Rotate(mgl32.Vec3{0, 1, 0}, 3*c.DeltaTime())
}

func (c *Coin) OnTriggerEnter(other *facade.GameObject) {
	if player := facade.GetComponent[*Player](other); player != nil {
		player.Coins++
		c.GetGameObject().Destroy()
	}
}

// Hazard sends the player back to the start.
type Hazard struct{ facade.MonoBehaviour }

func (*Hazard) OnTriggerEnter(other *facade.GameObject) {
	if player := facade.GetComponent[*Player](other); player != nil {
		player.Respawn()
	}
}

// Goal ends the game.
type Goal struct{ facade.MonoBehaviour }

func (*Goal) OnTriggerEnter(other *facade.GameObject) {
	if player := facade.GetComponent[*Player](other); player != nil {
		player.Won = true
		player.SetEnabled(false)
	}
}
