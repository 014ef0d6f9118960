package link

import (
	"math/rand/v2"
	"time"
)

// Lossy makes a link worse: it delays all that is sent, and drops some of it.
type Lossy struct {
	Link  Link
	Delay time.Duration
	// Loss is the share of packets that are dropped, from 0 to 1.
	Loss   float64
	Random *rand.Rand
	// Now is time.Now, or a test's clock.
	Now func() time.Time

	held []heldPacket
}

type heldPacket struct {
	packet []byte
	due    time.Time
}

// Send implements Link.
func (l *Lossy) Send(packet []byte) {
	if l.Random.Float64() >= l.Loss {
		l.held = append(l.held, heldPacket{packet, l.Now().Add(l.Delay)})
	}
	l.sendDue()
}

// Receive implements Link.
func (l *Lossy) Receive() []byte {
	l.sendDue()
	return l.Link.Receive()
}

func (l *Lossy) sendDue() {
	for len(l.held) > 0 && !l.Now().Before(l.held[0].due) {
		l.Link.Send(l.held[0].packet)
		l.held = l.held[1:]
	}
}
