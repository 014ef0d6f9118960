package swarm

import (
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
)

// Bot plays with the same keys as a person, heading for the nearest gem.
type Bot struct {
	facade.MonoBehaviour
	Hero *Hero
}

// Update presses the keys for the next frame.
func (b *Bot) Update() {
	const closeEnough = pickUpReach / 4
	way, _ := b.Hero.nearestGem()
	b.hold(input.KeyA, way[0] < -closeEnough)
	b.hold(input.KeyD, way[0] > closeEnough)
	b.hold(input.KeyW, way[2] < -closeEnough)
	b.hold(input.KeyS, way[2] > closeEnough)
}

func (b *Bot) hold(key input.Key, down bool) {
	if down {
		b.Input().Press(key)
	} else {
		b.Input().Release(key)
	}
}
