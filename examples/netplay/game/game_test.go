package game_test

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/facet/facet/examples/netplay/game"
	"github.com/facet/facet/examples/netplay/rollback"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/forge"
	"github.com/facet/facet/systems/input"
)

var forgeries = flag.Int("forgeries", 300, "how many forged states to try")

// play lets a bot attack an empty goal.
func play(g *game.Game, ticks int) {
	for range ticks {
		g.Tick([2]rollback.Input{g.Bot(0), game.Up})
	}
}

func TestAGoalCountsForTheAttackerAndBringsANewBall(t *testing.T) {
	g := game.New()
	for range 700 {
		if g.Scene.Find("Sparks") == nil {
			play(g, 1)
		}
	}
	expect.Equal(t, g.Scene.Find("Referee").GetWidget().GetText(), "Red 1 : 0 Blue")
	expect.Same(t, g.Scene.Find("Ball"), nil)
	play(g, 60)
	expect.Equal(t, []int{len(g.Scene.FindAll("Ball")), len(g.Scene.FindAll("Sparks"))}, []int{1, 0})
}

func TestKeysAreReadButNotHashed(t *testing.T) {
	g := game.New()
	other := game.New()
	g.Scene.Input().Press(input.KeyW)
	g.Scene.Input().Press(input.KeyD)
	play(g, 1)
	play(other, 1)
	expect.Equal(t, g.Keys(), game.Up|game.Right)
	expect.Equal(t, g.Engine().Hash(), other.Engine().Hash())
}

func TestNoForgedStateThatIsReadBreaksTheGame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, uint64(*forgeries)))
	accepted := 0
	for range *forgeries / 50 {
		g := game.New()
		play(g, random.IntN(400))
		var state bytes.Buffer
		expect.NoError(t, g.Engine().WriteState(&state))
		forger := forge.New(t, state.Bytes())
		for range 50 {
			if g.Engine().ReadState(bytes.NewReader(forger.Next(random))) != nil {
				continue
			}
			accepted++
			play(g, 60)
			expect.NoError(t, g.Smooth(game.TickLength))
			expect.NoError(t, g.Unsmooth())
		}
	}
	expect.Between(t, accepted, *forgeries/10, *forgeries*9/10)
}
