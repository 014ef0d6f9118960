//go:build linux

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/facet/facet/cmd/game/settings"
	"github.com/facet/facet/internal/testutil/expect"
)

// settingsFor returns what the settings screen starts with, and what the window does.
func settingsFor(t *testing.T, args string) (shown, applied settings.Values) {
	var o options
	flags := o.defineFlags()
	expect.NoError(t, flags.Parse(strings.Fields(args)))
	o.given = givenFlags(flags)
	s := o.loadSettings()
	return s.Values, o.withFlags(s).Values
}

func TestFlagsWinOverTheSettingsFileAndScriptedRunsIgnoreIt(t *testing.T) {
	t.Chdir(t.TempDir())
	folder := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", folder)
	expect.NoError(t, os.Mkdir(filepath.Join(folder, "facet"), 0o777))
	own := `{"Quality": "high", "Fullscreen": true, "Volume": 0.5}`
	expect.NoError(t, os.WriteFile(filepath.Join(folder, "facet", settingsName), []byte(own), 0o666))
	expect.NoError(t, os.WriteFile(settingsName, []byte(`{"Volume": 0.25}`), 0o666))

	shown, _ := settingsFor(t, "")
	expect.Equal(t, []any{shown.Quality, shown.Fullscreen, shown.Volume}, []any{settings.High, true, float32(0.5)})
	shown, _ = settingsFor(t, "-quality auto -fullscreen=false")
	expect.Equal(t, []any{shown.Quality, shown.Fullscreen, shown.Volume}, []any{settings.Auto, false, float32(0.5)})
	shown, _ = settingsFor(t, "-save match.json")
	expect.Equal(t, shown.Volume, 0.25)

	for _, args := range []string{
		"-bot", "-frames 1", "-headless", "-screenshot a.png", "-record run", "-replay run", "-scene swarm", "-save " + settingsName,
	} {
		_, applied := settingsFor(t, args)
		expect.Equal(t, []any{args, applied.Volume, applied.Fullscreen}, []any{args, float32(1), false})
	}
	for _, args := range []string{"-record run", "-replay run"} {
		shown, applied := settingsFor(t, args+" -quality low -fullscreen")
		expect.Equal(t, shown, settings.Default().Values)
		expect.Equal(t, []any{applied.Quality, applied.Fullscreen}, []any{settings.Low, true})
	}
}
