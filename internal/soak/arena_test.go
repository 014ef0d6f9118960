package soak

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/facet/facet/cmd/game/arena"
	"github.com/facet/facet/internal/sys/footprint"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

const (
	frame = time.Second / 60
	// heapSlack is for tables, which never shrink, and a later match may need one that the first ones did not.
	heapSlack = 1 << 20
)

func TestMatchAfterMatchLeavesMemoryLevel(t *testing.T) {
	goroutines := runtime.NumGoroutine()
	game := arena.New(arena.Config{Seed: *seed, Bot: true, SkipMenu: true})
	var heaps []uint64
	outcomes := map[arena.Outcome]int{}
	duration := size(2*time.Second, time.Hour)
	for game.Scene.Clock().UnscaledElapsed() < duration {
		game.Scene.Step(frame)
		if game.Outcome() != arena.Playing {
			outcomes[game.Outcome()]++
			playAgain(t, game)
			heaps = append(heaps, footprint.LiveHeap()>>10)
			expect.Goroutines(t, goroutines+game.Scene.World().Workers())
		}
	}
	played := game.Scene.Clock().UnscaledElapsed().Round(time.Second)
	t.Logf("seed %d: %v of game time, matches %v, KiB after each %v", *seed, played, outcomes, heaps)
	if *full {
		half := len(heaps) / 2
		if half < 3 || median(heaps[half:]) > median(heaps[:half])+heapSlack>>10 {
			t.Errorf("seed %d: too few matches ended, or the heap grew", *seed)
		}
	}
	game.Scene.Close()
	expect.Goroutines(t, goroutines)
}

// median passes over a single reading that is a few megabytes off, which a leak would not give.
func median(values []uint64) uint64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// playAgain moves the pointer down the screen until it is over the button.
func playAgain(t *testing.T, game *arena.Game) {
	game.Scene.Advance(2 * time.Second)
	button := game.Scene.Find("Play again").GetButton()
	in := game.Scene.Input()
	for y := float32(100); y < 720 && !button.IsHovered(); y += 20 {
		in.MoveMouse([2]float32{640, y})
		game.Scene.Step(frame)
	}
	in.Press(input.MouseLeft)
	in.Release(input.MouseLeft)
	game.Scene.Advance(3 * frame)
	if game.Outcome() != arena.Playing {
		t.Fatalf("seed %d: no new match began", *seed)
	}
}
