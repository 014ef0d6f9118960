package rollback

import (
	"bytes"
	"fmt"

	"github.com/facet/facet/systems"
)

const (
	chunkSize     = 1024    // bytes
	maxStateSize  = 1 << 20 // bytes
	chunksPerTick = 8
)

func chunksIn(size int) int { return (size + chunkSize - 1) / chunkSize }

// upload is a state that the host sends. Its chunks go round and round for as long as the guest asks, which makes up for lost ones.
type upload struct {
	asked uint32 // It is the tick as the request has it.
	tick  int64
	state []byte
	next  int
}

func (u *upload) nextChunk() chunk {
	c := chunk{Tick: uint32(u.tick), Size: uint32(len(u.state)), Index: uint32(u.next)}
	copy(c.Data[:], u.state[u.next*chunkSize:])
	u.next = (u.next + 1) % chunksIn(len(u.state))
	return c
}

// download is a state that the guest waits for.
type download struct {
	asked   uint32
	since   int // It was first asked for in this update.
	tick    uint32
	state   []byte
	arrived map[uint32]bool
}

// add ignores a chunk that is not of this state, and reports whether the state is whole.
func (d *download) add(c *chunk) bool {
	isWanted := c.Tick == d.asked || d.asked == joinTick
	if !isWanted || c.Size > maxStateSize || c.Index >= uint32(chunksIn(int(c.Size))) {
		return false
	}
	if d.state == nil {
		d.tick = c.Tick
		d.state = make([]byte, c.Size)
		d.arrived = map[uint32]bool{}
	}
	if c.Tick != d.tick || int(c.Size) != len(d.state) {
		return false
	}
	copy(d.state[c.Index*chunkSize:], c.Data[:])
	d.arrived[c.Index] = true
	return len(d.arrived) == chunksIn(len(d.state))
}

// serve answers the guest's request.
func (s *Session) serve(r request) error {
	tick := int64(r.Tick)
	switch {
	case !s.joined && r.Tick == joinTick:
		tick = s.timeline.now
		s.joined = true
		s.logf("a guest joins at tick %d", tick)
	case !s.joined:
		return nil
	case r.Tick == s.upload.asked:
		s.sendChunks()
		return nil
	case tick >= s.upload.tick && s.timeline.isFinal(tick):
		s.desyncs++
		s.logf("desync at tick %d: the guest asks for the state", tick)
	default:
		return nil
	}

	state, err := s.timeline.stateAt(tick)
	if err != nil {
		return err
	}
	if len(state) > maxStateSize {
		return fmt.Errorf("the state has %d bytes, and at most %d can be sent", len(state), maxStateSize)
	}
	s.upload = upload{asked: r.Tick, tick: tick, state: state}
	s.sendChunks()
	return nil
}

func (s *Session) sendChunks() {
	for range chunksPerTick {
		s.config.Link.Send(encode(chunkTag, s.upload.nextChunk()))
	}
}

// takeChunk has the guest go on from the host's state, once all of that is here.
func (s *Session) takeChunk(c *chunk) error {
	if s.download == nil || !s.download.add(c) {
		return nil
	}
	tick := int64(s.download.tick)
	state := s.download.state
	s.download = nil

	if s.joined {
		if err := s.explainDesync(tick, state); err != nil {
			return err
		}
	} else if tick > s.config.End {
		return fmt.Errorf("the host is at tick %d, which is past the end at %d", tick, s.config.End)
	}
	if err := s.timeline.adopt(tick, state); err != nil {
		return fmt.Errorf("cannot use the host's state: %w", err)
	}
	s.joined = true
	s.reported = tick
	s.logf("took the host's state at tick %d (%d bytes)", tick, len(state))
	return nil
}

func (s *Session) explainDesync(tick int64, hosts []byte) error {
	ours, err := s.timeline.stateAt(tick)
	if err != nil {
		return err
	}
	difference, err := systems.Diff(bytes.NewReader(ours), bytes.NewReader(hosts))
	if err != nil {
		return fmt.Errorf("cannot use the host's state: %w", err)
	}
	s.logf("desync at tick %d: %v", tick, difference)
	return nil
}
