package rollback_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/facet/facet/examples/netplay/game"
	"github.com/facet/facet/examples/netplay/rollback"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/race"
)

const (
	delay = 100 * time.Millisecond
	loss  = 0.05
)

func TestHashesStayEqualWithDelayLossAndALateJoiner(t *testing.T) {
	const (
		joinAt = 500
		joined = joinAt + int64(delay/game.TickLength) + 1
	)
	ticks := 10_000
	if race.Enabled {
		ticks = 1000 // It makes a tick fifteen times as slow.
	}
	end := joined + int64(ticks)
	m := newMatch(t, end, delay, loss)
	m.play(joinAt, ticks+300)
	m.expectEqualHashes(joined+1, end)
	for _, p := range []*peer{&m.host, &m.guest} {
		stats := p.session.Stats()
		t.Log(stats)
		expect.Equal(t, stats.Desyncs, 0)
		expect.Greater(t, stats.Rollbacks, ticks/50)
		// The two share the guessing, so each goes back by about the delay.
		expect.Between(t, stats.TicksRerun/stats.Rollbacks, 3, 8)
	}
	score := m.guest.referee().Score
	expect.Greater(t, score[0]+score[1], ticks/1000-1)

	straight := game.New()
	for tick := range end {
		straight.Tick(m.host.inputs[tick])
	}
	expect.Equal(t, straight.Engine().Hash(), m.guest.hashes[end])
}

func TestADesyncIsFoundNamedAndMended(t *testing.T) {
	m := newMatch(t, 600, delay, loss)
	m.guest.afterTick = func(tick int64) {
		if tick == 300 {
			m.guest.referee().Score[1] += 100
		}
	}
	m.play(100, 800)
	expect.NotEqual(t, m.guest.hashes[301], m.host.hashes[301])
	expect.Mentions(t, m.guest.log.String(), "desync at tick 30", "Referee", "Score[1]")
	m.expectEqualHashes(310, 600)
	expect.Equal(t, []int{m.host.session.Stats().Desyncs, m.guest.session.Stats().Desyncs}, []int{1, 1})
}

func TestStatesGetThroughAVeryBadLink(t *testing.T) {
	m := newMatch(t, 400, 800*time.Millisecond, 0.5)
	m.guest.afterTick = func(tick int64) {
		if tick == 250 {
			m.guest.referee().Score[0]--
		}
	}
	m.play(50, 3000)
	m.expectEqualHashes(330, 400)
	expect.Equal(t, m.guest.session.Stats().Desyncs, 1)
}

func TestSmoothingChangesNoHash(t *testing.T) {
	m := newMatch(t, 400, delay, loss)
	lagged := 0
	for range 600 {
		expect.NoError(t, m.guest.Unsmooth())
		expect.NoError(t, m.run(1, &m.host, &m.guest))
		player := m.guest.Scene.Find("Blue").GetTransform()
		position := player.GetPosition()
		expect.NoError(t, m.guest.Smooth(game.TickLength))
		if player.GetPosition() != position {
			lagged++
		}
	}
	expect.Greater(t, lagged, 200)
	m.expectEqualHashes(20, 400)
}

func TestSilenceEndsASession(t *testing.T) {
	m := newMatch(t, 0, 0, 0)
	expect.Same(t, m.run(300, &m.guest), rollback.ErrNoHost)

	m = newMatch(t, 0, 0, 0)
	expect.NoError(t, m.run(300, &m.host))
	expect.NoError(t, m.run(50, &m.host, &m.guest))
	expect.Same(t, m.run(300, &m.host), rollback.ErrPeerGone)
}

func TestAGuestGivesUpOnAStateThatNeverGetsWhole(t *testing.T) {
	m := newMatch(t, 0, 0, 0)
	var first []byte
	m.host.pipe.spoil = func(packet []byte) []byte {
		if first == nil {
			first = packet
		}
		return first
	}
	expect.Error(t, m.run(1100, &m.host, &m.guest), "does not arrive")
}

func TestAGuestCannotJoinAfterItsEnd(t *testing.T) {
	m := newMatch(t, 0, 0, 0)
	early := newMatch(t, 10, 0, 0)
	m.host.pipe.other = &early.guest.pipe
	early.guest.pipe.other = &m.host.pipe
	expect.NoError(t, m.run(20, &m.host))
	expect.Error(t, m.run(50, &m.host, &early.guest), "past the end at 10")
}

func TestSpoiledPacketsAreIgnoredOrEndTheSessionWithAnError(t *testing.T) {
	outcomes := map[bool]int{}
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 0))
		spoil := func(packet []byte) []byte {
			switch random.IntN(40) {
			case 0:
				return packet[:random.IntN(len(packet))]
			case 1:
				return append(packet, 0)
			case 2, 3:
				// A packet's numbers are at its two ends.
				packet[random.IntN(min(len(packet), 24))] = byte(random.Uint32())
			case 4:
				packet[len(packet)-1-random.IntN(12)] = byte(random.Uint32())
			}
			return packet
		}
		m := newMatch(t, 0, game.TickLength, loss)
		m.host.pipe.spoil = spoil
		m.guest.pipe.spoil = spoil
		err := m.run(150, &m.host, &m.guest)
		if err != nil {
			expect.Error(t, err, "the host")
		}
		outcomes[err == nil && m.guest.session.Stats().Confirmed > 50]++
	}
	expect.Greater(t, outcomes[true], 0)
	expect.Greater(t, outcomes[false], 0)
}
