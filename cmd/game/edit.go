package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/facet/facet/cmd/game/sandbox"
	"github.com/facet/facet/editor"
	"github.com/facet/facet/render/window"
)

// editFlags are those that go with -edit.
var editFlags = []string{"edit", "seed", "quality", "fullscreen", "mute"}

func (o *options) checkEdit(given map[string]bool) error {
	if o.edit == "" {
		return errors.New("-edit needs a file name, such as room.json")
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(editFlags, name) {
			return fmt.Errorf("-%s does not go with -edit, which takes only -seed, -quality, -fullscreen and -mute", name)
		}
	}
	return nil
}

func edit(o options) error {
	config := window.Config{Width: 1440, Height: 860, Fullscreen: o.fullscreen, Mute: o.mute}
	switch o.quality {
	case "low":
		config.Quality = lowQuality
	case "high":
		// The window would lower a quality that is all zero, where there is no graphics card.
		config.Quality.Scale = 1
	}
	return editor.Run(sandbox.New(o.seed), o.edit, config)
}
