package facade_test

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
	"github.com/facet/facet/render"
)

// roomFile has a door of two parts, a spawn point, lights as Blender exports them, and cameras. The attic is in another scene.
const roomFile = `{
"asset": {"version": "2.0"},
"scenes": [{"nodes": [0, 4, 5, 6, 7]}, {"nodes": [8]}],
"nodes": [
	{"name": "Wall", "mesh": 0, "translation": [0, 0, -4], "scale": [2, 1, 1], "children": [1, 2]},
	{"name": "Door", "mesh": 1, "translation": [1, 0, 0], "rotation": [0, 0.6, 0, 0.8]},
	{"name": "Torch", "translation": [0, 2, 0], "children": [3], "extensions": {"KHR_lights_punctual": {"light": 0}}},
	{"extensions": {"KHR_lights_punctual": {"light": 1}}},
	{"name": "Spawn", "translation": [1, 2, 3]},
	{"name": "Sun", "extensions": {"KHR_lights_punctual": {"light": 2}}},
	{"name": "Eye", "camera": 0, "translation": [0, 0, 5000]},
	{"name": "Map", "camera": 1},
	{"name": "Attic", "mesh": 0, "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}],
"extensions": {"KHR_lights_punctual": {"lights": [
	{"type": "point", "intensity": 54351.41, "color": [1, 0.2140411, 0]},
	{"type": "spot", "intensity": 2145.708, "range": 7, "spot": {"outerConeAngle": 0.25}},
	{"type": "directional", "intensity": 683}]}},
"cameras": [{"perspective": {"yfov": 0.5, "znear": 2}}, {"orthographic": {"xmag": 1, "ymag": 3, "znear": 0, "zfar": 0.05}}],
"materials": [{"name": "Oak"}, {"name": "Iron"}],
"meshes": [
	{"primitives": [{"attributes": {"POSITION": 0}}]},
	{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}, {"attributes": {"POSITION": 0}, "material": 1}]}],
"accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5121, "count": 3}],
"bufferViews": [{"buffer": 0, "byteLength": 9}],
"buffers": [{"byteLength": 9, "uri": "data:,%00%00%00%01%00%00%00%01%00"}]
}`

var wholeLevel = facade.LevelOptions{Lights: true, Cameras: true}

func loadRoom(options facade.LevelOptions) kit {
	k := newKit()
	must(k.LoadLevel("room.gltf", options))
	return k
}

// outline gives the names in a tree.
func outline(o *facade.GameObject) string {
	var children []string
	for _, child := range o.GetTransform().GetChildren() {
		children = append(children, outline(child.GetGameObject()))
	}
	if children == nil {
		return o.GetName()
	}
	return o.GetName() + "(" + strings.Join(children, " ") + ")"
}

// expectLikeModel fails unless the level has an object where each node is, and draws each part once.
func expectLikeModel(t *testing.T, level *facade.GameObject, model *asset.Model) {
	t.Helper()
	nodes := model.SceneNodes()
	parts := 0
	var visit func(o *facade.GameObject)
	visit = func(o *facade.GameObject) {
		if o.GetMeshRenderer() != nil {
			parts++
		}
		for _, child := range o.GetTransform().GetChildren() {
			if !strings.HasPrefix(child.GetGameObject().GetName(), o.GetName()+"/") {
				matrix := child.GetWorldMatrix()
				for column := range 4 {
					got := matrix.Col(column)
					want := model.Nodes[nodes[0]].Rest.Col(column)
					expect.Near(t, got[:3], want[:], 1e-4*float64(1+want.Len()))
				}
				nodes = nodes[1:]
			}
			visit(child.GetGameObject())
		}
	}
	visit(level)
	if remainder := level.GetModelRenderer(); remainder != nil {
		parts += len(remainder.GetModel().Parts)
	}
	expect.Equal(t, len(nodes), 0)
	expect.Equal(t, parts, len(model.Parts))
}

func TestALevelHasAnObjectForEachNodeOfItsScene(t *testing.T) {
	k := loadRoom(facade.LevelOptions{})
	room := must(k.library.Model("room.gltf"))
	expect.Equal(t, outline(k.Find("room")), "room(Wall(Door(Door/2) Torch(#3)) Spawn Sun Eye Map)")
	expectLikeModel(t, k.Find("room"), room)
	expect.Equal(t, k.Find("Spawn").GetTransform().GetPosition(), mgl32.Vec3{1, 2, 3})
	expect.Equal(t, k.Find("Door").GetMeshRenderer().GetMaterial().Name, "Oak")
	expect.Equal(t, k.Find("Door/2").GetMeshRenderer().GetMaterial().Name, "Iron")
	expect.Equal(t, k.Find("Door/2").GetTransform().GetWorldMatrix(), k.Find("Door").GetTransform().GetWorldMatrix())
	expect.Same(t, k.Find("room").GetModelRenderer(), nil)
	expect.Same(t, k.Find("Torch").GetLight(), nil)
	expect.Same(t, k.Find("Eye").GetCamera(), nil)

	expect.Equal(t, outline(k.NewLevelObject("Other", room.Scenes[1], wholeLevel)), "Other(Attic)")
	expectLikeModel(t, k.NewLevelObject("Turned", room.Turned(), wholeLevel), room.Turned())
}

func TestALevelCanBeLoadedDuringAFrame(t *testing.T) {
	k := newKit()
	k.World().Defer(func() { must(k.LoadLevel("room.gltf", wholeLevel)) })
	expectLikeModel(t, k.Find("room"), must(k.library.Model("room.gltf")))
}

