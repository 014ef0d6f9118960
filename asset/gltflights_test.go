package asset

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
)

// lit puts a light on the character's hand, which is node 1 of the file and node 2 of the model.
func lit(light string) *draft {
	return character().set("extensions/KHR_lights_punctual/lights/0", "%s", light).set("nodes/1/extensions/KHR_lights_punctual/light", "0")
}

func TestLightsHaveTheFilesValuesOrTheNearestThatAreAllowed(t *testing.T) {
	white := mgl32.Vec3{1, 1, 1}
	for source, want := range map[string][]Light{
		`{"type":"directional", "range":3}`:                              {{Node: 2, Color: white, Intensity: 1}},
		`{"type":"point", "intensity":900, "range":3, "color":[2,0,-1]}`: {{Node: 2, Type: PointLight, Color: mgl32.Vec3{1}, Intensity: 900, Range: 3}},
		`{"type":"point", "intensity":1e300, "range":-1}`:                {{Node: 2, Type: PointLight, Color: white, Intensity: math.MaxFloat32}},
		`{"type":"spot", "intensity":0}`:                                 {{Node: 2, Type: SpotLight, Color: white, Angle: math.Pi / 2}},
		`{"type":"spot", "spot":{"outerConeAngle":45}}`:                  {{Node: 2, Type: SpotLight, Color: white, Intensity: 1, Angle: math.Pi}},
		`{"type":"point", "color":[1]}`:                                  nil,
		`{"type":"ambient"}`:                                             nil,
	} {
		expect.Equal(t, lit(source).load(t).Lights, want)
	}
	expect.Equal(t, lit(`{"type":"point"}`).set("nodes/1/extensions/KHR_lights_punctual/light", "1").load(t).Lights, nil)
}

func TestEachSceneKnowsItsNodes(t *testing.T) {
	m := character().load(t)
	expect.Equal(t, m.SceneNodes(), []int{0, 1, 2, 3})
	expect.Equal(t, m.Scenes[1].SceneNodes(), []int{4})
	expect.Equal(t, character().set("scenes", "[{}]").load(t).SceneNodes(), nil)
	expect.Equal(t, character().set("scenes", "null").load(t).SceneNodes(), []int{0, 1, 2, 3, 4})
}
