package main

import "github.com/facet/facet/cmd/game/arena"

func newArena(o options) game {
	g := arena.New(arena.Config{
		Seed:     o.seed,
		Bot:      o.bot,
		SkipMenu: o.scripted(),
		SaveFile: o.savePath("arena.json"),
		Settings: o.settings,
	})
	return game{scene: g.Scene, outcome: g.Outcome, status: g.Status, hash: g.Scene.Engine().Hash}
}
