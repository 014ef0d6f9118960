package art

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
)

type seconds = map[string]float32

var models = map[string]struct {
	triangles int
	height    float32
	clips     seconds
}{
	"hero":    {700, 1.8, seconds{"Idle": 2, "Run": 0.6, "Attack": 0.5, "Skill": 0.5, "Slam": 0.7, "Death": 1}},
	"imp":     {260, 1.1, seconds{"Idle": 1.2, "Run": 0.45, "Attack": 0.9, "Skill": 0.9, "Death": 0.8}},
	"wolf":    {300, 0.9, seconds{"Idle": 1.6, "Run": 0.45, "Attack": 0.9, "Skill": 1.2, "Death": 0.8}},
	"boss":    {900, 4, seconds{"Idle": 3, "Run": 1.1, "Attack": 1.4, "Skill": 2, "Death": 1.8}},
	"chest":   {200, 0.7, seconds{"Open": 0.5}},
	"pine":    {90, 3.5, nil},
	"oak":     {90, 3.5, nil},
	"rock":    {90, 1.1, nil},
	"bush":    {90, 0.8, nil},
	"flowers": {40, 0.38, nil},
	"pillar":  {200, 2.8, nil},
	"ore":     {90, 0.48, nil},
	"hide":    {120, 0.3, nil},
	"herb":    {90, 0.5, nil},
	"crystal": {90, 0.65, nil},
}

func load(t *testing.T, name string) *asset.Model {
	model, err := asset.NewLibrary(Files).Model(name + ".glb")
	expect.NoError(t, err)
	return model
}

func TestModelsHaveTheirSizesAndClips(t *testing.T) {
	for name, want := range models {
		t.Run(name, func(t *testing.T) {
			model := load(t, name)
			expect.Equal(t, len(model.Parts), 1)
			mesh := model.Parts[0].Mesh
			material := model.Parts[0].Material
			if mesh.Count() >= want.triangles {
				t.Errorf("%d triangles, want under %d", mesh.Count(), want.triangles)
			}
			expect.Equal(t, material.Metallic+material.Gloss, 0)
			expect.Equal(t, len(mesh.Data().Colors), len(mesh.Data().Positions))
			top := mesh.Bounds().Center[1] + mesh.Bounds().HalfSize[1]
			expect.Near(t, []float32{top}, []float32{want.height}, 0.08*float64(want.height))

			expect.Equal(t, len(model.Clips), len(want.clips))
			for _, clip := range model.Clips {
				expect.Near(t, []float32{clip.Duration}, []float32{want.clips[clip.Name]}, 1e-6)
			}
		})
	}
}

func TestHeroHasBonesToAttachTo(t *testing.T) {
	for _, bone := range []string{"Hand.R", "Head"} {
		_, err := load(t, "hero").FindBone(bone)
		expect.NoError(t, err)
	}
}

func TestClipsStayInPlaceAndEndWell(t *testing.T) {
	for _, name := range []string{"hero", "imp", "wolf", "boss"} {
		model := load(t, name)
		root := model.Skins[0].Joints[0]
		for _, clip := range model.Clips {
			t.Run(name+"/"+clip.Name, func(t *testing.T) {
				up := mgl32.Vec3{0, 1, 0}
				for _, track := range clip.Tracks {
					keys := slices.Collect(slices.Chunk(track.Values, len(track.Values)/len(track.Times)))
					last := keys[len(keys)-1]
					if clip.Name != "Death" {
						expect.Near(t, last, keys[0], 1e-6)
					}
					if track.Property == asset.Position {
						rest := model.Rest.Positions[track.Node]
						for _, at := range keys {
							expect.Near(t, []float32{at[0], at[2]}, []float32{rest[0], rest[2]}, 1e-6)
						}
					} else if track.Node == root {
						up = mgl32.Quat{W: last[3], V: mgl32.Vec3(last[:3])}.Rotate(up)
					}
				}
				lying := math.Abs(float64(up[1])) < 0.2
				expect.Equal(t, lying, clip.Name == "Death")
			})
		}
	}
}
