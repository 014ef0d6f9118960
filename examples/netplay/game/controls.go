package game

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/examples/netplay/rollback"
)

// Controls is a resource with both players' inputs. Scripts read it, and never the keyboard, which only one machine has.
type Controls struct{ Inputs [2]rollback.Input }

// These are the bits of an input.
const (
	Left rollback.Input = 1 << iota
	Right
	Up
	Down
)

var directions = [...]struct {
	bit    rollback.Input
	vector mgl32.Vec3
}{
	{Left, mgl32.Vec3{-1, 0, 0}},
	{Right, mgl32.Vec3{1, 0, 0}},
	{Up, mgl32.Vec3{0, 0, -1}},
	{Down, mgl32.Vec3{0, 0, 1}},
}

func directionOf(input rollback.Input) (sum mgl32.Vec3) {
	for _, d := range directions {
		if input&d.bit != 0 {
			sum = sum.Add(d.vector)
		}
	}
	return sum
}

func inputTowards(direction mgl32.Vec3) (input rollback.Input) {
	const deadZone = 0.3
	for _, d := range directions {
		if direction.Dot(d.vector) > deadZone {
			input |= d.bit
		}
	}
	return input
}

// Keys returns what the person at this machine holds.
func (g *Game) Keys() rollback.Input {
	move := g.Scene.Input().Action("move").Vector()
	return inputTowards(mgl32.Vec3{move.X(), 0, -move.Y()})
}

// Bot returns what a simple player would hold on a side. It gets behind the ball, and then runs at it.
func (g *Game) Bot(side int) rollback.Input {
	ball := g.Scene.Find("Ball")
	player := g.Scene.Find(sides[side].name)
	if ball == nil || player == nil {
		return 0
	}
	target := ball.GetTransform().GetPosition()
	position := player.GetTransform().GetPosition()
	shot := sides[1-side].goal.Sub(target).Normalize()
	if target.Sub(position).Normalize().Dot(shot) < 0.7 {
		target = target.Sub(shot.Mul(1.5))
	}
	return inputTowards(target.Sub(position))
}
