package systems_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/forge"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

const stateStep = 20 * time.Millisecond

type (
	cargo struct {
		Name   string
		weight int
		Parts  []*part
		Labels map[string]any
	}
	part struct {
		Size float32
		Next *part
	}
	dropped struct{ Weight int }
	marked  struct{}
	// ledger has handles of each kind that a resource may keep.
	ledger struct {
		sum    uint64
		cargo  ecs.Column[cargo]
		marked *ecs.Query
		late   ecs.Receiver[dropped]
		clock  *systems.Clock
	}
)

// newHarbour returns an engine whose systems depend on the order of rows, on events and on changes that they have yet to read.
func newHarbour(options ...systems.Option) *systems.Engine {
	e := systems.NewEngine(append(options, systems.WithType[ledger]())...)
	w := e.World()
	cargoes := ecs.Write[cargo](w)
	all := w.Query(ecs.With[cargo](w))
	changed := w.Query(ecs.Changed[cargo](w))
	dueTables := w.Query(ecs.Changed[cargo](w), ecs.With[marked](w))
	watch := w.Watch(cargoes)
	drops := ecs.NewReceiver[dropped](w)
	random := e.Random()

	e.Add(systems.Update, ecs.System{Name: "read", Run: func(*ecs.Context) {
		l := ecs.Resource[ledger](w)
		if l == nil {
			marks := w.Query(ecs.With[marked](w), ecs.Changed[transform.Position](w))
			l = ecs.SetResource(w, ledger{0, ecs.Read[cargo](w), marks, ecs.NewReceiver[dropped](w), e.Clock()})
		}
		add := func(n uint64) { l.sum = l.sum*31 + n }
		if random.IntN(2) == 0 {
			return
		}
		changes := changed.Changes()
		for _, entity := range slices.Concat(changes.Added, changes.Changed, changes.Removed, l.marked.Changes().Added) {
			add(uint64(entity))
		}
		for table := range dueTables.Tables() {
			add(uint64(l.cargo.In(table)[0].weight))
		}
		for table := range all.Tables() {
			add(uint64(watch.ChangedRows(table).Len()))
		}
		for event := range drops.Read() {
			add(uint64(event.Weight))
		}
		if l.clock.Frame()%3 == 0 {
			for event := range l.late.Read() {
				add(uint64(event.Weight))
			}
		}
	}})
	e.Add(systems.Update, ecs.System{Name: "write", Run: func(*ecs.Context) {
		shared := &part{Size: random.Float32()}
		shared.Next = shared
		w.Spawn(cargo{"crate", random.IntN(99), []*part{shared, shared}, map[string]any{"to": "Oslo", "n": random.IntN(9)}}, transform.Position{})
		for entity := range all.Entities() {
			switch random.IntN(12) {
			case 0:
				ecs.NewSender[dropped](w).Send(dropped{cargoes.Of(entity).weight})
				w.Despawn(entity)
			case 1:
				ecs.Set(w, entity, marked{})
			case 2:
				c := cargoes.Of(entity)
				c.Parts[0].Size++
				c.weight += int(c.Parts[1].Next.Size)
			}
		}
	}})
	return e
}

func stateOf(t expect.T, e *systems.Engine) []byte {
	t.Helper()
	var state bytes.Buffer
	expect.NoError(t, e.WriteState(&state))
	return state.Bytes()
}

func read(e *systems.Engine, state []byte) error { return e.ReadState(bytes.NewReader(state)) }

func TestAnEngineWithNoSceneGoesOnBitForBit(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		from := newHarbour(systems.WithSeed(rapid.Uint64().Draw(t, "seed")))
		from.Advance(time.Duration(rapid.IntRange(0, 30).Draw(t, "frames")) * stateStep)
		to := newHarbour()
		to.Advance(time.Duration(rapid.IntRange(0, 3).Draw(t, "the receiver's frames")) * 5 * stateStep)
		state := stateOf(t, from)
		expect.NoError(t, read(to, state))
		difference, err := systems.Diff(bytes.NewReader(state), bytes.NewReader(stateOf(t, to)))
		expect.NoError(t, err)
		expect.Same(t, difference, nil)
		for range 12 {
			expect.Equal(t, to.Hash(), from.Hash())
			from.Step(stateStep)
			to.Step(stateStep)
		}
	})
}

func busyHarbour(t *testing.T) (*systems.Engine, []byte) {
	e := newHarbour()
	e.Advance(20 * stateStep)
	return e, stateOf(t, e)
}

