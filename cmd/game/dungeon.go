package main

import "github.com/facet/facet/cmd/game/dungeon"

func newDungeon(o options) game {
	g := dungeon.New(dungeon.Config{
		Seed:     o.seed,
		Bot:      o.bot,
		SkipMenu: o.scripted(),
		SaveFile: o.savePath("dungeon.json"),
		Settings: o.settings,
	})
	return game{scene: g.Scene, outcome: g.Outcome, status: g.Status, hash: g.Scene.Engine().Hash}
}
