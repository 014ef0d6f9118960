package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/sys/cli"
	"github.com/facet/facet/render"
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
		s, err := playUnattended(o)
		if err != nil {
			return result{}, err
		}
		return summarise(s.game, window.Stats{}), s.finish()
	}
	return playInWindow(o)
}

func playUnattended(o options) (*session, error) {
	s, err := startSession(o)
	if err != nil {
		return nil, err
	}
	o.withFlags(o.settings).Apply(s.scene)
	limit := frameLimit(o)
	for s.stepUnthrottled(limit) {
	}
	return s, nil
}

// frameLimit returns how long a run with no window may go on. It is 0, which is no limit, for a whole replay.
func frameLimit(o options) int {
	switch {
	case o.frames > 0 || o.recording != nil:
		return o.frames
	case o.bot:
		return botFrames
	}
	return unattendedFrames
}

func playOffscreen(o options) (result, error) {
	// A mistyped folder must be found before the game starts, since starting replaces the old recording.
	if _, err := os.Stat(filepath.Dir(o.screenshot)); err != nil {
		return result{}, fmt.Errorf("cannot write the screenshot: %w", err)
	}
	offscreen, err := window.NewOffscreen(pictureWidth, pictureHeight)
	if err != nil {
		return result{}, err
	}
	defer offscreen.Close()
	s, err := playUnattended(o)
	if err != nil {
		return result{}, err
	}
	// The picture is wanted most where a replay went wrong.
	finishErr := s.finish()
	_ = offscreen.SetQuality(o.withFlags(o.settings).Quality.Render(false)) // Every level is in range.
	stats := offscreen.Draw(s.scene.World())
	if err := cli.WriteScreenshot(o.screenshot, offscreen.Image()); err != nil {
		return result{}, err
	}
	return summarise(s.game, stats), finishErr
}

func playInWindow(o options) (result, error) {
	machine := o.withFlags(o.settings)
	w, err := window.Open(window.Config{Fullscreen: machine.Fullscreen, NoVSync: !machine.VSync, Mute: o.mute || o.frames > 0})
	if errors.Is(err, window.ErrNoDisplay) {
		err = fmt.Errorf("%w with -screenshot game.png; -headless needs no graphics at all", err)
	}
	if err != nil {
		return result{}, err
	}
	defer w.Close()
	// A window lowers its quality by itself only where there is no graphics card.
	machine.Software = w.Quality() != render.Quality{}
	o.settings.Software = machine.Software
	_ = w.SetQuality(machine.Quality.Render(machine.Software)) // Every level is in range.
	s, err := startSession(o)
	if err != nil {
		return result{}, err
	}
	machine.Apply(s.scene)

	inputWorld := s.scene.World()
	title := "Facet " + o.scene + ": "
	over := func() bool { return s.escapeQuits && s.scene.Input().JustPressed(input.KeyEscape) }
	if s.player != nil {
		// The viewer's keys go to a world of their own, where they cannot be taken for recorded ones.
		inputWorld = ecs.NewWorld()
		title = "Facet " + o.scene + ", replay: "
		over = func() bool { return s.player.Done() || input.Of(inputWorld).Fed().Flips[input.KeyEscape] > 0 }
	}
	var stats window.Stats

	shown := ""
	for w.Poll(inputWorld) && !over() {
		if o.frames == 0 {
			s.driver.Step(w.FrameTime())
		} else if !s.stepUnthrottled(o.frames) {
			break
		}
		stats = w.Draw(s.scene.World())
		if status := s.status(); status != shown {
			shown = status
			w.SetTitle(title + status)
		}
	}
	return summarise(s.game, stats), s.finish()
}

func summarise(g game, stats window.Stats) result {
	return result{
		Frames:    int(g.scene.Clock().Frame()),
		Objects:   g.scene.World().Len(),
		Hash:      fmt.Sprintf("%016x", g.hash()),
		DrawCalls: stats.DrawCalls,
		Outcome:   string(g.outcome()),
	}
}
