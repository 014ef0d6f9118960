package link_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/facet/facet/examples/netplay/link"
	"github.com/facet/facet/internal/testutil/expect"
)

func listen(t *testing.T) *link.UDP {
	host, err := link.Listen("127.0.0.1:0", []byte("hello"))
	expect.NoError(t, err)
	t.Cleanup(host.Close)
	return host
}

func dial(t *testing.T, host *link.UDP) *link.UDP {
	guest, err := link.Dial(host.Address())
	expect.NoError(t, err)
	t.Cleanup(guest.Close)
	return guest
}

func next(t *testing.T, from link.Link) string {
	t.Helper()
	for range 30_000 {
		if packet := from.Receive(); packet != nil {
			return string(packet)
		}
		time.Sleep(time.Millisecond)
	}
	t.Fatal("no packet has arrived")
	return ""
}

func TestAHostHearsOnlyTheFirstWhoGreetsIt(t *testing.T) {
	host := listen(t)
	guest := dial(t, host)
	stranger := dial(t, host)
	stranger.Send([]byte("noise"))
	guest.Send([]byte("hello"))
	expect.Equal(t, next(t, host), "hello")

	stranger.Send([]byte("hello"))
	guest.Send(make([]byte, link.MaxPacket+1))
	guest.Send([]byte("ping"))
	expect.Equal(t, next(t, host), "ping")
	host.Send([]byte("pong"))
	expect.Equal(t, next(t, guest), "pong")
}

func TestATakenPortIsAnError(t *testing.T) {
	taken := listen(t).Address()
	_, err := link.Listen(taken, nil)
	expect.Error(t, err, "cannot host at "+taken, "another address or port")
}

type counter struct{ sent int }

func (c *counter) Send([]byte)   { c.sent++ }
func (*counter) Receive() []byte { return nil }

func TestLossyDelaysAndDrops(t *testing.T) {
	var now time.Time
	var end counter
	lossy := link.Lossy{Link: &end, Delay: time.Second, Loss: 0.05, Random: rand.New(rand.NewPCG(1, 2)), Now: func() time.Time { return now }}
	for range 10_000 {
		lossy.Send(nil)
	}
	now = now.Add(time.Second - 1)
	lossy.Receive()
	expect.Equal(t, end.sent, 0)
	now = now.Add(1)
	lossy.Receive()
	expect.Between(t, end.sent, 9400, 9600)
}
