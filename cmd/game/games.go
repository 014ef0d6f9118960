package main

import (
	"github.com/facet/facet/cmd/game/progress"
	"github.com/facet/facet/cmd/game/swarm"
	"github.com/facet/facet/facade"
)

// game is what the command needs of each scene.
type game struct {
	scene       *facade.Scene
	outcome     func() progress.Outcome
	status      func() string
	hash        func() uint64
	escapeQuits bool
}

var games = map[string]func(options) game{"arena": newArena, "dungeon": newDungeon, "swarm": newSwarm}

func newSwarm(o options) game {
	g := swarm.New(swarm.Config{Size: o.size, Seed: o.seed, Bot: o.bot})
	outcome := func() progress.Outcome {
		if g.Won() {
			return progress.Won
		}
		return progress.Playing
	}
	return game{scene: g.Scene, outcome: outcome, status: g.Status, hash: g.Hash, escapeQuits: true}
}
