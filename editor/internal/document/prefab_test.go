package document

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/testmodel"
)

func TestMakePrefabOfOneObject(t *testing.T) {
	d := open(t, room)
	path := filepath.Join(d.Folder(), "rooms", "hall.json")
	id, err := d.MakePrefab([]string{"Room"}, path)
	expect.NoError(t, err)
	expect.Equal(t, id, "Room")
	expect.Equal(t, d.Selection(), []string{id})
	expect.Mentions(t, string(d.Text()), `
    {
      "name": "Room",
      "position": [1.0, 2.50, 3],
      "prefab": "rooms/hall.json"
    },`)
	prefab := read(t, path)
	expect.Mentions(t, prefab, `"prefab": "../prefabs/door.json"`, `"Red": {`, "// red")
	expect.Equal(t, strings.Contains(prefab, "Blue") || strings.Contains(prefab, "2.50"), false)
	expect.Same(t, doorOf(t, d, "Guard").Target, objectOf(t, d, "Room/wall"))
	expect.Same(t, doorOf(t, d, "Guard").Tuning.Target, objectOf(t, d, "Room/Gate/Handle/Knob"))

	expect.NoError(t, d.Undo())
	expect.Equal(t, string(d.Text()), room)
}

func TestMakePrefabOfSeveralOverridesTheReferencesThatLeave(t *testing.T) {
	d := open(t, room)
	gate := d.worldMatrix("Gate")
	path := filepath.Join(d.Folder(), "post.json")
	id, err := d.MakePrefab([]string{"Guard", "Gate"}, path)
	expect.NoError(t, err)
	expect.Equal(t, childrenOf(d, "Room"), []string{"wall", id})
	expect.Equal(t, childrenOf(d, id), []string{"post/Gate", "post/Guard"})
	expect.Equal(t, d.worldMatrix("post/Gate"), gate)
	expect.Equal(t, d.worldMatrix("post/Guard"), mgl32.Ident4())
	expect.Same(t, doorOf(t, d, "post/Guard").Target, objectOf(t, d, "wall"))

	second, err := d.PlacePrefab(path, "", poseAt(0, 0, 0))
	expect.NoError(t, err)
	expect.Equal(t, doorOf(t, d, second+"/Guard").Target, nil)
	expect.Same(t, doorOf(t, d, second+"/Guard").Tuning.Target, objectOf(t, d, second+"/Gate/Handle/Knob"))
}

func TestMakePrefabMovesThePathsOfAssetsAlone(t *testing.T) {
	folder := t.TempDir()
	path := writeLevel(t, folder, strings.Replace(sceneOf(
		`{"name": "A", "scripts": [{"type": "Door", "fields": {"File": "prefabs/door.json", "Spawned": {"FILE": "prefabs/door.json"}}}]}`,
	), `"relativePaths": true,`, "", 1))
	d := openPath(t, path, facade.WithLibrary(asset.NewLibrary(os.DirFS(folder))))
	spawned := doorOf(t, d, "A").Spawned
	_, err := d.MakePrefab([]string{"A"}, filepath.Join(folder, "deep", "er", "a.json"))
	expect.NoError(t, err)
	expect.Equal(t, doorOf(t, d, "A").File, "prefabs/door.json")
	expect.Same(t, doorOf(t, d, "A").Spawned, spawned)
}

func TestMakePrefabNeverReplacesAFile(t *testing.T) {
	d := open(t, room)
	for _, name := range []string{"prefabs/door.json", "level.json"} {
		_, err := d.MakePrefab([]string{"wall"}, filepath.Join(d.Folder(), name))
		expect.Error(t, err, name, "choose another")
	}
	_, err := d.MakePrefab([]string{"Gate/Frame"}, filepath.Join(d.Folder(), "frame.json"))
	expect.Error(t, err, "Gate/Frame", "part of a prefab")
	expect.Equal(t, read(t, filepath.Join(d.Folder(), "prefabs/door.json")), doorPrefab)
	expect.Equal(t, string(d.Text()), room)
}

func TestAPrefabThatWouldNotLoadLeavesNoFile(t *testing.T) {
	embedded := asset.NewLibrary(fstest.MapFS{"level.json": {}})
	d := openPath(t, writeLevel(t, t.TempDir(), sceneOf(`{"name": "A"}`)), facade.WithLibrary(embedded))
	path := filepath.Join(d.Folder(), "a.json")
	_, err := d.MakePrefab([]string{"A"}, path)
	expect.Error(t, err, "a.json", "does not exist")
	expect.Equal(t, exists(path) || d.IsDirty(), false)
}

