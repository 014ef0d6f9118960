package asset

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
)

// checkModel fails unless the model keeps every promise that its types' comments make.
func checkModel(t expect.T, m *Model) {
	t.Helper()
	c := checker{t, m}
	c.that(slices.Contains(m.Scenes, m), "it is among its scenes")
	c.nodes()
	for _, skin := range m.Skins {
		c.that(len(skin.Joints) > 0 && len(skin.Joints) == len(skin.InverseBinds), "each joint has a matrix")
		for i, joint := range skin.Joints {
			c.that(c.isNode(joint) && finite(skin.InverseBinds[i][:]...), "joints are nodes, with finite matrices")
		}
	}
	for _, scene := range m.Scenes {
		c.that(slices.IsSortedFunc(scene.Parts, func(a, b Part) int { return a.Node - b.Node }), "a node's parts are side by side")
		for _, part := range scene.Parts {
			c.part(part)
			c.material(part.Material)
		}
	}
	for _, clip := range m.Clips {
		c.clip(clip)
	}
	for _, view := range m.Cameras {
		c.that(c.isNode(view.Node) && (view.FieldOfView > 0) != (view.Height > 0) && (view.Far == 0 || view.Far > view.Near), "a camera shows something")
	}
}

type checker struct {
	t expect.T
	*Model
}

func (c checker) that(holds bool, promise string) {
	if !holds {
		c.t.Helper()
		c.t.Fatalf("%s breaks the promise that %s", c.Path, promise)
	}
}

func (c checker) isNode(i int) bool { return 0 <= i && i < len(c.Nodes) }

func isUnit(length float32) bool { return math.Abs(float64(length)-1) < 1e-5 }

func (c checker) nodes() {
	rest := c.Rest
	n := len(c.Nodes)
	c.that(len(rest.Positions) == n && len(rest.Rotations) == n && len(rest.Scales) == n, "the pose covers the nodes")
	c.that(len(rest.Weights) == len(c.MorphNames) && finite(rest.Weights...), "weights are finite and named")
	for i, node := range c.Nodes {
		c.that(-1 <= node.Parent && node.Parent < i, "parents come first")
		c.that(finite(node.Rest[:]...) && finite(rest.Positions[i][:]...) && finite(rest.Scales[i][:]...), "transforms are finite")
		c.that(isUnit(rest.Rotations[i].Len()), "rotations have unit length")
		c.that(node.FirstWeight+node.WeightCount <= len(rest.Weights), "a node's weights are in the pose")
	}
}

func (c checker) part(part Part) {
	d := part.Mesh.Data()
	expect.NoError(c.t, d.check())
	c.that(c.isNode(part.Node) && (len(d.Morphs) == 0 || len(d.Morphs) == c.Nodes[part.Node].WeightCount), "each morph has a weight")
	if part.Skin == -1 {
		return
	}
	c.that(len(d.Influences[0]) > 0, "a skinned part has influences")
	for _, influence := range slices.Concat(d.Influences[0], d.Influences[1]) {
		c.that(int(slices.Max(influence.Joints[:])) < len(c.Skins[part.Skin].Joints), "joint numbers are in the skin")
	}
}

func (c checker) material(m *Material) {
	c.that(m != nil && finite(m.Emissive[:]...) && finite(m.NormalStrength, m.AlphaCutoff), "a part has a finite material")
	for _, x := range append(m.Color[:], m.Transparency, m.Metallic, m.Gloss, m.OcclusionStrength) {
		c.that(0 <= x && x <= 1, "factors are from 0 to 1")
	}
	for _, use := range []Map{m.ColorMap, m.EmissiveMap, m.MetallicRoughnessMap, m.NormalMap, m.OcclusionMap} {
		c.that(use.UVSet == 0 || use.UVSet == 1, "a map uses one of two sets")
		if use.Texture != nil {
			pixels := use.Texture.Image()
			c.that(len(pixels.Pix) > 0 && len(pixels.Pix) == 4*pixels.Rect.Max.X*pixels.Rect.Max.Y, "pixels are packed")
		}
	}
}

func (c checker) clip(clip Clip) {
	moved := map[[2]int]bool{}
	timelines := map[string]bool{}
	var latest float32
	for i, track := range clip.Tracks {
		target := [2]int{track.Node, int(track.Property)}
		c.that(c.isNode(track.Node) && !moved[target], "no two tracks move the same thing")
		moved[target] = true
		c.that(track.Property == Weights || c.Nodes[track.Node].Skewed == nil, "a moved node is not skewed")
		c.that(len(track.Times) > 0 && slices.IsSorted(track.Times) && finite(track.Times...), "times never fall")
		if i == 0 || &track.Times[0] != &clip.Tracks[i-1].Times[0] {
			c.that(!timelines[fmt.Sprint(track.Times)], "equal times are shared, and side by side")
			timelines[fmt.Sprint(track.Times)] = true
		}
		latest = max(latest, track.Times[len(track.Times)-1])

		width := [...]int{Position: 3, Rotation: 4, Scale: 3, Weights: c.Nodes[track.Node].WeightCount}[track.Property]
		if track.Interpolation == CubicSpline {
			width *= 3
		}
		c.that(width > 0 && len(track.Values) == width*len(track.Times) && finite(track.Values...), "each key has a finite value")
		if track.Property == Rotation && track.Interpolation != CubicSpline {
			c.that(!slices.ContainsFunc(asVectors[mgl32.Vec4](track.Values), func(q mgl32.Vec4) bool { return !isUnit(q.Len()) }), "rotation keys have unit length")
		}
	}
	c.that(clip.Duration == latest, "a clip lasts until its last key")
}
