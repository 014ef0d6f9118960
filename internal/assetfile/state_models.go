package assetfile

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/facet/facet/asset"
)

// This file checks the changed copies of models that a state holds.

// addCopy counts a copy against the limits. It comes before anything that goes through the copy's keys.
func (g *stateGuard) addCopy(stored *storedModel, model, file *asset.Model) error {
	if err := checkAdded(model, file); err != nil {
		return err
	}
	size := len(model.Nodes)
	for _, part := range model.Parts {
		if part.Mesh != nil {
			size += len(part.Mesh.Data().Positions) + len(part.Mesh.Data().Indices)
		}
	}
	if stored.changesMotion() {
		size += keyCount(model.Clips)
	}
	if size > maxCopied-g.copied {
		return fmt.Errorf("the state's copies of models pass the limit of %d vertices, indices and keys in all; "+
			"share one copy, or %s", maxCopied, nameIt)
	}
	g.copied += size
	// Every copy gets these two lists anew, whether its text has them or not.
	return g.spend(1, len(file.Parts)*int(unsafe.Sizeof(asset.Part{}))+len(file.Clips)*int(unsafe.Sizeof(asset.Clip{})))
}

// changesMotion reports whether a copy differs from its file in anything that poses are made from.
func (m *storedModel) changesMotion() bool {
	return m.Nodes != nil || m.Rest != nil || m.MorphNames != nil || m.Skins != nil || m.Clips != nil
}

func keyCount(clips []asset.Clip) (count int) {
	for _, clip := range clips {
		for i := range clip.Tracks {
			count = min(count+len(clip.Tracks[i].Times)+len(clip.Tracks[i].Values), maxCopied+1)
		}
	}
	return count
}

func checkAdded(model, file *asset.Model) error {
	added := max(
		len(model.Nodes)-len(file.Nodes),
		len(model.Parts)-len(file.Parts),
		len(model.Skins)-len(file.Skins),
		jointCount(model)-jointCount(file),
		len(model.Rest.Weights)-len(file.Rest.Weights),
		len(model.Clips)-len(file.Clips),
	)
	if added > maxAdded {
		return fmt.Errorf("it adds %d nodes, parts, skins, joints, morphs or clips to its file, and the limit is %d; %s", added, maxAdded, nameIt)
	}
	const properties = int(asset.Weights) + 1
	for _, clip := range model.Clips {
		if len(clip.Tracks) > properties*len(model.Nodes) {
			return fmt.Errorf("the clip %q has more tracks than there are things to move", clip.Name)
		}
	}
	return nil
}

func jointCount(model *asset.Model) (count int) {
	for _, skin := range model.Skins {
		count += len(skin.Joints)
	}
	return count
}

// checkCopy is checkModel for a state. It leaves out the clips of a copy that moves as its file does.
func checkCopy(stored *storedModel, model *asset.Model) error {
	if !stored.changesMotion() {
		still := *model
		still.Clips = nil
		return checkModel(&still)
	}
	if err := checkModel(model); err != nil {
		return err
	}
	if !poseInRange(model) || !clipsInRange(model.Clips) {
		return fmt.Errorf("its nodes, skins or clips have a number that is not finite or is past %g; %s", maxNumber, nameIt)
	}
	return nil
}

// poseInRange takes a model that has passed checkModel.
func poseInRange(m *asset.Model) bool {
	for i := range m.Nodes {
		node := &m.Nodes[i]
		rotation := &m.Rest.Rotations[i]
		if !inRange(node.Rest[:]...) || node.Skewed != nil && !inRange(node.Skewed[:]...) {
			return false
		}
		if !inRange(m.Rest.Positions[i][:]...) || !inRange(m.Rest.Scales[i][:]...) || !inRange(rotation.V[:]...) || !inRange(rotation.W) {
			return false
		}
	}
	for _, skin := range m.Skins {
		for i := range skin.InverseBinds {
			if !inRange(skin.InverseBinds[i][:]...) {
				return false
			}
		}
	}
	return inRange(m.Rest.Weights...)
}

func clipsInRange(clips []asset.Clip) bool {
	outOfRange := func(track asset.Track) bool { return !inRange(track.Times...) || !inRange(track.Values...) }
	return !slices.ContainsFunc(clips, func(clip asset.Clip) bool {
		return !inRange(clip.Duration) || slices.ContainsFunc(clip.Tracks, outOfRange)
	})
}

func inRange(numbers ...float32) bool {
	return !slices.ContainsFunc(numbers, func(n float32) bool { return !(-maxNumber <= n && n <= maxNumber) })
}
