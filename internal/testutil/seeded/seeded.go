// Package seeded runs property tests from a fixed seed, so that a run can be repeated.
package seeded

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check is rapid.Check with a fixed seed. Pass -rapid.seed and -rapid.checks to go test to explore further.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		set(t, "rapid.seed", "1")
	}
	set(t, "rapid.nofailfile", "true")
	set(t, "rapid.shrinktime", "5s")
	rapid.Check(t, property)
}

func set(t *testing.T, name, value string) {
	if err := flag.Set(name, value); err != nil {
		t.Fatal(err)
	}
}
