package soak

import (
	"fmt"
	"io"
	"log"
	"maps"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/race"
)

// round is a span of operations with a scene and a random source of its own, so that it can be run again alone.
type round struct {
	*rand.Rand
	source         *rand.PCG
	operation, end int
	tally          map[string]int
	failure        string // the first, since the engine finishes what it is doing before it passes a panic on
}

func TestRandomOperations(t *testing.T) {
	length := size(2000, 50_000)
	rounds := size(24, 80)
	if race.Enabled {
		rounds /= 4
	}
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard) // Each bake that finds no ground says so.
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	goroutines := runtime.NumGoroutine()
	tally := map[string]int{}
	done := 0
	for i := *from / length; i < max(rounds, *from/length+1) || i < lastRound() && len(missing(tally)) > 0; i++ {
		source := rand.NewPCG(*seed, uint64(i))
		r := &round{Rand: rand.New(source), source: source, operation: i * length, end: (i + 1) * length, tally: tally}
		debug.SetGCPercent(size(100, 10))
		switch {
		case i%20 == 1:
			r.run(t, playCrowd)
		case size(i%8 == 2, i%4 != 0):
			r.run(t, playObjects)
		default:
			debug.SetGCPercent(100) // These rounds make enough garbage by themselves.
			r.run(t, playEverything)
		}
		done += r.operation - i*length
		expect.Goroutines(t, goroutines)
	}
	runtime.ReadMemStats(&after)
	t.Logf("seed %d: %d operations, %d collections", *seed, done, after.NumGC-before.NumGC)
	for _, name := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%10d %s", tally[name], name)
	}
	if kinds := missing(tally); len(kinds) > 0 && lastRound() > 0 {
		t.Errorf("seed %d: these never happened: %q", *seed, kinds)
	}
}

// lastRound bounds a run that goes on until every kind has happened, so that no change to the engine makes a seed unlucky.
// It is 0 for a run that need not have every kind.
func lastRound() int {
	if *from > 0 || race.Enabled {
		return 0
	}
	return 200
}

func missing(tally map[string]int) []string {
	return slices.DeleteFunc(everyKind(), func(kind string) bool { return tally[kind] > 0 })
}

func (r *round) run(t *testing.T, play func(*round)) {
	defer func() {
		if cause := recover(); cause != nil && r.failure == "" {
			r.note(cause)
		}
		if r.failure != "" {
			t.Fatal(r.failure)
		}
	}()
	play(r)
}

func (r *round) note(cause any) {
	r.failure = fmt.Sprintf("seed %d, operation %d: %v\n%s", *seed, r.operation, cause, debug.Stack())
}

func (r *round) fail(format string, arguments ...any) {
	if r.failure == "" {
		r.note(fmt.Sprintf(format, arguments...))
	}
	panic(r.failure)
}

func (r *round) must(holds bool, rule string) {
	if !holds {
		r.fail("broken: %s", rule)
	}
}

func same[T comparable](r *round, what string, got, want T) {
	if got != want {
		r.fail("%s is %v, and should be %v", what, got, want)
	}
}

// near allows for rounding in proportion to the largest value.
func (r *round) near(what string, got, want []float32) {
	scale := float32(1)
	var gap float32
	for i := range want {
		scale = max(scale, mgl32.Abs(want[i]))
		gap = max(gap, mgl32.Abs(got[i]-want[i]))
	}
	if !(gap <= scale*1e-3) {
		r.fail("%s is %v, and should be %v", what, slices.Clone(got), slices.Clone(want))
	}
}

func (r *round) over() bool { return r.operation >= r.end }

func (r *round) count(operation string) {
	r.operation++
	r.tally[operation]++
}

// saw counts something that an operation has brought about and checked. It must be among the outcomes.
func (r *round) saw(outcome string) { r.tally["("+outcome+")"]++ }

func oneOf[T any](r *round, choices ...T) T { return choices[r.IntN(len(choices))] }

// valueOf is for calls that only a mistake in the test can make fail.
func valueOf[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *round) oneIn(n int) bool { return r.IntN(n) == 0 }

func (r *round) vector(reach float32) mgl32.Vec3 {
	return mgl32.Vec3{2*r.Float32() - 1, 2*r.Float32() - 1, 2*r.Float32() - 1}.Mul(reach)
}

func (r *round) rotation() mgl32.Quat {
	return mgl32.Quat{W: 0.1 + r.Float32(), V: r.vector(1)}.Normalize()
}

func (r *round) scale() mgl32.Vec3 { return r.vector(0.2).Add(mgl32.Vec3{1, 1, 1}) }

func compose(position mgl32.Vec3, rotation mgl32.Quat, scale mgl32.Vec3) mgl32.Mat4 {
	m := rotation.Mat4()
	for i := range 12 {
		m[i] *= scale[i/4]
	}
	copy(m[12:], position[:])
	return m
}

// take removes a random element, out of order.
func take[T any](r *round, list *[]T) T {
	i := r.IntN(len(*list))
	last := len(*list) - 1
	taken := (*list)[i]
	(*list)[i] = (*list)[last]
	*list = (*list)[:last]
	return taken
}
