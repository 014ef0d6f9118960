package rollback

import (
	"bytes"
	"encoding/binary"
	"math"
)

// A packet is a tag and then one of these structs, so each kind has one size. None is acknowledged:
// a status repeats all that the other side could lack, and a request is repeated until it is met.
const (
	statusTag  = "facet1 status"
	requestTag = "facet1 request"
	chunkTag   = "facet1 chunk"
)

// status is what each player sends in every tick.
type status struct {
	// Inputs are the sender's, for the ticks just before Now. Neither player gets further than maxPrediction ahead, so they leave no gap.
	Now    uint32
	Inputs [2 * maxPrediction]Input
	// Hash is that of the sender's state at the tick Confirmed.
	Confirmed uint32
	Hash      uint64
}

// request asks the host for its state at a tick.
type request struct{ Tick uint32 }

// joinTick stands for whichever tick the host is at when the guest joins.
const joinTick = math.MaxUint32

// chunk is a part of the state at a tick, which has Size bytes in all.
type chunk struct {
	Tick, Size, Index uint32
	Data              [chunkSize]byte
}

// Greeting returns the first packet that a guest sends.
func Greeting() []byte { return encode(requestTag, request{joinTick}) }

func encode(tag string, message any) []byte {
	packet, err := binary.Append([]byte(tag), binary.LittleEndian, message)
	if err != nil {
		panic(err) // The message's type has no fixed size.
	}
	return packet
}

// decode reports false for a packet with another tag or size.
func decode[T any](tag string, packet []byte) (message T, ok bool) {
	body, tagged := bytes.CutPrefix(packet, []byte(tag))
	if !tagged {
		return message, false
	}
	n, err := binary.Decode(body, binary.LittleEndian, &message)
	return message, err == nil && n == len(body)
}
