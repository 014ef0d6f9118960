package systems

import (
	"cmp"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

type (
	age    int
	trail  []int
	old    struct{}
	death  struct{ Entity ecs.Entity }
	census struct {
		Deaths       map[int]int
		ChangedRows  int
		MovedRows    int
		SpacePresses int
		Dice         *rand.Rand
	}
)

const chunkRows = 1024

// colony uses every kind of state: chunks with commands, events across rates, a random source,
// slices and maps, a hierarchy, input and change filters.
func colony(n int, options ...Option) *Engine {
	e := NewEngine(append(options, WithSeed(7))...)
	w := e.World()
	tree := transform.TreeOf(e.World())
	ecs.SetResource(w, census{Deaths: map[int]int{}, Dice: &e.Random().Rand})
	ages := ecs.Write[age](w)
	trails := ecs.Write[trail](w)
	velocities := ecs.Write[transform.Velocity](w)
	random := ecs.WriteResource[Random](w)
	tally := ecs.WriteResource[census](w)
	deaths := ecs.NewReceiver[death](w)
	newborn := w.Template(age(0), trail{}, []string{"shared with the template"}, transform.Position{}, transform.Velocity{}, transform.Rotation{W: 0.6, V: [3]float32{0, 0.8, 0}}, transform.WorldMatrix{})
	for i := range n {
		*ages.Of(newborn.Spawn()) = age(i % 9)
	}

	aging := w.Query(ages)
	steering := w.Query(velocities)
	tracing := w.Query(trails)
	e.Add(FixedUpdate, ecs.System{Name: "age", Access: []ecs.Term{ages}, Run: func(ctx *ecs.Context) {
		aging.Parallel(ctx, func(ctx *ecs.Context, chunk ecs.Table) {
			c := ctx.Commands()
			a := ages.In(chunk)
			for i, entity := range chunk.Entities() {
				a[i]++
				switch a[i] {
				case 5:
					ecs.SetLater(c, entity, old{})
				case 9:
					c.Despawn(entity)
					ecs.SendLater(c, death{entity})
					ecs.SetLater(c, c.SpawnFrom(newborn), age(entity.Index()%3))
				}
			}
		})
	}})
	e.Add(FixedUpdate, ecs.System{Name: "steer", Access: []ecs.Term{velocities, random}, Run: func(*ecs.Context) {
		for entity := range steering.Entities() {
			velocities.Of(entity)[random.Get().IntN(3)] = random.Get().Float32()
		}
	}})
	e.Add(FixedUpdate, ecs.System{Name: "trace", Access: []ecs.Term{trails}, Run: func(ctx *ecs.Context) {
		tracing.Parallel(ctx, func(_ *ecs.Context, chunk ecs.Table) {
			for i, t := range trails.In(chunk) {
				trails.In(chunk)[i] = append(t, i)
			}
		})
	}})

	changed := w.Query(ecs.Changed[age](w))
	moved := w.Query(ecs.Changed[transform.WorldMatrix](w))
	e.Add(FrameStart, ecs.System{Name: "count", Access: []ecs.Term{tally, deaths, ecs.Changed[age](w), ecs.Changed[transform.WorldMatrix](w)}, Run: func(*ecs.Context) {
		for d := range deaths.Read() {
			tally.Get().Deaths[d.Entity.Index()%5]++
		}
		for table := range changed.Tables() {
			tally.Get().ChangedRows += table.Len()
		}
		for table := range moved.Tables() {
			tally.Get().MovedRows += table.Len()
		}
	}})
	e.Add(Update, ecs.System{Name: "adopt", If: func(*ecs.Context) bool { return input.Of(w).JustPressed(input.KeySpace) }, Run: func(*ecs.Context) {
		tally.Get().SpacePresses++
		if all := slices.Collect(aging.Entities()); len(all) > 0 {
			_ = tree.SetParentLocal(all[tally.Get().Dice.IntN(len(all))], all[e.Random().IntN(len(all))]) // a cycle may be refused
		}
	}})
	return e
}

func tap(e *Engine) {
	input.Of(e.World()).Press(input.KeySpace)
	input.Of(e.World()).Release(input.KeySpace)
}

func TestOnePinnedHashAtAnyWorkerCountWithKernelsOnOrOff(t *testing.T) {
	// This changes only if the engine's state or the colony does. The colony avoids arithmetic that Go may fuse.
	pinned := map[int]string{64: "5c74d6cf3665c47c", 32: "6bf75b627f605721"}[bits.UintSize]
	for _, workers := range []int{1, 2, 8} {
		for _, kernels := range []bool{true, false} {
			e := colony(6*chunkRows+3, WithWorkers(workers), WithVectorKernels(kernels))
			for range 20 {
				tap(e)
				e.Step(17 * ms)
			}
			expect.Equal(t, fmt.Sprintf("%016x", e.Hash()), pinned)
		}
	}
}

func TestColonyPassesTheAccessChecks(t *testing.T) {
	checked := colony(50, WithAccessChecks())
	plain := colony(50)
	for _, e := range []*Engine{checked, plain} {
		tap(e)
		e.Advance(time.Second / 2)
	}
	expect.Equal(t, checked.Hash(), plain.Hash())
}

func drawTurn(t *rapid.T) func(*Engine) {
	kind := rapid.IntRange(0, 7).Draw(t, "kind")
	pick := rapid.IntRange(0, 99).Draw(t, "pick")
	dt := time.Duration(rapid.SampledFrom([]int{0, 7, 20, 45}).Draw(t, "ms")) * ms
	return func(e *Engine) {
		w := e.World()
		var target ecs.Entity
		if all := slices.Collect(w.Query().Entities()); len(all) > 0 {
			target = all[pick%len(all)]
		}
		switch kind {
		case 0:
			tap(e)
		case 1:
			w.Despawn(target)
		case 2:
			w.Spawn(transform.Position{float32(pick)}, transform.WorldMatrix{})
		case 3:
			w.Spawn(age(pick%9), trail{pick})
		case 4:
			ecs.Set(w, target, fmt.Sprint(pick))
		case 5:
			ecs.Remove[transform.Velocity](w, target)
		case 6:
			transform.TreeOf(w).SetActive(target, pick%2 == 0)
		}
		e.Step(dt)
	}
}

// One engine keeps straying into a wrong future and rolling back, and must stay level with one that never does.
func TestRollbackLeavesNoTraceOfTheAbandonedFuture(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		straight, straying := colony(12), colony(12)
		var snapshot Snapshot
		for range 15 {
			expect.NoError(t, straying.Snapshot(&snapshot))
			for range rapid.IntRange(0, 4).Draw(t, "wrong turns") {
				drawTurn(t)(straying)
			}
			expect.NoError(t, straying.Restore(&snapshot))
			turn := drawTurn(t)
			turn(straight)
			turn(straying)
			expect.Equal(t, straying.Hash(), straight.Hash())
		}
	})
}

func TestReusedSnapshotAllocatesNothing(t *testing.T) {
	e := NewEngine()
	w := e.World()
	entities := w.SpawnN(1000, transform.Position{}, transform.Velocity{1, 2, 3})
	expect.NoError(t, transform.TreeOf(w).SetParent(entities[1], entities[2]))
	ecs.NewReceiver[death](w)
	ecs.NewSender[death](w).Send(death{})
	var snapshot Snapshot
	template := w.Template(transform.Position{}, transform.Velocity{})
	var failure error
	expect.NoAllocations(t, 10, func() {
		failure = cmp.Or(failure, e.Snapshot(&snapshot))
		w.Despawn(entities[0])
		template.Spawn()
		e.Step(20 * ms)
		failure = cmp.Or(failure, e.Restore(&snapshot))
	})
	expect.NoError(t, failure)
}

func TestNoGoroutineOutlivesAStep(t *testing.T) {
	before := runtime.NumGoroutine()
	colony(4*chunkRows, WithWorkers(8)).Advance(100 * ms)
	expect.Goroutines(t, before)
}
