package main

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/facet/facet/cmd/game/swarm"
	"github.com/facet/facet/internal/cli"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems/input"
)

const (
	frameTime                   = time.Second / 60
	pictureWidth, pictureHeight = 1280, 720
)

func play(o options) (result, error) {
	switch {
	case o.screenshot != "":
		return playOffscreen(o)
	case o.headless:
		return summarise(playUnattended(o), window.Stats{}), nil
	}
	return playInWindow(o)
}

func playUnattended(o options) *swarm.Game {
	game := swarm.New(o.swarm)
	for left := cmp.Or(o.frames, unattendedFrames); left > 0 && !game.Won(); left-- {
		game.Scene.Step(frameTime)
	}
	return game
}

func playOffscreen(o options) (result, error) {
	offscreen, err := window.NewOffscreen(pictureWidth, pictureHeight)
	if err != nil {
		return result{}, err
	}
	defer offscreen.Close()
	game := playUnattended(o)
	stats := offscreen.Draw(game.Scene.World())
	return summarise(game, stats), cli.WriteScreenshot(o.screenshot, offscreen.Image())
}

func playInWindow(o options) (result, error) {
	w, err := window.Open(window.Config{NoVSync: o.frames > 0})
	if errors.Is(err, window.ErrNoDisplay) {
		err = fmt.Errorf("%w with -screenshot swarm.png; -headless needs no graphics at all", err)
	}
	if err != nil {
		return result{}, err
	}
	defer w.Close()

	game := swarm.New(o.swarm)
	scene, shown := game.Scene, -1
	var stats window.Stats
	for w.Poll(scene.World()) && !scene.Input().JustPressed(input.KeyEscape) {
		if o.frames == 0 {
			scene.Step(w.FrameTime())
		} else if scene.Clock().Frame() < uint64(o.frames) && !game.Won() {
			scene.Step(frameTime)
		} else {
			break
		}
		stats = w.Draw(scene.World())
		if shown != game.Collected() {
			shown = game.Collected()
			w.SetTitle("Facet swarm: " + game.Status())
		}
	}
	return summarise(game, stats), nil
}

func summarise(game *swarm.Game, stats window.Stats) result {
	r := result{
		Frames: int(game.Scene.Clock().Frame()), Objects: game.Scene.World().Len(),
		Hash: fmt.Sprintf("%016x", game.Hash()), DrawCalls: stats.DrawCalls, Outcome: "playing",
	}
	if game.Won() {
		r.Outcome = "won"
	}
	return r
}
