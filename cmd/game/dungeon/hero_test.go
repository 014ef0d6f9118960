package dungeon

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

func TestTheMouseAndTheRightStickTurnTheCameraAndTheHeroRunsByIt(t *testing.T) {
	g := newYard(t)
	in := g.Scene.Input()
	expect.Equal(t, in.Cursor(), input.CursorLocked)
	in.MoveMouseBy(mgl32.Vec2{math.Pi / 2 / mouseTurn, 0})
	g.hold(input.KeyW, time.Second)
	at := g.hero.position()
	expect.Near(t, at[:], []float32{4.2, 0, 0}, 0.2)

	in.MoveStick(input.RightStick, mgl32.Vec2{-1, 0})
	g.run(time.Second / 2)
	expect.Within(t, g.hero.Camera.Yaw, stickTurn/2-math.Pi/2, 0.05)

	g.config.Settings.InvertLook = true
	pitch := g.hero.Camera.Pitch
	in.MoveMouseBy(mgl32.Vec2{0, 100})
	g.run(frame)
	expect.Within(t, g.hero.Camera.Pitch, pitch+100*mouseTurn, 0.01)
}

func TestTheCameraStopsAtAWall(t *testing.T) {
	g := newYard(t, instance("wall", "Wall", vec{0, 0, 2}, ""))
	const face = 1.75
	expect.Within(t, g.positionOf("Camera")[2], face-boomRadius, 0.05)
	g.hold(input.KeyW, time.Second)
	expect.Within(t, g.positionOf("Camera").Sub(g.hero.position().Add(up.Mul(boomHeight))).Len(), g.hero.Camera.Distance, 0.05)
}

func TestTheHeroClimbsTheStairsAndCrossesTheBridge(t *testing.T) {
	const turned = `"degrees": [0, -90, 0]`
	g := newYard(t, instance("stairs", "Stairs", vec{5, 0, 0}, turned), instance("bridge", "Bridge", vec{15, 0, 0}, turned))
	g.hold(input.KeyD, 4*time.Second)
	expect.Between(t, g.hero.position()[0], 15, 18)
	expect.Within(t, g.hero.position()[1], 4, 0.05)
}

func TestAnAttackOnTheRunKeepsThePaceAndTheStride(t *testing.T) {
	type result struct{ place, shin, hand vec }
	run := func(attacks bool) result {
		g := newYard(t)
		animator := g.hero.GetGameObject().GetAnimator()
		g.hold(input.KeyW, 30*frame)
		if attacks {
			g.Scene.Input().Press(input.MouseLeft)
		}
		g.hold(input.KeyW, 12*frame)
		return result{g.hero.position(), animator.GetBone("Shin.R").GetPosition(), animator.GetBone("Hand.R").GetPosition()}
	}
	plain := run(false)
	attacking := run(true)
	expect.Between(t, -plain.place[2], 2.6, 3.2)
	expect.Near(t, attacking.place[:], plain.place[:], 0.001)
	expect.Near(t, attacking.shin[:], plain.shin[:], 0.001)
	expect.Between(t, attacking.hand.Sub(plain.hand).Len(), 0.2, 1.5)
}

func TestASlainEnemyFallsAsARagdoll(t *testing.T) {
	g := newYard(t, instance("skeleton", "Skeleton", vec{0, 0, -4}, ""))
	skeleton := g.Scene.Find("Skeleton")
	head := skeleton.GetAnimator().GetSocket("Head")
	expect.Between(t, head.GetPosition()[1], 1.2, 1.8)
	g.Scene.Input().Press(input.MouseLeft)
	g.runUntil(10*time.Second, func() bool { return g.hero.Kills == 1 })
	g.run(3 * time.Second)
	expect.Between(t, len(skeleton.GetAnimator().GetLimbs()), 6, 16)
	expect.Between(t, head.GetPosition()[1], 0, 0.6)
	g.run(corpseSeconds * time.Second)
	expect.Equal(t, skeleton.IsDestroyed(), true)
}

func TestAWallStopsSightAndBlows(t *testing.T) {
	g := newYard(t, instance("wall-row", "Wall", vec{0, 0, -0.65}, ""), instance("skeleton", "Skeleton", vec{0, 0, -1.5}, ""))
	script[*Enemy](g, "Skeleton").agent.Stop()
	script[*Enemy](g, "Skeleton").rest = 10
	g.hold(input.MouseLeft, time.Second)
	expect.Equal(t, script[*Fighter](g, "Skeleton").share(), 1)
	expect.Equal(t, script[*Enemy](g, "Skeleton").Hunting, false)
}
