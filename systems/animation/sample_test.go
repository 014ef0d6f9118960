package animation

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

func TestFoundKeysLieAroundTheTimeAmongUnevenAndRepeatedKeys(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		quarters := rapid.Map(rapid.IntRange(-8, 40), func(n int) float32 { return float32(n) / 4 })
		times := rapid.SliceOfN(quarters, 1, 30).Draw(t, "times")
		time := quarters.Draw(t, "time")
		slices.Sort(times)
		at := findKeys(times, time)
		want := mgl32.Clamp(time, times[0], times[len(times)-1])
		expect.Within(t, times[at.from]+at.fraction*at.seconds, want, 1e-5)
		if at.from != at.to {
			expect.Equal(t, at.to, at.from+1)
			expect.Less(t, time, times[at.to])
		}
	})
}

func TestEachInterpolation(t *testing.T) {
	// The spline is t cubed, from 0 to 2: it leaves flat, and arrives at 8 with a slope of 12.
	for interpolation, c := range map[asset.Interpolation]struct{ values, want []float32 }{
		asset.Step:        {[]float32{0, 8}, []float32{0, 0, 0, 8}},
		asset.Linear:      {[]float32{0, 8}, []float32{0, 2, 6, 8}},
		asset.CubicSpline: {[]float32{99, 0, 0, 12, 8, 99}, []float32{0, 0.125, 3.375, 8}},
	} {
		track := asset.Track{Interpolation: interpolation, Times: []float32{0, 2}, Values: c.values}
		got := make([]float32, 4)
		for i, time := range []float32{-1, 0.5, 1.5, 3} {
			sampleFloats(got[i:i+1], &track, new(findKeys(track.Times, time)))
		}
		expect.Near(t, got, c.want, 1e-5)
	}
}

func TestRotationsTurnEvenlyAndTheShortWay(t *testing.T) {
	for angle := 0.0; angle < 3.1; angle += 0.05 {
		for _, sign := range []float64{1, -1} {
			sin, cos := math.Sincos(angle / 2)
			track := asset.Track{Times: []float32{0, 1}, Values: []float32{0, 0, 0, 1, float32(sign * sin), 0, 0, float32(sign * cos)}}
			var got mgl32.Quat
			sampleRotation(&got, &track, new(findKeys(track.Times, 0.3)))
			sin, cos = math.Sincos(0.3 * angle / 2)
			expect.Near(t, []float32{got.V[0], got.W}, []float32{float32(sin), float32(cos)}, 1e-5)
		}
	}
}

func TestGuessesTakeThePlainestName(t *testing.T) {
	for want, names := range map[string][]string{
		"Idle=Idle Walk=Rig|WalkCycle Run=Running_A Jump=Jump_Full_Long Attack=1H_Melee_Attack": {
			"Jump_Idle", "Idle", "Block_Attack", "1H_Melee_Attack", "Running_Left", "Running_A", "Rig|WalkCycle", "Jump_Full_Long", "Trunk"},
		"Idle= Walk=Walking Run=Standing Run Jump=WalkJump": {"WalkJump", "Walking", "Standing Run"},
		"Idle= Walk=run Run=run":                            {"run"},
		"Idle= Walk=#0 Run=#0":                              {"mixamo.com"},
		"Idle=":                                             nil,
	} {
		var model asset.Model
		for _, name := range names {
			model.Clips = append(model.Clips, asset.Clip{Name: name})
		}
		got := ""
		for _, state := range GuessStates(&model) {
			got += " " + state.Type.String() + "=" + state.Clip
		}
		expect.Equal(t, got[1:], want)
	}
}
