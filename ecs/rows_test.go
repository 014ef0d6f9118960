package ecs

import (
	"math/rand/v2"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// luggage is reachable only through its table row, so a pointer that the collector misses is freed and reused.
type luggage struct {
	Number  int
	Text    string
	List    []int
	Pointer *int
	Nested  [2]struct{ Boxed any }
}

func pack(n int) luggage {
	l := luggage{Number: n, Text: "luggage number " + strconv.Itoa(n), List: []int{n, n, n}, Pointer: &n}
	l.Nested[1].Boxed = [2]int{n, n}
	return l
}

func (l *luggage) intact() bool {
	n := l.Number
	return l.Text == "luggage number "+strconv.Itoa(n) && l.List[0] == n && l.List[2] == n &&
		*l.Pointer == n && l.Nested[1].Boxed == [2]int{n, n}
}

func collectConstantly(t *testing.T) {
	var stop atomic.Bool
	var collector sync.WaitGroup
	collector.Go(func() {
		for !stop.Load() {
			runtime.GC()
		}
	})
	t.Cleanup(func() {
		stop.Store(true)
		collector.Wait()
	})
}

func TestPointersSurviveMovesUnderConstantCollection(t *testing.T) {
	collectConstantly(t)
	w := NewWorld()
	random := rand.New(rand.NewPCG(1, 2))
	entities := make([]Entity, 5000)
	packed := 0
	respawn := func(i int) {
		w.Despawn(entities[i])
		packed++
		entities[i] = w.Spawn(pack(packed))
	}
	for i := range entities {
		respawn(i)
	}
	tagged := w.Query(With[tag](w))
	shuffle := func() {
		for range 2000 {
			switch i := random.IntN(len(entities)); {
			case random.IntN(10) == 0:
				respawn(i)
			case Has[tag](w, entities[i]):
				Remove[tag](w, entities[i])
			default:
				Set(w, entities[i], tag{})
			}
		}
	}
	for start := time.Now(); time.Since(start) < 3*time.Second; {
		shuffle()
		w.Defer(shuffle)
		SetAll(tagged, wide{})
		RemoveAll[wide](tagged)
		for _, e := range entities {
			if l := Get[luggage](w, e); !l.intact() {
				t.Fatalf("%v is corrupt after %v: %+v", e, time.Since(start), *l)
			}
		}
	}
}
