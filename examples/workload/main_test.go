package main

import (
	"testing"

	"github.com/facet/facet/benchmarks"
)

func TestTheLayoutsAgree(t *testing.T) {
	if err := benchmarks.Check(regenerate, 1000); err != nil {
		t.Fatal(err)
	}
}
