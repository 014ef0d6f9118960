package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/sys/cli"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems/input"
)

const (
	frameTime     = time.Second / 60
	pictureWidth  = 1280
	pictureHeight = 720
)

func play(o options) (result, error) {
	switch {
	case o.screenshot != "":
		return playOffscreen(o)
	case o.headless:
		r, err := playUnattended(o)
		if err != nil {
			return result{}, err
		}
		return summarise(r.game, window.Stats{}), r.finish()
	}
	return playInWindow(o)
}

func playUnattended(o options) (*round, error) {
	r, err := startRound(o)
	if err != nil {
		return nil, err
	}
	limit := o.frames
	if r.player == nil && o.bot {
		limit = cmp.Or(limit, botFrames)
	} else if r.player == nil {
		limit = cmp.Or(limit, unattendedFrames)
	}
	for r.stepUnthrottled(limit) {
	}
	return r, nil
}

func playOffscreen(o options) (result, error) {
	// Found only after the game, a mistyped folder would have cost the old recording.
	if _, err := os.Stat(filepath.Dir(o.screenshot)); err != nil {
		return result{}, fmt.Errorf("cannot write the screenshot: %w", err)
	}
	offscreen, err := window.NewOffscreen(pictureWidth, pictureHeight)
	if err != nil {
		return result{}, err
	}
	defer offscreen.Close()
	if o.quality == "low" {
		_ = offscreen.SetQuality(lowQuality) // it is in range
	}
	r, err := playUnattended(o)
	if err != nil {
		return result{}, err
	}
	// The picture is wanted most where a replay went wrong.
	err = r.finish()
	stats := offscreen.Draw(r.scene.World())
	return summarise(r.game, stats), cmp.Or(cli.WriteScreenshot(o.screenshot, offscreen.Image()), err)
}

func playInWindow(o options) (result, error) {
	w, err := window.Open(window.Config{NoVSync: o.frames > 0, Mute: o.mute || o.frames > 0})
	if errors.Is(err, window.ErrNoDisplay) {
		err = fmt.Errorf("%w with -screenshot game.png; -headless needs no graphics at all", err)
	}
	if err != nil {
		return result{}, err
	}
	defer w.Close()
	o.switchQuality = chooseQuality(w, o.quality)
	r, err := startRound(o)
	if err != nil {
		return result{}, err
	}

	listener := r.scene.World()
	title := "Facet " + o.scene + ": "
	over := func() bool { return r.escapeQuits && r.scene.Input().JustPressed(input.KeyEscape) }
	if r.player != nil {
		// The viewer's keys go to a world of their own, where they cannot be taken for recorded ones.
		listener = ecs.NewWorld()
		title = "Facet " + o.scene + ", replay: "
		over = func() bool { return r.player.Done() || input.Of(listener).Fed().Flips[input.KeyEscape] > 0 }
	}
	var stats window.Stats
	for shown := ""; w.Poll(listener) && !over(); {
		if o.frames == 0 {
			r.driver.Step(w.FrameTime())
		} else if !r.stepUnthrottled(o.frames) {
			break
		}
		stats = w.Draw(r.scene.World())
		if status := r.status(); status != shown {
			shown = status
			w.SetTitle(title + status)
		}
	}
	return summarise(r.game, stats), r.finish()
}

func summarise(g game, stats window.Stats) result {
	return result{
		Frames: int(g.scene.Clock().Frame()), Objects: g.scene.World().Len(),
		Hash: fmt.Sprintf("%016x", g.hash()), DrawCalls: stats.DrawCalls, Outcome: string(g.outcome()),
	}
}
