package main

import (
	"os"
	"path/filepath"

	"github.com/facet/facet/cmd/game/arena"
)

func newArena(o options) game {
	config := arena.Config{Seed: o.seed, Bot: o.bot, SwitchQuality: o.switchQuality}
	// A recording holds only input, so nothing in one may depend on a saved match.
	scripted := o.frames > 0 || o.bot || o.replay != "" || o.record != ""
	windowless := o.headless || o.screenshot != ""
	config.SkipMenu = scripted || windowless
	if !config.SkipMenu {
		config.SaveFile = o.saveFile
		if o.saveFile == "" {
			config.SaveFile = defaultSaveFile()
		}
	}
	g := arena.New(config)
	return game{scene: g.Scene, outcome: g.Outcome, status: g.Status, hash: g.Scene.Engine().Hash}
}

// defaultSaveFile returns "", which turns saving off, if the user has no configuration folder.
func defaultSaveFile() string {
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "facet", "arena.json")
}
