package main

import (
	"errors"
	"fmt"

	"github.com/facet/facet/cmd/game/progress"
	"github.com/facet/facet/systems/replay"
)

// session is one game, which may be recorded or replayed.
type session struct {
	game
	driver   replay.Game // what to step: the scene, the recorder or the player
	recorder *replay.Recorder
	player   *replay.Player
	options  options
}

// startSession replaces the file of -record, so it comes after all else that can fail to start.
func startSession(o options) (s *session, err error) {
	s = &session{game: games[o.scene](o), options: o}
	s.driver = s.scene
	switch {
	case o.recording != nil:
		s.player = replay.NewPlayer(s.scene, o.recording, replay.PlayOptions{Unchecked: o.unchecked})
		s.driver = s.player
	case o.record != "":
		s.recorder, err = replay.Create(o.record, s.scene, o.header, replay.RecordOptions{})
		s.driver = s.recorder
	}
	return s, err
}

// stepUnthrottled runs one frame, or returns false if the session is over. A limit of 0 is none.
func (s *session) stepUnthrottled(limit int) bool {
	switch {
	case limit > 0 && s.scene.Clock().Frame() >= uint64(limit):
		return false
	case s.player != nil:
		return s.player.Next()
	case s.outcome() != progress.Playing:
		return false
	}
	s.driver.Step(frameTime)
	return true
}

// finish ends the recording, or tells how the replay went.
func (s *session) finish() error {
	if s.recorder != nil {
		return s.recorder.Close()
	}
	if s.player == nil {
		return nil
	}
	err := s.player.Err()
	if errors.As(err, new(*replay.Divergence)) {
		err = fmt.Errorf("%w; -unchecked plays on", err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", s.options.replay, err)
	}
	return nil
}
