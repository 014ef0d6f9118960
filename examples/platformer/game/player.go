package game

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

const (
	runSpeed  = 6  // m/s
	jumpSpeed = 10 // m/s
	gravity   = 25 // m/s²: at the Earth's, a jump feels floaty
)

// Player runs and jumps, and keeps the score.
type Player struct {
	facade.MonoBehaviour
	Home         mgl32.Vec3
	Coins, Falls int
	Won          bool

	rising float32 // m/s
}

func (p *Player) Update() {
	controller := p.GetGameObject().GetCharacterController()
	dt := p.DeltaTime()
	if ground, grounded := controller.GetGround(); grounded {
		p.ride(ground.Object)
		p.rising = 0
		if p.Input().Action("jump").JustPressed() {
			p.rising = jumpSpeed
		}
	}
	p.rising -= gravity * dt

	run := p.Input().Action("move").Vector().Mul(runSpeed)
	controller.Move(mgl32.Vec3{run.X(), p.rising, -run.Y()}.Mul(dt))
}

// ride goes along with the platform underfoot, if there is one.
func (p *Player) ride(ground *facade.GameObject) {
	if platform := facade.GetComponent[*Platform](ground); platform != nil {
		p.GetTransform().Translate(platform.Moved)
	}
}

// Respawn puts the player back at the start, with the coins that it has.
func (p *Player) Respawn() {
	p.Falls++
	p.rising = 0
	p.GetTransform().SetPosition(p.Home)
}
