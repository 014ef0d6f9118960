package main

import (
	"os"
	"testing"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestCommittedFilesAreUpToDateAndLoad(t *testing.T) {
	expect.NoError(t, sources().Compare(os.DirFS(folder)))
}

func load(t *testing.T, name string) *asset.Model {
	t.Helper()
	model, err := asset.LoadModel(folder + "/models/" + name + ".glb")
	expect.NoError(t, err)
	return model
}
