package animation

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
)

func TestPosesOfThePublicSamplesAreThoseOfThreeJS(t *testing.T) {
	samples.Each(t, func(t *testing.T, path string, want samples.Expected) {
		model, err := asset.LoadModel(path)
		if !want.Loads {
			expect.Error(t, err, "KHR_draco_mesh_compression")
			return
		}
		expect.NoError(t, err)
		tolerance := 1e-4
		if strings.Contains(path, "SimpleSkin") {
			tolerance = 2e-3 // three.js leaves its keys off unit length
		}
		a := NewAnimator(model)
		comparePose(t, &a, want.Rest, tolerance)
		for i, clip := range want.Clips {
			for _, sample := range clip.Samples {
				expect.NoError(t, a.Play(Motion{Clip: fmt.Sprint("#", i)}))
				a.SetTime(sample.Time)
				comparePose(t, &a, sample.Pose, tolerance)
			}
		}
	})
}

func comparePose(t *testing.T, a *Animator, want samples.Pose, tolerance float64) {
	t.Helper()
	var poser Poser
	poser.Pose(a)
	size := want.Max.Sub(want.Min)
	tolerance *= float64(max(size[0], size[1], size[2]))
	for pose := &want; pose != nil; pose = pose.WithoutMorph {
		var all []mgl32.Vec3
		probed := 0
		for i, part := range a.model.Parts {
			all = poser.AppendVertices(all, part)
			probe, ok := pose.Probes[a.model.Nodes[part.Node].Index]
			firstOfNode := i == 0 || a.model.Parts[i-1].Node != part.Node
			if ok && firstOfNode {
				expect.Near(t, all[len(all)-1][:], probe[:], tolerance)
				probed++
			}
		}
		expect.Equal(t, probed, len(pose.Probes))
		for axis := range 3 {
			low := all[0][axis]
			high := all[0][axis]
			sum := 0.0
			for _, v := range all {
				low = min(low, v[axis])
				high = max(high, v[axis])
				sum += float64(v[axis])
			}
			mean := float32(sum / float64(len(all)))
			expect.Near(t, []float32{low, high, mean}, []float32{pose.Min[axis], pose.Max[axis], pose.Centroid[axis]}, tolerance)
		}
		clear(poser.Weights())
	}
}
