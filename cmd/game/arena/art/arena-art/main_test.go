package main

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"path"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/cmd/game/arena/art"
	"github.com/facet/facet/internal/testutil/expect"
)

// The files are compared as numbers, because some processors fuse a multiply and an add, and so round differently.
func TestCommittedFilesAreUpToDate(t *testing.T) {
	all := sources()
	again := sources()
	committed, err := fs.Glob(art.Files, "*")
	expect.NoError(t, err)
	expect.Equal(t, committed, slices.Sorted(maps.Keys(all)))
	for name, s := range all {
		t.Run(name, func(t *testing.T) {
			fresh, err := s.encode()
			expect.NoError(t, err)
			repeated, err := again[name].encode()
			expect.NoError(t, err)
			expect.Equal(t, bytes.Equal(fresh, repeated), true)

			old, err := art.Files.ReadFile(name)
			expect.NoError(t, err)
			switch path.Ext(name) {
			case ".glb":
				oldNames, oldNumbers := modelContents(t, old)
				names, numbers := modelContents(t, fresh)
				expect.Equal(t, oldNames, names)
				expectClose(t, oldNumbers, numbers, 1e-4)
			case ".png":
				expectClose(t, pixels(t, old), pixels(t, fresh), 1)
			default:
				expectClose(t, words(t, old), words(t, fresh), 1)
			}
		})
	}
}

func expectClose[N uint8 | int16 | float32](t *testing.T, old, fresh []N, tolerance float32) {
	t.Helper()
	if !slices.EqualFunc(old, fresh, func(a, b N) bool { return float32(max(a, b))-float32(min(a, b)) <= tolerance }) {
		t.Error("the file is not what the generator gives: run go generate ./cmd/game/arena/art")
	}
}

func modelContents(t *testing.T, data []byte) (names []string, numbers []float32) {
	model, err := asset.NewLibrary(fstest.MapFS{"a.glb": {Data: data}}).Model("a.glb")
	expect.NoError(t, err)
	mesh := model.Parts[0].Mesh.Data()
	for _, i := range mesh.Indices {
		numbers = append(append(numbers, mesh.Positions[i][:]...), mesh.Colors[i][:]...)
		if influences := mesh.Influences[0]; len(influences) > 0 {
			numbers = append(numbers, float32(influences[i].Joints[0]))
		}
	}
	for _, node := range model.Nodes {
		names = append(names, node.Name)
		numbers = append(numbers, node.Rest[:]...)
	}
	for _, clip := range model.Clips {
		names = append(names, clip.Name)
		for _, track := range clip.Tracks {
			names = append(names, model.Nodes[track.Node].Name)
			numbers = append(append(numbers, track.Times...), track.Values...)
		}
	}
	return names, numbers
}

func pixels(t *testing.T, data []byte) []uint8 {
	picture, err := png.Decode(bytes.NewReader(data))
	expect.NoError(t, err)
	return picture.(*image.NRGBA).Pix
}

func words(t *testing.T, data []byte) []int16 {
	all := make([]int16, len(data)/2)
	_, err := binary.Decode(data, binary.LittleEndian, all)
	expect.NoError(t, err)
	return all
}
