package main

import (
	"testing"

	"github.com/facet/facet/cmd/game/arena/art"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestCommittedFilesAreUpToDate(t *testing.T) {
	expect.NoError(t, sources().Compare(art.Files))
}

func TestEveryRunGivesTheSameBytes(t *testing.T) {
	first, err := sources().Encode()
	expect.NoError(t, err)
	second, err := sources().Encode()
	expect.NoError(t, err)
	expect.Equal(t, first, second)
}
