package rollback_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/facet/facet/examples/netplay/game"
	"github.com/facet/facet/examples/netplay/link"
	"github.com/facet/facet/examples/netplay/rollback"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

// pipe is one end of a link in memory.
type pipe struct {
	other   *pipe
	arrived [][]byte
	// spoil may change or replace each packet that this end sends.
	spoil func([]byte) []byte
}

func (p *pipe) Send(packet []byte) {
	if p.spoil != nil {
		packet = p.spoil(packet)
	}
	p.other.arrived = append(p.other.arrived, packet)
}

func (p *pipe) Receive() []byte {
	if len(p.arrived) == 0 {
		return nil
	}
	packet := p.arrived[0]
	p.arrived = p.arrived[1:]
	return packet
}

// peer is a bot with its game and its session.
type peer struct {
	*game.Game
	side    int
	session *rollback.Session
	pipe    pipe
	log     strings.Builder
	hashes  map[int64]uint64
	// inputs has what each tick last ran with.
	inputs    map[int64][2]rollback.Input
	afterTick func(tick int64)
}

func (p *peer) Tick(inputs [2]rollback.Input) {
	tick := int64(p.Scene.Clock().Frame())
	p.inputs[tick] = inputs
	p.Game.Tick(inputs)
	if p.afterTick != nil {
		p.afterTick(tick)
	}
}

func (p *peer) update() error { return p.session.Update(p.Bot(p.side)) }

func (p *peer) referee() *game.Referee {
	return facade.GetComponent[*game.Referee](p.Scene.Find("Referee"))
}

// match is two peers on a virtual clock, with a seeded lossy link between them.
type match struct {
	t           *testing.T
	now         time.Time
	host, guest peer
}

func newMatch(t *testing.T, end int64, delay time.Duration, loss float64) *match {
	m := &match{t: t}
	m.host.pipe.other = &m.guest.pipe
	m.guest.pipe.other = &m.host.pipe
	for side, p := range []*peer{&m.host, &m.guest} {
		p.Game = game.New()
		p.side = side
		p.hashes = map[int64]uint64{}
		p.inputs = map[int64][2]rollback.Input{}
		random := rand.New(rand.NewPCG(1, uint64(side)))
		var err error
		p.session, err = rollback.NewSession(rollback.Config{
			Game:        p,
			Link:        &link.Lossy{Link: &p.pipe, Delay: delay, Loss: loss, Random: random, Now: func() time.Time { return m.now }},
			Guest:       side == 1,
			End:         end,
			Log:         &p.log,
			OnConfirmed: func(tick int64, hash uint64) { p.hashes[tick] = hash },
		})
		expect.NoError(t, err)
	}
	return m
}

// run updates those of the peers that are not done so many times, or until one has an error.
func (m *match) run(updates int, peers ...*peer) error {
	for range updates {
		m.now = m.now.Add(game.TickLength)
		for _, p := range peers {
			if p.session.Done() {
				continue
			}
			if err := p.update(); err != nil {
				return err
			}
		}
	}
	return nil
}

// play has the guest join after some ticks, and expects both to be done within so many updates after that.
func (m *match) play(joinAt, updates int) {
	m.t.Helper()
	expect.NoError(m.t, m.run(joinAt, &m.host))
	expect.NoError(m.t, m.run(updates, &m.host, &m.guest))
	expect.Equal(m.t, []bool{m.host.session.Done(), m.guest.session.Done()}, []bool{true, true})
}

func (m *match) expectEqualHashes(from, to int64) {
	m.t.Helper()
	for tick := from; tick <= to; tick++ {
		if host, guest := m.host.hashes[tick], m.guest.hashes[tick]; host != guest || host == 0 {
			m.t.Fatalf("at tick %d the host has %016x and the guest %016x\n%s", tick, host, guest, &m.guest.log)
		}
	}
}
