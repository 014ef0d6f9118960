// Package expect holds the assertions that the project's tests share.
package expect

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"
)

// T is the part of testing.T, and of rapid.T, that the assertions need.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Equal fails the test unless got and want are deeply equal. Empty and nil slices count as equal.
func Equal[V any](t T, got, want V) {
	t.Helper()
	g := reflect.ValueOf(&got).Elem()
	w := reflect.ValueOf(&want).Elem()
	if g.Kind() == reflect.Slice && g.Len() == 0 && w.Len() == 0 {
		return
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %v\nwant %v", got, want)
	}
}

// Same fails the test unless got == want, which for pointers means the same address.
func Same[V comparable](t T, got, want V) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want the very same %v", got, want)
	}
}

// Near fails the test unless each element of got is within tolerance of want's.
func Near(t T, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Fatalf("got  %v\nwant %v, within %g", got, want, tolerance)
		}
	}
}

// NoError fails the test if err is not nil.
func NoError(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("unexpected error: %v", err)
	}
}

// Error fails the test unless err is an error that mentions every part.
func Error(t T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want one that mentions %q", parts)
		return
	}
	Mentions(t, err.Error(), parts...)
}

// Panic fails the test unless call panics with a message that mentions every part.
func Panic(t T, call func(), parts ...string) {
	t.Helper()
	var value any
	func() {
		defer func() { value = recover() }()
		call()
	}()
	if value == nil {
		t.Fatalf("got no panic, want one that mentions %q", parts)
	}
	Mentions(t, fmt.Sprint(value), parts...)
}

// Mentions fails the test unless text contains every part.
func Mentions(t T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q does not mention %q", text, part)
		}
	}
}

// NoAllocations fails if run allocates, on average over some runs. The count is the whole process's, and the runtime
// adds to it now and then, as when it starts a thread. So only a count that comes back twice more is run's own.
func NoAllocations(t T, runs int, run func()) {
	t.Helper()
	var count float64
	for range 3 {
		count = testing.AllocsPerRun(runs, run)
		if count == 0 {
			return
		}
	}
	t.Fatalf("a run makes %v allocations, and should make none", count)
}

// Goroutines fails if more than most are left. It waits, since one that has finished its work may have yet to return.
func Goroutines(t T, most int) {
	t.Helper()
	for giveUp := time.Now().Add(time.Minute); runtime.NumGoroutine() > most; time.Sleep(time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("%d goroutines are left, and at most %d should be", runtime.NumGoroutine(), most)
		}
	}
}
