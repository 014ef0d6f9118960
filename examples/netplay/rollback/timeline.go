package rollback

import (
	"bytes"

	"github.com/facet/facet/systems"
)

const (
	// maxPrediction is how many ticks a player may run on guesses, before waiting for the other.
	maxPrediction = 32
	// history is how many ticks are kept. A state that the guest asks for may be three times maxPrediction old.
	history = 4 * maxPrediction
)

// timeline runs a game ahead of the other player's inputs, and runs it again where it has guessed them wrong.
// The state "at" a tick is the one before that tick runs.
type timeline struct {
	game          Game
	local, remote int // These are the players' indices.

	start int64 // Nothing before this tick is kept.
	now   int64 // This is the next tick to run.
	known int64 // The remote inputs before this tick have arrived.
	valid int64 // The ticks before this one have run with the right inputs, as far as is known.
	ring  [history]frame

	rollbacks, ticksRerun int
}

type frame struct {
	inputs   [2]Input
	snapshot systems.Snapshot
	hash     uint64
}

func (t *timeline) at(tick int64) *frame { return &t.ring[tick%history] }

// confirmed returns the last tick whose state rests on no guess.
func (t *timeline) confirmed() int64 { return min(t.known, t.valid) }

// isFinal reports whether the state at a tick is confirmed and still kept.
func (t *timeline) isFinal(tick int64) bool {
	return tick >= t.start && tick > t.now-history && tick <= t.confirmed()
}

// advance runs a new tick.
func (t *timeline) advance(input Input) error {
	t.at(t.now).inputs[t.local] = input
	t.now++
	return t.runToNow()
}

// runToNow steps the engine, which must be at the tick valid.
func (t *timeline) runToNow() error {
	for t.valid < t.now {
		inputs := &t.at(t.valid).inputs
		if t.valid >= t.known {
			// The best guess is that the other player still holds the same keys.
			inputs[t.remote] = t.at(t.known + history - 1).inputs[t.remote]
		}
		t.game.Tick(*inputs)
		t.valid++
		if err := t.save(t.valid); err != nil {
			return err
		}
	}
	return nil
}

func (t *timeline) save(tick int64) error {
	engine := t.game.Engine()
	t.at(tick).hash = engine.Hash()
	return engine.Snapshot(&t.at(tick).snapshot)
}

func (t *timeline) restore(tick int64) error { return t.game.Engine().Restore(&t.at(tick).snapshot) }

// learn takes the next remote input. Call correct after the last one.
func (t *timeline) learn(input Input) {
	guess := &t.at(t.known).inputs[t.remote]
	if *guess != input {
		t.valid = min(t.valid, t.known)
	}
	*guess = input
	t.known++
}

// correct rolls back to the first wrong guess, if there was one.
func (t *timeline) correct() error {
	if t.valid == t.now {
		return nil
	}
	t.rollbacks++
	t.ticksRerun += int(t.now - t.valid)
	if err := t.restore(t.valid); err != nil {
		return err
	}
	return t.runToNow()
}

// stateAt writes the state at a past tick, and comes back to the present.
func (t *timeline) stateAt(tick int64) ([]byte, error) {
	if err := t.restore(tick); err != nil {
		return nil, err
	}
	var state bytes.Buffer
	if err := t.game.Engine().WriteState(&state); err != nil {
		return nil, err
	}
	return state.Bytes(), t.restore(t.now)
}

// adopt replaces the state at a tick, and runs again any ticks that came after it.
func (t *timeline) adopt(tick int64, state []byte) error {
	if err := t.game.Engine().ReadState(bytes.NewReader(state)); err != nil {
		return err
	}
	t.start = tick
	t.valid = tick
	t.now = max(t.now, tick)
	t.known = max(t.known, tick)
	if err := t.save(tick); err != nil {
		return err
	}
	return t.runToNow()
}
