package facade_test

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

// rampMap is 4 metres square, and rises from 0 to 3 along X.
func rampMap() *asset.HeightMap {
	heightMap, _ := asset.NewHeightMap(asset.HeightMapData{Columns: 2, Rows: 2, Spacing: 4, Heights: []float32{0, 3, 0, 3}})
	return heightMap
}

func TestTerrainAnswersInWorldSpace(t *testing.T) {
	scene := facade.NewScene()
	prefab := facade.NewPrefab(func(s *facade.Scene) *facade.GameObject {
		return s.NewGameObject("Hill", facade.NewTerrain(rampMap(), nil))
	})
	o := scene.Instantiate(prefab, facade.Placement{Position: mgl32.Vec3{10, 1, 0}})
	o.GetTransform().SetScale(mgl32.Vec3{2, 2, 1})
	o.SetLayerIndex(3)
	terrain := o.GetTerrain()
	height, _ := terrain.GetHeightAt(12, 1)
	normal, _ := terrain.GetNormalAt(12, 1)
	expect.Near(t, append(normal[:], height), []float32{-0.6, 0.8, 0, 5.5}, 1e-5)
	_, inside := terrain.GetHeightAt(12, 2.1)
	expect.Equal(t, inside, false)

	origin := mgl32.Vec3{12, 10, 1}
	down := mgl32.Vec3{0, -2, 0}
	own, _ := terrain.Raycast(origin, down, 5)
	hit, _ := scene.Raycast(origin, down, 5)
	expect.Same(t, hit, own)
	expect.Same(t, hit.Object, o)
	expect.Near(t, []float32{hit.Distance}, []float32{4.5}, 1e-5)
	for _, option := range []facade.QueryOption{facade.ExceptLayers(3), facade.Ignoring(o)} {
		expect.Equal(t, scene.RaycastAll(origin, down, 5, option), nil)
		expect.Equal(t, scene.OverlapSphere(origin, 6, option), nil)
	}
	expect.Panic(t, func() { terrain.SetBounce(2) }, "Terrain.SetBounce", "Hill")
	o.RemoveComponent(terrain)
	expect.Equal(t, scene.RaycastAll(origin, down, 5), nil)
}

type groundLog struct {
	facade.MonoBehaviour
	calls []string
}

func (g *groundLog) OnCollisionEnter(o *facade.GameObject) {
	g.calls = append(g.calls, "enter "+o.GetName())
}
func (g *groundLog) OnCollisionExit(o *facade.GameObject) {
	g.calls = append(g.calls, "exit "+o.GetName())
}

func TestTerrainSendsOneEnterAndOneExit(t *testing.T) {
	scene := facade.NewScene()
	ofHill := &groundLog{}
	ofCrate := &groundLog{}
	hill := scene.NewGameObject("Hill", facade.NewTerrain(rampMap(), nil), ofHill)
	hill.GetTransform().SetScale(mgl32.Vec3{5, 1, 5})
	crate := scene.NewGameObject("Crate",
		facade.NewTransform(mgl32.Vec3{0, 2.2, 0}), facade.NewAABBCollider(mgl32.Vec3{1, 1, 1}), facade.NewRigidbody(), ofCrate)
	scene.Advance(2 * time.Second)
	expect.Equal(t, ofCrate.calls, []string{"enter Hill"})
	expect.Within(t, crate.GetTransform().GetPosition().Y(), 2.075, 0.01) // Its uphill edge is on the slope.
	hill.Destroy()
	scene.Advance(time.Second)
	expect.Equal(t, append(ofHill.calls, ofCrate.calls...), []string{"enter Crate", "exit Crate", "enter Hill", "exit Hill"})
}

func TestTerrainIsSavedByNameOrPath(t *testing.T) {
	var file bytes.Buffer
	expect.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 2, 2))))
	library := asset.NewLibrary(fstest.MapFS{"flat.png": {Data: file.Bytes()}})
	named := rampMap()
	fromFile, err := library.HeightMap("flat.png")
	expect.NoError(t, err)
	options := []facade.Option{facade.WithLibrary(library), facade.WithAsset("ramp", named)}
	scene := facade.NewScene(options...)
	again := facade.NewScene(options...)
	scene.NewGameObject("Named", facade.NewTerrain(named, &asset.Material{Name: "Grass"})).GetTerrain().SetFriction(0)
	scene.NewGameObject("Filed", facade.NewTerrain(fromFile, nil))
	text := saved(t, scene)
	expect.NoError(t, again.Load(strings.NewReader(text)))
	expect.Equal(t, saved(t, again), text)
	expect.Same(t, again.Find("Named").GetTerrain().GetHeightMap(), named)
	expect.Equal(t, again.Find("Named").GetTerrain().GetFriction(), 0)
	expect.Same(t, again.Find("Filed").GetTerrain().GetHeightMap(), fromFile)
	scene.NewGameObject("Unnamed", facade.NewTerrain(rampMap(), nil))
	expect.Error(t, scene.Save(&file), "Unnamed", "WithAsset")
}
