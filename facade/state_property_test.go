package facade_test

import (
	"bytes"
	"flag"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/forge"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"pgregory.net/rapid"
)

func TestRollbacksAndTransfersGiveTheHashesAndHooksOfAStraightRun(t *testing.T) {
	const frames = 24
	hooksSeen := map[string]bool{}
	seeded.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		straight := newWanderers().populate(seed)
		var want [frames][]string
		for i := range want {
			want[i] = straight.play()
			for _, line := range want[i][:len(want[i])-1] {
				hooksSeen[strings.Fields(line)[2]] = true
			}
		}

		s := newWanderers().populate(seed)
		var snapshots [frames]systems.Snapshot
		oldest := 0
		for frame, detours := 0, 6; frame < frames; frame++ {
			expect.NoError(t, s.Engine().Snapshot(&snapshots[frame]))
			if detours > 0 && rapid.IntRange(0, 3).Draw(t, "detour") == 0 {
				detours--
				switch rapid.IntRange(0, 3).Draw(t, "kind") {
				case 0:
					s = moveTo(t, s, newWanderers())
					oldest = frame
				case 1:
					used := newWanderers().populate(seed + uint64(rapid.IntRange(0, 1).Draw(t, "other seed")))
					used.Advance(100 * time.Millisecond)
					s = moveTo(t, s, used)
					oldest = frame
				default:
					// The future that is abandoned is another than the straight run's.
					s.Random().Uint64()
					for range rapid.IntRange(0, 5).Draw(t, "frames abandoned") {
						s.play()
					}
					frame = rapid.IntRange(max(oldest, frame-4), frame).Draw(t, "back to")
					s.log.lines = nil
					expect.NoError(t, s.Engine().Restore(&snapshots[frame]))
					expect.Equal(t, s.log.lines, nil)
				}
				expect.NoError(t, s.Engine().Snapshot(&snapshots[frame]))
			}
			expect.Equal(t, s.play(), want[frame])
		}
	})
	for _, hook := range strings.Fields(`Init OnEnable Start OnDisable OnDestroy OnCollisionEnter OnCollisionExit OnTriggerEnter OnTrigger
		OnTriggerExit OnAnimationEvent OnJointBreak Hear Overhear Ring joint friend`) {
		if !hooksSeen[hook] {
			t.Errorf("no run had %s", hook)
		}
	}
}

func moveTo(t *rapid.T, from, to wanderers) wanderers {
	to.log.lines = nil
	send(t, from.Scene, to.Scene)
	expect.Equal(t, to.log.lines, nil)
	expect.Equal(t, to.Engine().Hash(), from.Engine().Hash())
	return to
}

var forgeries = flag.Int("forgeries", 1500, "how many forged states each test reads")

func busyState(t testing.TB, seed uint64) []byte {
	s := newWanderers().populate(seed)
	for range 30 {
		s.play()
	}
	return stateOf(t, s.Scene)
}

// tryState reads a state that may be forged. The scripts may panic over their own fields, which the scene logs, but the engine may not.
func tryState(t *testing.T, s wanderers, state []byte) (accepted bool) {
	before := s.Engine().Hash()
	if s.Engine().ReadState(bytes.NewReader(state)) != nil {
		expect.Equal(t, s.Engine().Hash(), before)
		return false
	}
	builder := render.NewBuilder(s.World())
	var snapshot systems.Snapshot
	err := s.Engine().Snapshot(&snapshot)
	for range 6 {
		s.Step(30 * time.Millisecond)
	}
	builder.Build(64, 64, render.Quality{})
	if err == nil {
		expect.NoError(t, s.Engine().Restore(&snapshot))
		s.Step(30 * time.Millisecond)
	}
	return true
}

func TestForgedStatesAreRefusedOrHarmless(t *testing.T) {
	random := rand.New(rand.NewPCG(19, uint64(*forgeries)))
	accepted := 0
	var forgers [2]*forge.Forger
	var s wanderers
	for i := range *forgeries {
		if i%250 == 0 {
			state := busyState(t, random.Uint64())
			forgers = [...]*forge.Forger{forge.New(t, state), forge.New(t, state, "facade.", "ecs.", "rows.", "wire.", "Wanderer")}
			s = newWanderers(facade.WithPanicLog(io.Discard))
		}
		state := forgers[i%2].Next(random)
		if tryState(t, s, state) {
			accepted++
		}
		if i%10 == 0 {
			_, _ = systems.Diff(bytes.NewReader(state), bytes.NewReader(forgers[0].Next(random)))
		}
	}
	expect.Between(t, accepted, *forgeries/10, *forgeries*9/10)
}

// FuzzReadState changes the bytes of a body, lists and all, and gives that the right checksum.
func FuzzReadState(f *testing.F) {
	f.Add(forge.Body(f, busyState(f, 1)))
	f.Add(forge.Body(f, stateOf(f, newWanderers().Scene)))
	f.Fuzz(func(t *testing.T, body []byte) {
		tryState(t, newWanderers(facade.WithPanicLog(io.Discard)), forge.Seal(body))
	})
}
