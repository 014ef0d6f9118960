package assetfile

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/assetfile/loaded"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/systems/animation"
)

// This file has what a state is refused and a scene file is not, because a state comes from the network.
// No limit counts what WithAsset has named.

const (
	// A table may decode to stateBaseBudget bytes, and stateBudgetPerByte more for each of its own.
	stateBaseBudget    = 4 << 20
	stateBudgetPerByte = 64

	// maxCanvasPixels is for all render textures together, and each counts for at least minCanvasPixels.
	maxCanvasPixels = 4096 * 4096
	minCanvasPixels = 128 * 128

	// maxStates is for each set of animation states, whose check takes quadratic time.
	maxStates = 256

	// maxAdded is how many more nodes, parts, skins, joints, morphs or clips a model's copy may have than its file.
	// Each entity that shows the copy pays for them again.
	maxAdded = 256
	// maxCopied counts the vertices, indices and keys of all copies of models together. A copy takes a few bytes to ask for,
	// but its keys are checked again, and a collider builds its triangles again.
	maxCopied = 1 << 25
	// maxNumber bounds a copy's numbers, so that neither the time between two keys nor a vertex at rest can overflow.
	maxNumber = 1e9
)

// nameIt is the way round each of these limits.
const nameIt = "name it with WithAsset"

// stateGuard keeps count of what one state has asked for.
type stateGuard struct {
	decoder      *codec.Decoder
	canvasPixels int
	copied       int
}

// spend takes memory that the decoder does not see from its budget.
func (g *stateGuard) spend(count, size int) error {
	return g.decoder.Budget.Spend(int64(count) * int64(size))
}

// checkSection refuses GLSL, which can hang a driver, and loose clips, which no model has been checked against.
func checkSection(section int) error {
	if section == inlineShaders || section == inlineClips {
		return errors.New("a state cannot hold it; " + nameIt)
	}
	return nil
}

// checkDiskPath keeps a state to the files that the program has chosen, and those beneath the working directory.
// Package asset refuses whatever is not a regular file.
func checkDiskPath(path string) error {
	if filepath.IsLocal(path) {
		return nil
	}
	if absolute, err := filepath.Abs(path); err == nil && loaded.Has(absolute) {
		return nil
	}
	return fmt.Errorf("%q is outside the working directory; load it before ReadState, or give the engine the option WithLibrary", path)
}

func (g *stateGuard) addCanvas(canvas *asset.Canvas) error {
	width, height := canvas.Size()
	g.canvasPixels += max(width*height, minCanvasPixels)
	if g.canvasPixels > maxCanvasPixels {
		return fmt.Errorf("the state's render textures pass the limit of %d pixels in all; %s", maxCanvasPixels, nameIt)
	}
	return nil
}

// addStates charges for what compiling a set of states will take: a search of the model for each bone that is named,
// and a mask or a pose for each motion that has one.
func (g *stateGuard) addStates(model *asset.Model, states []animation.State) error {
	if len(states) > maxStates {
		return fmt.Errorf("its %d states pass the limit of %d; %s", len(states), maxStates, nameIt)
	}
	if model == nil {
		return nil // NewStates refuses that.
	}
	const (
		bytesPerNode   = 44
		bytesPerWeight = 4
	)
	passes := 0
	for _, state := range states {
		passes += len(state.Mask)
		if state.Additive || state.RootMotion != "" {
			passes++
		}
	}
	return g.spend(passes, bytesPerNode*len(model.Nodes)+bytesPerWeight*len(model.Rest.Weights))
}