func TestPlacePrefabRefusesABadOneByName(t *testing.T) {
	level := open(t, room)
	folder := filepath.Join(level.Folder(), "prefabs")
	write(t, filepath.Join(folder, "broken.json"), "{\n\"format\": ")
	d := openPath(t, filepath.Join(folder, "handle.json"))
	for name, cause := range map[string]string{
		"handle.json":   "cannot contain itself",
		"door.json":     "contains itself",
		"broken.json":   "line 2",
		"missing.json":  "missing.json",
		"../level.json": "needs one",
	} {
		_, err := d.PlacePrefab(filepath.Join(folder, name), "Handle", poseAt(0, 0, 0))
		expect.Error(t, err, name, cause)
		expect.Equal(t, string(d.Text()), handlePrefab)
		expect.Equal(t, d.File().Problems(), nil)
	}
}

func TestAMissingPrefabLosesNothingToOtherEdits(t *testing.T) {
	const lost = `{"name": "Lost", "prefab": "gone.json", "scripts": [{"type": "Door", "fields": {"Target": "A"}}], "overrides": {"Lid": {"active": false}}}`
	d := open(t, sceneOf(lost, `{"name": "A"}`))
	expect.NoError(t, d.Rename("A", "B"))
	expect.Error(t, d.AddPart("Lost", "Light"), "gone.json")
	expect.Mentions(t, string(d.Text()), lost, `"id": "A"`)
}

func TestPlaceModelGivesSceneryACollider(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "kit", "arm.gltf"), string(testmodel.File()))
	write(t, filepath.Join(folder, "kit", "statue.gltf"), strings.Replace(string(testmodel.File()), `, "skin": 0`, "", 1))
	d := openPath(t, filepath.Join(folder, "levels", "new.json"))
	for name, isScenery := range map[string]bool{"arm": false, "statue": true} {
		id, err := d.PlaceModel(filepath.Join(folder, "kit", name+".gltf"), "", poseAt(0, 0, 0))
		expect.NoError(t, err)
		expect.Equal(t, id, name)
		expect.Equal(t, objectOf(t, d, id).GetModelRenderer() != nil, true)
		expect.Equal(t, objectOf(t, d, id).GetCollider() != nil, isScenery)
	}
	expect.Mentions(t, string(d.Text()), `"Model": {"file": "../kit/statue.gltf"}`, `"Shape": "Mesh"`, `"Static": true`)
	expect.NoError(t, d.AddPart("arm", "Animator"))
	_, err := d.PlaceModel(filepath.Join(folder, "kit", "gone.glb"), "", poseAt(0, 0, 0))
	expect.Error(t, err, "gone.glb")
}

func TestPathsStartFromTheFolderThatTheLibraryHas(t *testing.T) {
	folder := t.TempDir()
	path := writeLevel(t, filepath.Join(folder, "assets", "levels"), room)
	embedded := fstest.MapFS{"assets/levels/prefabs/door.json": {Data: []byte(doorPrefab)}, "assets/levels/prefabs/handle.json": {Data: []byte(handlePrefab)}}
	for want, library := range map[string]*asset.Library{
		"assets/levels/prefabs/door.json": asset.NewLibrary(embedded),
		"levels/prefabs/door.json":        asset.NewLibrary(os.DirFS(filepath.Join(folder, "assets"))),
	} {
		d := openPath(t, path, facade.WithLibrary(library))
		expect.Equal(t, d.File().Problems(), nil)
		door := filepath.Join(d.Folder(), "prefabs", "door.json")
		got, err := d.LoadPath(door)
		expect.NoError(t, err)
		expect.Equal(t, got, want)
		got, err = d.AssetPath(door)
		expect.NoError(t, err)
		expect.Equal(t, got, "prefabs/door.json")
		_, err = d.AssetPath(filepath.Join(filepath.Dir(folder), "far.glb"))
		expect.Error(t, err, "far.glb", "outside the game's library")
	}

	elsewhere := openPath(t, filepath.Join(t.TempDir(), "new.json"), facade.WithLibrary(asset.NewLibrary(embedded)))
	_, err := elsewhere.AssetPath(filepath.Join(elsewhere.Folder(), "a.glb"))
	expect.Error(t, err, "scene file is outside")
}
