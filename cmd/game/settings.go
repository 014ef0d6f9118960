package main

import (
	"os"
	"path/filepath"

	"github.com/facet/facet/cmd/game/settings"
)

// settingsName is the file that both games keep their settings in, beside the save.
const settingsName = "facet-settings.json"

var lowQuality = settings.Low.Render(true)

// scripted reports whether the run must not depend on the player's files, nor change them. It also skips the menu.
func (o *options) scripted() bool {
	return o.frames > 0 || o.bot || o.replay != "" || o.record != "" || o.headless || o.screenshot != ""
}

// savePath returns the file of -save, or else one of this name in the user's configuration folder.
// It returns "", which turns saving off, for a scripted run, or if there is no such folder.
func (o *options) savePath(name string) string {
	if o.scripted() {
		return ""
	}
	if o.saveFile != "" {
		return o.saveFile
	}
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "facet", name)
}

// loadSettings returns what the game's settings screen starts with.
func (o *options) loadSettings() *settings.Settings {
	s := settings.Default()
	// The swarm has no screen on which to undo what the file says. A save of the same name must not be overwritten.
	if beside := o.savePath(settingsName); beside != "" && o.scene != "swarm" && filepath.Base(o.saveFile) != settingsName {
		s = settings.Load(filepath.Join(filepath.Dir(beside), settingsName))
	}
	// The screen's controls are in the hash, and a replay may be watched with other flags than it was recorded with.
	if o.record == "" && o.replay == "" {
		s.Values = o.withFlags(s).Values
	}
	return s
}

// withFlags returns a copy of the settings in which the flags have won.
func (o *options) withFlags(s *settings.Settings) *settings.Settings {
	flagged := *s
	if o.given["quality"] {
		flagged.Quality = settings.Quality(o.quality)
	}
	if o.given["fullscreen"] {
		flagged.Fullscreen = o.fullscreen
	}
	if o.frames > 0 {
		flagged.VSync = false
	}
	return &flagged
}
