// Package rollback keeps a game equal in two processes that send each other only their inputs.
// The host begins alone. The guest takes the host's state when it joins, and again if their hashes ever differ.
package rollback

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/facet/facet/examples/netplay/link"
	"github.com/facet/facet/systems"
)

// Input is what a player holds during one tick.
type Input uint8

// Game is what a session runs. Its state must depend on nothing but the inputs, of which the host's comes first.
type Game interface {
	Engine() *systems.Engine
	Tick(inputs [2]Input)
}

// Config describes one player's side.
type Config struct {
	Game  Game
	Link  link.Link
	Guest bool
	// End is the tick at which to stop. Zero is the last one that a packet can name.
	End int64
	// Log is told of joins and desyncs.
	Log io.Writer
	// OnConfirmed, if set, is given the hash at each tick once no guess can change it.
	OnConfirmed func(tick int64, hash uint64)
}

// Update returns these when it has heard nothing for too long.
var (
	ErrNoHost   = errors.New("no host answers")
	ErrPeerGone = errors.New("the other player has gone")
)

// These are counted in calls of Update.
const (
	timeout         = 250
	downloadTimeout = 1000
	// linger is how long a finished session goes on sending, as the other may lack its last status.
	linger = 75
	// A player who is ahead sits out one update in yieldEvery.
	yieldEvery = 4
)

// leadSlack is by how many ticks one player may guess more than the other, which jitter alone can cause.
const leadSlack = 3

// Session is one player's side of a game.
type Session struct {
	config   Config
	timeline timeline
	joined   bool
	upload   upload
	download *download // It is nil unless the guest waits for a state.

	updates, silence, lingered int
	remoteLead                 int64 // The other player was guessing so many ticks.
	agreed                     int64 // The two hashes were equal at this tick.
	reported                   int64 // OnConfirmed has had this tick.
	desyncs                    int
}

// NewSession starts at the game's present state, as tick 0.
func NewSession(config Config) (*Session, error) {
	if config.End == 0 {
		config.End = math.MaxUint32 - 1
	}
	s := &Session{config: config}
	s.timeline.game = config.Game
	if config.Guest {
		s.timeline.local = 1
		s.download = &download{asked: joinTick}
	} else {
		s.timeline.remote = 1
	}
	return s, s.timeline.save(0)
}

// Update reads what has arrived, runs a tick with the player's input unless it has to wait, and sends.
// Call it once for each tick of real time. An error ends the session.
func (s *Session) Update(input Input) error {
	s.updates++
	if err := s.receive(); err != nil {
		return err
	}
	if s.mayAdvance() {
		if !s.joined {
			s.timeline.learn(0) // An absent guest holds no key.
		}
		if err := s.timeline.advance(input); err != nil {
			return err
		}
	}
	s.report()
	s.send()

	switch {
	case s.isAtEnd():
		s.lingered++
	case s.silence > timeout && s.joined:
		return ErrPeerGone
	case s.silence > timeout && s.config.Guest:
		return ErrNoHost
	case s.download != nil && s.updates-s.download.since > downloadTimeout:
		return errors.New("the host's state does not arrive")
	}
	return nil
}

// Done reports whether the game has come to its end, with equal hashes.
func (s *Session) Done() bool { return s.isAtEnd() && (s.lingered > linger || !s.joined) }

func (s *Session) isAtEnd() bool {
	return s.agreed == s.config.End || !s.joined && s.timeline.now == s.config.End
}

func (s *Session) mayAdvance() bool {
	t := &s.timeline
	lead := t.now - t.known
	if s.download != nil || t.now == s.config.End || lead >= maxPrediction {
		return false
	}
	// Without this, the player who started first would do all of the guessing.
	isAhead := lead > s.remoteLead+leadSlack
	return !isAhead || s.updates%yieldEvery != 0
}

func (s *Session) receive() error {
	s.silence++
	var newest *status
	var asked *request
	// The bound keeps a flood from holding up the game.
	for range link.MaxWaiting {
		packet := s.config.Link.Receive()
		if packet == nil {
			break
		}
		if st, ok := decode[status](statusTag, packet); ok && s.joined && s.takeInputs(&st) {
			newest = &st
		} else if r, ok := decode[request](requestTag, packet); ok && !s.config.Guest {
			asked = &r
		} else if c, ok := decode[chunk](chunkTag, packet); ok && s.config.Guest {
			// A state is compared and replaced only on a timeline that has no correction pending.
			if err := errors.Join(s.timeline.correct(), s.takeChunk(&c)); err != nil {
				return err
			}
		} else {
			continue
		}
		s.silence = 0
	}

	if err := s.timeline.correct(); err != nil {
		return err
	}
	if newest != nil {
		s.compareHashes(newest)
	}
	if asked != nil {
		return s.serve(*asked)
	}
	return nil
}

// takeInputs reports false for a status that is out of date, or that no honest player could have sent.
func (s *Session) takeInputs(st *status) bool {
	t := &s.timeline
	now := int64(st.Now)
	first := now - int64(len(st.Inputs))
	lead := now - int64(st.Confirmed)
	if now < t.known || first > t.known || now > t.now+maxPrediction || lead < 0 || lead > maxPrediction {
		return false
	}
	for _, input := range st.Inputs[t.known-first:] {
		t.learn(input)
	}
	s.remoteLead = lead
	return true
}

func (s *Session) compareHashes(st *status) {
	tick := int64(st.Confirmed)
	switch {
	case !s.timeline.isFinal(tick):
	case s.timeline.at(tick).hash == st.Hash:
		s.agreed = tick
	case s.config.Guest && s.download == nil:
		s.desyncs++
		s.download = &download{asked: st.Confirmed, since: s.updates}
	}
}

func (s *Session) send() {
	if s.download != nil {
		s.config.Link.Send(encode(requestTag, request{s.download.asked}))
	}
	if !s.joined {
		return
	}
	t := &s.timeline
	st := status{Now: uint32(t.now), Confirmed: uint32(t.confirmed()), Hash: t.at(t.confirmed()).hash}
	first := t.now - int64(len(st.Inputs))
	for tick := max(first, 0); tick < t.now; tick++ {
		st.Inputs[tick-first] = t.at(tick).inputs[t.local]
	}
	s.config.Link.Send(encode(statusTag, st))
}

func (s *Session) report() {
	for s.config.OnConfirmed != nil && s.reported < s.timeline.confirmed() {
		s.reported++
		s.config.OnConfirmed(s.reported, s.timeline.at(s.reported).hash)
	}
}

func (s *Session) logf(format string, args ...any) { fmt.Fprintf(s.config.Log, format+"\n", args...) }

// Stats says how a session has gone.
type Stats struct {
	// Hash is that of the state at the tick Confirmed.
	Confirmed                      int64
	Hash                           uint64
	Rollbacks, TicksRerun, Desyncs int
}

// Stats returns the figures so far.
func (s *Session) Stats() Stats {
	t := &s.timeline
	return Stats{t.confirmed(), t.at(t.confirmed()).hash, t.rollbacks, t.ticksRerun, s.desyncs}
}

func (s Stats) String() string {
	return fmt.Sprintf("confirmed tick %d, hash %016x, %d rollbacks of %d ticks, %d desyncs",
		s.Confirmed, s.Hash, s.Rollbacks, s.TicksRerun, s.Desyncs)
}
