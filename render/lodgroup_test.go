package render

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/transform"
)

// threeLevels are all a metre across.
var threeLevels = LODGroup{Levels: []LODLevel{
	{Mesh: asset.Sphere(), ScreenHeight: 0.5},
	{Mesh: asset.Cylinder(), ScreenHeight: 0.1},
	{Mesh: asset.Cube(), ScreenHeight: 0.02},
}}

// levelsIn lists which of threeLevels some blocks have.
func levelsIn(blocks []*Block) (levels []int) {
	for _, block := range blocks {
		for _, batch := range block.Batches {
			for i, level := range threeLevels.Levels {
				if level.Mesh == batch.Mesh {
					levels = append(levels, i)
				}
			}
		}
	}
	return levels
}

func TestALevelIsChosenByTheShareOfTheViewsHeight(t *testing.T) {
	w := ecs.NewWorld()
	camera := w.Spawn(Camera{FieldOfView: math.Pi / 2}) // At a distance d it shows 2d metres.
	w.Spawn(Light{Color: white, Intensity: 1, Shadows: true, ShadowDistance: 200})
	e := w.Spawn(threeLevels, transform.Scale{1, 2, 1}, transform.Rotation(spatial.AxisAngle(white, 1)))
	builder := NewBuilder(w)
	for _, c := range []struct {
		distance float32
		levels   []int
	}{{0, []int{0}}, {1.9, []int{0}}, {2.1, []int{1}}, {9.9, []int{1}}, {10.1, []int{2}}, {49, []int{2}}, {51, nil}, {1, []int{0}}} {
		ecs.Set(w, camera, ahead(-c.distance))
		view := builder.Build(64, 64, Quality{Cascades: 1}).Views[0]
		expect.Equal(t, levelsIn(view.Blocks), c.levels)
		for _, cascade := range view.Cascades {
			expect.Equal(t, levelsIn(cascade.Blocks), c.levels)
		}
		expect.Equal(t, builder.Pick(mgl32.Vec2{32, 32}) == e, c.levels != nil)
	}

	w.Spawn(Camera{OrthographicHeight: 10, Overlay: true, Priority: 1}, ahead(-500))
	var everything visibleSet
	builder.culler.add(&everything, cullParams{})
	views := builder.Build(64, 64, Quality{}).Views
	expect.Equal(t, [][]int{levelsIn(views[0].Blocks), levelsIn(views[1].Blocks), levelsIn(everything.blocks)}, [][]int{{0}, {1}, {0}})
}

func TestALevelMayBeAModelAndTheLastMayNeverEnd(t *testing.T) {
	w, builder := stage()
	e := w.Spawn(ahead(3), LODGroup{Levels: []LODLevel{{Model: armModel(), ScreenHeight: 0.2}, {Mesh: asset.Cube()}}})
	expect.Equal(t, len(builder.Build(64, 64, Quality{}).Views[0].Blocks[0].Instances), len(armModel().Parts))
	ecs.Set(w, e, ahead(99))
	expect.Equal(t, distances(builder.Build(64, 64, Quality{})), "[[99]]")
}
