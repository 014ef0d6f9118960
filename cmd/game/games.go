package main

import (
	"github.com/facet/facet/cmd/game/arena"
	"github.com/facet/facet/cmd/game/swarm"
	"github.com/facet/facet/facade"
)

// game is what the command needs of each scene.
type game struct {
	scene       *facade.Scene
	outcome     func() arena.Outcome
	status      func() string
	hash        func() uint64
	escapeQuits bool
}

var games = map[string]func(options) game{"arena": newArena, "swarm": newSwarm}

func newSwarm(o options) game {
	g := swarm.New(swarm.Config{Size: o.size, Seed: o.seed, Bot: o.bot})
	outcome := func() arena.Outcome {
		if g.Won() {
			return arena.Won
		}
		return arena.Playing
	}
	return game{scene: g.Scene, outcome: outcome, status: g.Status, hash: g.Hash, escapeQuits: true}
}
