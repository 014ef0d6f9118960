package asset

import (
	"fmt"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
)

// Turned returns a copy of the model with half a turn about Y. A glTF model faces +Z, and the copy faces -Z, as objects look.
func (m *Model) Turned() *Model {
	turned := *m
	turned.HalfTurn = !m.HalfTurn
	turned.Nodes = slices.Clone(m.Nodes)
	for i := range turned.Nodes {
		rest := &turned.Nodes[i].Rest
		for column := range 4 {
			rest[3*column] *= -1
			rest[3*column+2] *= -1
		}
	}
	return &turned
}

// WithClip returns a copy of the model that also has a clip of another model, under a name. Tracks find their bones by name,
// and keep their values, so the two skeletons should be built alike. The error for a bone that the model lacks lists those that it has.
func (m *Model) WithClip(name string, from *Model, clip string) (*Model, error) {
	if from == nil {
		return nil, fmt.Errorf("the model for the clip %q is nil; check the error of asset.LoadModel", clip)
	}
	index, err := from.FindClip(clip)
	if err != nil {
		return nil, err
	}
	added := from.Clips[index]
	tracks := make([]Track, len(added.Tracks))
	for i, track := range added.Tracks {
		track.Node, err = m.matchNode(from, &track)
		if err != nil {
			return nil, fmt.Errorf("the clip %q of %s: %w", clip, from.Path, err)
		}
		isTaken := func(other Track) bool { return other.Node == track.Node && other.Property == track.Property }
		if slices.ContainsFunc(tracks[:i], isTaken) {
			return nil, fmt.Errorf("the clip %q of %s moves two bones named %q; rename one", clip, from.Path, m.Nodes[track.Node].Name)
		}
		tracks[i] = track
	}
	// A scene file names the other file in place of the keys, as long as the list of tracks is that file's own.
	if !slices.EqualFunc(tracks, added.Tracks, func(a, b Track) bool { return a.Node == b.Node }) {
		noteDerived(tracks, &added)
		added.Tracks = tracks
	}
	return m.withClip(name, added)
}

// matchNode returns the node that has the name of the one that a track moves in another model.
func (m *Model) matchNode(from *Model, track *Track) (int, error) {
	theirs := &from.Nodes[track.Node]
	if track.Property != Weights {
		return m.FindBone(theirs.Name)
	}
	node, err := m.FindNode(theirs.Name)
	if err == nil && m.Nodes[node].WeightCount != theirs.WeightCount {
		err = fmt.Errorf("it has %d morphs at %q, where %s has %d", theirs.WeightCount, theirs.Name, m.Path, m.Nodes[node].WeightCount)
	}
	return node, err
}

// WithClipRange returns a copy of the model that also has the part of one of its clips between two times, under a name.
func (m *Model) WithClipRange(name, clip string, start, end float32) (*Model, error) {
	index, err := m.FindClip(clip)
	if err != nil {
		return nil, err
	}
	whole := &m.Clips[index]
	const rounding = 0.01 // This lets the end be given as the duration rounded up.
	if !(start >= 0 && start <= end && end <= whole.Duration+rounding) {
		return nil, fmt.Errorf("the range is from %v to %v s, but the clip %q runs from 0 to %v s", start, end, clip, whole.Duration)
	}
	cut := Clip{Duration: end - start}
	for i := range whole.Tracks {
		track := whole.Tracks[i].cut(start, end)
		if i > 0 && slices.Equal(track.Times, cut.Tracks[i-1].Times) {
			track.Times = cut.Tracks[i-1].Times
		}
		cut.Tracks = append(cut.Tracks, track)
	}
	noteDerived(cut.Tracks, whole, [2]float32{start, end})
	return m.withClip(name, cut)
}

// cut keeps the keys of a range, with its start as time 0. The key just outside each end stays, so the curve is exactly as it was.
func (t Track) cut(start, end float32) Track {
	count := len(t.Times)
	perKey := len(t.Values) / count
	first := max(sort.Search(count, func(i int) bool { return t.Times[i] > start })-1, 0)
	last := min(sort.Search(count, func(i int) bool { return t.Times[i] > end }), count-1)
	t.Values = slices.Clone(t.Values[first*perKey : (last+1)*perKey])
	t.Times = slices.Clone(t.Times[first : last+1])
	for i := range t.Times {
		t.Times[i] -= start
	}
	return t
}

func (m *Model) withClip(name string, clip Clip) (*Model, error) {
	if _, err := m.FindClip(name); err == nil || name == "" {
		return nil, fmt.Errorf("a new clip of %s cannot be called %q; give a name that is not empty, and not taken", m.Path, name)
	}
	clip.Name = name
	with := *m
	with.Clips = append(slices.Clip(m.Clips), clip)
	return &with, nil
}

// Bounds returns the box round the model's vertices in the rest pose, without morphs. It goes through all of them, so keep the result.
func (m *Model) Bounds() Box {
	var bounds boundsBuilder
	for _, part := range m.Parts {
		data := part.Mesh.Data()
		for i, position := range data.Positions {
			if part.Skin < 0 {
				position = m.Nodes[part.Node].Rest.Mul4x1(position.Vec4(1))
			} else {
				position = m.skinAtRest(&m.Skins[part.Skin], data.Influences[:], i, position)
			}
			bounds.add(&position)
		}
	}
	return bounds.box()
}

func (m *Model) skinAtRest(skin *Skin, influences [][]Influence, vertex int, position mgl32.Vec3) (skinned mgl32.Vec3) {
	for _, set := range influences {
		if len(set) == 0 {
			continue
		}
		for i, weight := range set[vertex].Weights {
			if joint := set[vertex].Joints[i]; weight > 0 {
				bound := skin.InverseBinds[joint].Mul4x1(position.Vec4(1))
				skinned = skinned.Add(m.Nodes[skin.Joints[joint]].Rest.Mul4x1(bound.Vec4(1)).Mul(weight))
			}
		}
	}
	return skinned
}
