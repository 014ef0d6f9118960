package asset

import (
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
)

func TestPublicSamplesAgreeWithThreeJS(t *testing.T) {
	samples.Each(t, func(t *testing.T, path string, want samples.Expected) {
		m, err := LoadModel(path)
		if !want.Loads {
			expect.Error(t, err, append(want.ExtensionsRequired, path, "without mesh compression")...)
			return
		}
		expect.NoError(t, err)
		checkModel(t, m)

		counts, vertices := totals(m)
		expect.Equal(t, counts, [3]int{Triangles: want.Triangles, Lines: want.Lines, Points: want.Points})
		expect.Equal(t, vertices, want.Vertices)
		expect.Equal(t, len(m.Cameras), want.Cameras)
		expect.Equal(t, len(m.Rest.Weights) > 0, want.HasMorphTargets)

		expect.Equal(t, slices.Index(m.Scenes, m), want.Scene)
		expect.Equal(t, len(m.Scenes), max(1, len(want.Scenes)))
		for i, scene := range want.Scenes {
			counts, _ := totals(m.Scenes[i])
			expect.Equal(t, counts[Triangles], scene.Triangles)
		}

		var sizes, joints []int
		for _, skin := range m.Skins {
			sizes = append(sizes, len(skin.Joints))
			joints = append(joints, skin.Joints...)
		}
		slices.Sort(joints)
		expect.Equal(t, sizes, want.SkinJoints)
		expect.Equal(t, len(slices.Compact(joints)), want.Joints)

		expect.Equal(t, len(m.Clips), len(want.Clips))
		for i, clip := range want.Clips {
			expect.Equal(t, m.Clips[i].Name, clip.Name)
			expect.Near(t, []float32{m.Clips[i].Duration}, []float32{clip.Duration}, 1e-5)
		}
	})
}

func totals(m *Model) (byTopology [3]int, vertices int) {
	for _, part := range m.Parts {
		byTopology[part.Mesh.Data().Topology] += part.Mesh.Count()
		vertices += len(part.Mesh.Data().Positions)
	}
	return byTopology, vertices
}