func TestACutDamagedOversizedOrForeignStateChangesNothing(t *testing.T) {
	_, state := busyHarbour(t)
	e := newHarbour()
	e.Advance(3 * stateStep)
	before := stateOf(t, e)
	changed := func(at int, to ...byte) []byte { return slices.Replace(slices.Clone(state), at, at+len(to), to...) }

	for length := 0; length < len(state); length += 1 + length/7 {
		err := read(e, state[:length])
		expect.Error(t, err, "cut off")
		expect.Equal(t, errors.Is(err, io.ErrUnexpectedEOF), true)
	}
	for at := 20; at < len(state); at += 97 {
		expect.Error(t, read(e, changed(at, state[at]^4)), "checksum")
	}
	expect.Error(t, read(e, []byte(`{"format": "facet-scene"}`)), "not a state")
	expect.Error(t, read(e, changed(8, 2)), "version 2", "version 1")
	expect.Error(t, read(e, changed(12, binary.LittleEndian.AppendUint64(nil, 1<<40)...)), "512 MiB")
	expect.Equal(t, bytes.Equal(stateOf(t, e), before), true)

	expect.Error(t, read(systems.NewEngine(), state), "cargo", "WithType")
	expect.Error(t, read(newHarbour(systems.WithFixedStep(time.Millisecond)), state), "WithFixedStep")
}