func TestALevelsLightsAreConvertedFromLuxAndCandela(t *testing.T) {
	expectLight := func(k kit, name string, want render.Light) {
		t.Helper()
		got := *ecs.Read[render.Light](k.World()).Of(k.Find(name).Entity())
		numbers := func(l render.Light) []float32 { return append(l.Color[:], l.Intensity, l.Range, l.Angle) }
		expect.Near(t, numbers(got), numbers(want), 1e-3)
		expect.Equal(t, got.Type, want.Type)
		expect.Equal(t, got.Shadows, want.Shadows)
	}
	white := mgl32.Vec3{1, 1, 1}
	k := loadRoom(facade.LevelOptions{Lights: true})
	// The torch has 1,000 watts, over a sphere and then over pi. It is down to a hundredth at 50.3 metres.
	expectLight(k, "Torch", render.Light{Type: render.Point, Color: mgl32.Vec3{1, 0.5, 0}, Intensity: 250 / (math.Pi * math.Pi), Range: 50.329})
	expectLight(k, "#3", render.Light{Type: render.Spot, Color: white, Intensity: 1, Range: 7, Angle: 0.5})
	expectLight(k, "Sun", render.Light{Color: white, Intensity: 1 / math.Pi, Shadows: true})
	expect.Same(t, k.Find("Eye").GetCamera(), nil)
	expectLight(loadRoom(facade.LevelOptions{Lights: true, WhiteLux: 100}), "Sun", render.Light{Color: white, Intensity: 6.83, Shadows: true})
}

func TestALevelsCamerasSeeWhatTheFileSays(t *testing.T) {
	k := loadRoom(facade.LevelOptions{Cameras: true})
	cameraOf := func(name string) render.Camera { return *ecs.Read[render.Camera](k.World()).Of(k.Find(name).Entity()) }
	expect.Equal(t, cameraOf("Eye"), render.Camera{FieldOfView: 0.5, Near: 2, Far: 1e30})
	expect.Equal(t, cameraOf("Map"), render.Camera{OrthographicHeight: 6, Near: 0.001, Far: 0.05})
	expect.Same(t, k.Find("Torch").GetLight(), nil)
}

func TestPartsThatAMeshRendererCannotShowStayInAModel(t *testing.T) {
	k := newKit()
	level := k.NewLevelObject("Level", k.painted(), wholeLevel)
	expect.Equal(t, level.GetModelRenderer().GetModel().Parts, k.painted().Parts[1:])
	expect.Same(t, k.Find("Badge").GetMeshRenderer().GetMesh(), k.painted().Parts[0].Mesh)
	expect.Same(t, k.Find("Arm").GetMeshRenderer(), nil)
	expect.Equal(t, len(k.reopened(t).Find("Level").GetModelRenderer().GetModel().Parts), 1)

	for _, change := range []struct {
		old, with string
		parts     int
	}{
		{`"scale": [2, 1, 1]`, `"matrix": [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]`, 3},
		{`{"POSITION": 0}}]}`, `{"POSITION": 0}, "targets": [{"POSITION": 0}]}], "weights": [0.5]}`, 1},
	} {
		files := fstest.MapFS{"room.gltf": {Data: bytes.Replace([]byte(roomFile), []byte(change.old), []byte(change.with), 1)}}
		s := facade.NewScene(facade.WithLibrary(asset.NewLibrary(files)))
		expect.Equal(t, len(must(s.LoadLevel("room.gltf", wholeLevel)).GetModelRenderer().GetModel().Parts), change.parts)
		expect.Same(t, s.Find("Wall").GetMeshRenderer(), nil)
	}
}

func TestALevelIsSavedAsTheGameLeftIt(t *testing.T) {
	k := loadRoom(wholeLevel)
	k.Find("Door").Destroy()
	wall := k.Find("Wall")
	wall.AddComponent(facade.NewMeshCollider(wall.GetMeshRenderer().GetMesh()))
	k.Step(frame)

	again := k.reopened(t)
	expect.Equal(t, outline(again.Find("room")), "room(Wall(Torch(#3)) Spawn Sun Eye Map)")
	expect.Same(t, again.Find("Wall").GetCollider().GetMesh(), must(again.library.Model("room.gltf")).Parts[0].Mesh)
	expect.Equal(t, again.Find("#3").GetLight().GetRange(), 7)
	expect.Equal(t, again.Find("Eye").GetCamera().GetFieldOfView(), 0.5)
}

func TestALevelThatCannotBeMadeSaysWhy(t *testing.T) {
	k := newKit()
	_, err := k.LoadLevel("lost.glb", wholeLevel)
	expect.Error(t, err, "lost.glb")
	expect.Panic(t, func() { k.NewLevelObject("Room", nil, wholeLevel) }, "NewLevelObject", "model is nil")
	expect.Panic(t, func() { loadRoom(facade.LevelOptions{Lights: true, WhiteLux: -1}) }, "LoadLevel", "above 0")
	expect.Panic(t, func() { loadRoom(facade.LevelOptions{WhiteLux: 1}) }, "set Lights")
}

func TestPublicSamplesBecomeLevelsThatSave(t *testing.T) {
	samples.Each(t, func(t *testing.T, path string, want samples.Expected) {
		if !want.Loads {
			return
		}
		s := facade.NewScene()
		level := must(s.LoadLevel(path, wholeLevel))
		model := must(asset.LoadModel(path))
		expectLikeModel(t, level, model)

		again := facade.NewScene()
		expect.NoError(t, again.Load(strings.NewReader(saved(t, s))))
		expectLikeModel(t, again.Find(level.GetName()), model)
		expect.Equal(t, again.World().Query(ecs.Read[render.Camera](again.World())).Count(), want.Cameras)
	})
}
