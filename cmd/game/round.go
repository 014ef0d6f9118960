package main

import (
	"errors"
	"fmt"

	"github.com/facet/facet/cmd/game/arena"
	"github.com/facet/facet/systems/replay"
)

// round is one game, which may be recorded or replayed.
type round struct {
	game
	driver   replay.Game // what to step: the scene, the recorder or the player
	recorder *replay.Recorder
	player   *replay.Player
	options  options
}

// startRound replaces the file of -record, so it comes after all else that can fail to start.
func startRound(o options) (r *round, err error) {
	r = &round{game: games[o.scene](o), options: o}
	r.driver = r.scene
	switch {
	case o.recording != nil:
		r.player = replay.NewPlayer(r.scene, o.recording, replay.PlayOptions{Unchecked: o.unchecked})
		r.driver = r.player
	case o.record != "":
		r.recorder, err = replay.Create(o.record, r.scene, o.header, replay.RecordOptions{})
		r.driver = r.recorder
	}
	return r, err
}

// stepUnthrottled runs one frame, or returns false if the round is over. A limit of 0 is none.
func (r *round) stepUnthrottled(limit int) bool {
	switch {
	case limit > 0 && r.scene.Clock().Frame() >= uint64(limit):
		return false
	case r.player != nil:
		return r.player.Next()
	case r.outcome() != arena.Playing:
		return false
	}
	r.driver.Step(frameTime)
	return true
}

// finish ends the recording, or tells how the replay went.
func (r *round) finish() error {
	if r.recorder != nil {
		return r.recorder.Close()
	}
	if r.player == nil {
		return nil
	}
	err := r.player.Err()
	if errors.As(err, new(*replay.Divergence)) {
		err = fmt.Errorf("%w; -unchecked plays on", err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", r.options.replay, err)
	}
	return nil
}