func allocatedBy(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestForgedStatesTakeBoundedMemoryAndDoNoHarm(t *testing.T) {
	_, state := busyHarbour(t)
	claimsMuch := slices.Replace(slices.Clone(state), 12, 20, binary.LittleEndian.AppendUint64(nil, 500<<20)...)
	expect.Less(t, allocatedBy(func() { expect.Error(t, read(newHarbour(), claimsMuch), "cut off") }), 2<<20)

	random := rand.New(rand.NewPCG(1, 9))
	forger := forge.New(t, state)
	body := forge.Body(t, state)
	accepted := 0
	for i := range 1500 {
		forged := forger.Next(random)
		if i%2 == 0 {
			// The lists of types and blocks come first.
			spoiled := slices.Clone(body)
			spoiled[random.IntN(len(body)/2)] = byte(random.Uint32())
			forged = forge.Seal(spoiled)
		}
		// It lacks the harbour's systems, which would panic over their own nil pointers.
		e := systems.NewEngine(systems.WithType[cargo](), systems.WithType[marked](), systems.WithType[dropped](), systems.WithType[ledger]())
		var err error
		expect.Less(t, allocatedBy(func() { err = read(e, forged) }), uint64(20<<20+80*len(forged)))
		if err == nil {
			accepted++
			e.Advance(3 * stateStep)
		}
	}
	expect.Between(t, accepted, 100, 1400)
}

func TestReadStateLeavesWhatFollowsInTheStream(t *testing.T) {
	from, state := busyHarbour(t)
	stream := bytes.NewBuffer(slices.Concat(state, []byte("next")))
	to := newHarbour()
	expect.NoError(t, to.ReadState(stream))
	expect.Equal(t, []any{to.Hash(), stream.String()}, []any{from.Hash(), "next"})
}

type (
	ammo    struct{ Left int }
	newAmmo struct {
		Kind string
		Left int
	}
	weather struct{ Wind int }
)

func (a *newAmmo) CheckState() error {
	if a.Left < 0 {
		return errors.New("it has less than none")
	}
	return nil
}

func TestAStateOpensInAProgramThatHasGainedTypesAndFields(t *testing.T) {
	old := systems.NewEngine()
	gun := old.World().Spawn(ammo{6})
	e := systems.NewEngine(systems.WithType[newAmmo]("Ammo", "systems_test.ammo"))
	added := ecs.SetResource(e.World(), weather{3})
	expect.NoError(t, read(e, stateOf(t, old)))
	expect.Equal(t, []any{*ecs.Get[newAmmo](e.World(), gun), added.Wind}, []any{newAmmo{Left: 6}, 3})

	ecs.Set(old.World(), gun, ammo{-1})
	expect.Error(t, read(e, stateOf(t, old)), gun.String(), "less than none")
	ecs.Set(e.World(), gun, newAmmo{Left: -1})
	expect.Error(t, e.WriteState(io.Discard), "ReadState would refuse", "less than none")
}

type trail struct {
	Points []int
	Draw   func()
}

func TestLocalComponentsResourcesAndEventsStayAsTheyAre(t *testing.T) {
	build := func(n int) (*systems.Engine, ecs.Entity, ecs.Receiver[dropped]) {
		e := systems.NewEngine(systems.WithLocal[trail](), systems.WithLocal[weather](), systems.WithLocal[dropped]())
		ecs.SetResource(e.World(), weather{n})
		e.World().Spawn(trail{Points: []int{-1}})
		drops := ecs.NewReceiver[dropped](e.World())
		for range n {
			ecs.NewSender[dropped](e.World()).Send(dropped{})
		}
		return e, e.World().Spawn(trail{Points: []int{n}, Draw: func() {}}), drops
	}
	e, ball, drops := build(1)
	w := e.World()
	var snapshot systems.Snapshot
	expect.NoError(t, e.Snapshot(&snapshot))
	hash := e.Hash()
	first := ecs.Entity(1 << 32)
	w.Despawn(first) // That moves the ball's row.
	ecs.Get[trail](w, ball).Points = []int{5}
	ecs.Resource[weather](w).Wind = 5
	ecs.NewSender[dropped](w).Send(dropped{})
	expect.NoError(t, e.Restore(&snapshot))
	expect.Equal(t, []any{ecs.Get[trail](w, ball).Points, ecs.Get[trail](w, first).Points}, []any{[]int{5}, []int{-1}})
	expect.Equal(t, []any{e.Hash(), ecs.Resource[weather](w).Wind, drops.Len()}, []any{hash, 5, 2})

	other, _, otherDrops := build(3)
	expect.Equal(t, other.Hash(), hash)
	expect.NoError(t, read(other, stateOf(t, e)))
	expect.Equal(t, []any{ecs.Get[trail](other.World(), ball).Points, ecs.Resource[weather](other.World()).Wind, otherDrops.Len()}, []any{[]int{3}, 3, 3})
}

func TestTheLocalTagIsRefusedOutsideScripts(t *testing.T) {
	type wrong struct {
		Drawn int `state:"local"`
	}
	e := systems.NewEngine()
	e.World().Spawn(wrong{})
	expect.Error(t, e.Snapshot(new(systems.Snapshot)), "Drawn", "WithLocal")
	expect.Error(t, e.WriteState(io.Discard), "Drawn", "WithLocal")
	expect.Panic(t, func() { systems.WithLocal[systems.Clock]() }, "cannot be local")
}

func TestLocalInputWaitsForTheFirstNewFrame(t *testing.T) {
	e := systems.NewEngine(systems.WithLocal[input.State]())
	keys := input.Of(e.World())
	var seen []bool
	e.Add(systems.Update, ecs.System{Name: "read", Run: func(*ecs.Context) { seen = append(seen, e.Rerunning(), keys.JustPressed(input.KeyW)) }})
	var snapshot systems.Snapshot
	expect.NoError(t, e.Snapshot(&snapshot))
	e.Step(stateStep)
	keys.Press(input.KeyW)
	expect.NoError(t, e.Restore(&snapshot))
	e.Advance(2 * stateStep)
	expect.Equal(t, seen, []bool{false, false, true, false, false, true})

	e.Advance(4 * time.Second)
	expect.NoError(t, e.Restore(&snapshot))
	e.Step(stateStep)
	expect.Equal(t, e.Rerunning(), false)
}

func TestDiffGoesFromValuesToTheOrderOfRows(t *testing.T) {
	diff := func(change func(w *ecs.World, first, second ecs.Entity)) string {
		var states [2]io.Reader
		for i := range states {
			e := systems.NewEngine()
			w := e.World()
			ecs.SetResource(w, weather{1})
			first := w.Spawn(cargo{Parts: []*part{{Next: &part{}}}, Labels: map[string]any{"to": "Oslo"}})
			second := w.Spawn(cargo{})
			ecs.Set(w, second, marked{})
			ecs.Remove[marked](w, second)
			if i == 1 {
				change(w, first, second)
			}
			states[i] = bytes.NewReader(stateOf(t, e))
		}
		found, err := systems.Diff(states[0], states[1])
		expect.NoError(t, err)
		return found.String()
	}
	for want, change := range map[string]func(w *ecs.World, first, second ecs.Entity){
		"entity(0.1), systems_test.cargo, Parts[0].Next.Size: 0 in the first state, and 1.5 in the second": func(w *ecs.World, first, second ecs.Entity) {
			ecs.Get[cargo](w, second).weight = 1
			ecs.Get[cargo](w, first).Parts[0].Next.Size = 1.5
		},
		`entity(0.1), systems_test.cargo, Labels[0].Value: "Oslo" in the first state, and "Rome" in the second`: func(w *ecs.World, first, _ ecs.Entity) {
			ecs.Get[cargo](w, first).Labels["to"] = "Rome"
		},
		"entity(1.1), systems_test.marked: missing in the first state, and present in the second": func(w *ecs.World, _, second ecs.Entity) {
			ecs.Set(w, second, marked{})
		},
		"entity(1.1): present in the first state, and missing in the second": func(w *ecs.World, _, second ecs.Entity) { w.Despawn(second) },
		"systems_test.weather, Wind: 1 in the first state, and -4 in the second": func(w *ecs.World, _, _ ecs.Entity) {
			ecs.Resource[weather](w).Wind = -4
		},
		"the order of rows: entity(0.1) in the first state, and entity(1.1) in the second": func(w *ecs.World, first, _ ecs.Entity) {
			ecs.Set(w, first, marked{})
			ecs.Remove[marked](w, first)
		},
	} {
		expect.Equal(t, diff(change), want)
	}
}
