package main

import (
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestScriptAndSystemMakeTheSameSnow(t *testing.T) {
	wantRecycled, wantHeight, _ := snow(500, false)
	recycled, height, _ := snow(500, true)
	expect.Equal(t, recycled, wantRecycled)
	expect.Equal(t, height, wantHeight)
	expect.Greater(t, recycled, 0)
}
