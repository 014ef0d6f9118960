package facade_test

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/internal/testutil/testmodel"
	"pgregory.net/rapid"
)

type latch struct {
	facade.MonoBehaviour
	Speed  float32
	Locked bool
	Handle *facade.GameObject
	Next   *latch
	Drop   *facade.Prefab
	inits  int
}

func (l *latch) Init() { l.inits++ }

// The fixtures must open in every later release. Do not edit them: add new ones.
var (
	//go:embed testdata/house/prefabs/door.json
	doorFile string
	//go:embed testdata/house/prefabs/room.json
	hallFile string
	//go:embed testdata/house/house.json
	houseFile string
	//go:embed testdata/house/save.json
	houseSave string
)

// folder is files on the disk, far from the working directory.
type folder struct {
	*testing.T
	root string
}

func newHouse(t *testing.T) folder {
	f := folder{t, t.TempDir()}
	expect.NoError(t, os.Mkdir(f.path("prefabs"), 0o755))
	f.write("arm.gltf", string(testmodel.File()))
	f.write("prefabs/door.json", doorFile)
	f.write("prefabs/room.json", hallFile)
	f.write("house.json", houseFile)
	return f
}

func (f folder) path(name string) string { return filepath.Join(f.root, name) }

func (f folder) write(name, text string) {
	expect.NoError(f, os.WriteFile(f.path(name), []byte(text), 0o644))
}

// edit replaces pairs of texts in a file, and returns its path.
func (f folder) edit(name string, pairs ...string) string {
	f.Helper()
	text, err := os.ReadFile(f.path(name))
	expect.NoError(f, err)
	f.write(name, replaced(f.T, string(text), pairs...))
	return f.path(name)
}

func replaced(t *testing.T, text string, pairs ...string) string {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		expect.Mentions(t, text, pairs[i])
		text = strings.Replace(text, pairs[i], pairs[i+1], 1)
	}
	return text
}

func latchScene(options ...facade.Option) *facade.Scene {
	return facade.NewScene(append(options, facade.WithScript[*latch]("Latch"))...)
}

func (f folder) open() (*facade.Scene, *facade.File) {
	f.Helper()
	s := latchScene()
	file, err := s.OpenFile(f.path("house.json"))
	expect.NoError(f, err)
	return s, file
}

func objectIn(file *facade.File, id string) *facade.GameObject {
	for _, listed := range file.Objects() {
		if listed.ID == id {
			return listed.Object
		}
	}
	return nil
}

func latchIn(file *facade.File, id string) *latch {
	return facade.GetComponent[*latch](objectIn(file, id))
}

func TestInstancesHaveTheirPrefabsObjectsWithTheirOverrides(t *testing.T) {
	s, file := newHouse(t).open()
	var listed []string
	for _, o := range file.Objects() {
		listed = append(listed, fmt.Sprintf("%s<%s %d %s", o.ID, o.Parent, o.Entry, o.Member))
	}
	expect.Equal(t, listed, []string{
		"Hall< 0 ", "Hall/Front/Handle<Hall/Front 0 Front/Handle", "Hall/Front<Hall 0 Front", "Hall/Back<Hall 0 Back",
		"Cellar< 1 ", "Cellar/Handle<Cellar 1 Handle", "Key<Hall/Front/Handle 2 ", "Rock< 3 ",
	})
	expect.Equal(t, s.World().Len(), 8)

	front := latchIn(file, "Hall/Front")
	back := latchIn(file, "Hall/Back")
	light := front.GetGameObject().GetLight()
	handle := front.Handle.GetTransform()
	expect.Equal(t, []any{front.Speed, front.Locked, front.inits, light.GetRange(), light.GetIntensity()}, []any{float32(1), true, 1, float32(9), float32(2)})
	expect.Near(t, new(handle.GetPosition())[:], []float32{10, 0, -1}, 1e-5)
	expect.Equal(t, handle.GetLocalScale(), mgl32.Vec3{2, 2, 2})
	expect.Within(t, front.GetTransform().GetLocalEulerAngles()[1], math.Pi/2, 1e-5)
	expect.Same(t, back.Next, front)
	expect.Same(t, latchIn(file, "Key").Next, back)
	expect.Equal(t, []bool{back.Handle == nil, back.GetGameObject().GetLight() == nil, latchIn(file, "Cellar") == nil}, []bool{true, true, true})
	expect.Same(t, s.Find("Cellar").GetMeshRenderer().GetMaterial(), s.Find("Front").GetMeshRenderer().GetMaterial())
}

func TestALibraryHasThePrefabsToo(t *testing.T) {
	files := fstest.MapFS{
		"levels/arm.gltf":          {Data: testmodel.File()},
		"levels/house.json":        {Data: []byte(houseFile)},
		"levels/prefabs/door.json": {Data: []byte(doorFile)},
		"levels/prefabs/room.json": {Data: []byte(hallFile)},
	}
	s := latchScene(facade.WithLibrary(asset.NewLibrary(files)))
	file, err := s.OpenFile("levels/house.json")
	expect.NoError(t, err)
	files["levels/prefabs/door.json"].Data = []byte(replaced(t, doorFile, `"Speed": 1`, `"Speed": 4`))
	expect.NoError(t, s.Reload("levels/prefabs/door.json"))
	expect.Equal(t, latchIn(file, "Hall/Back").Speed, 4)
}

func TestEditingAPrefabChangesEveryInstanceAndKeepsTheRest(t *testing.T) {
	house := newHouse(t)
	s, file := house.open()
	front := latchIn(file, "Hall/Front")
	front.Locked = false
	front.GetTransform().SetLocalPosition(mgl32.Vec3{0, 5, 0})
	front.GetGameObject().GetLight().SetColor(mgl32.Vec3{1, 0, 0})
	oak := s.Find("Cellar").GetMeshRenderer().GetMaterial()
	objectIn(file, "Cellar/Handle").OnDestroy()

	expect.NoError(t, s.Reload(house.edit("prefabs/door.json", `"Speed": 1`, `"Speed": 2`, `"Range": 3, "Intensity": 2`, `"Range": 4, "Intensity": 5`,
		`"objects": [`, `"objects": [{"name": "Knocker", "parent": "Door"}, {"name": "Screw", "parent": "Handle"},`, `[1, 0, 0]`, `[3, 0, 0]`)))

	light := front.GetGameObject().GetLight()
	expect.Same(t, latchIn(file, "Hall/Front"), front)
	expect.Equal(t, []any{front.Speed, front.Locked, front.inits}, []any{float32(2), false, 1})
	expect.Equal(t, []any{light.GetRange(), light.GetIntensity(), light.GetColor()}, []any{float32(9), float32(5), mgl32.Vec3{1, 0, 0}})
	expect.Equal(t, []mgl32.Vec3{front.GetTransform().GetLocalPosition(), front.Handle.GetTransform().GetLocalPosition()}, []mgl32.Vec3{{0, 5, 0}, {3, 0, 0}})
	expect.Equal(t, s.Find("Cellar").GetLight().GetRange(), 4)
	expect.Same(t, s.Find("Cellar").GetMeshRenderer().GetMaterial(), oak)
	expect.Equal(t, []int{len(s.FindAll("Knocker")), len(s.FindAll("Handle")), len(s.FindAll("Screw"))}, []int{3, 1, 1})
	expect.Equal(t, front.GetTransform().GetChildren()[0].GetGameObject().GetName(), "Knocker")

	expect.NoError(t, s.Reload(house.edit("prefabs/door.json", `[0.5, 0.3, 0.1]`, `[0, 1, 0]`)))
	expect.Equal(t, s.Find("Cellar").GetMeshRenderer().GetMaterial().Color, mgl32.Vec3{0, 1, 0})
}

func TestReloadingALevelAddsRemovesAndMovesObjects(t *testing.T) {
	house := newHouse(t)
	s, file := house.open()
	key := s.Find("Key")
	s.Physics().SetSleeping(false)
	expect.NoError(t, s.Reload(house.edit("house.json",
		`"objects": [`, `"settings": {"Gravity": [0, -1, 0]}, "objects": [`,
		`"parent": "Hall/Front/Handle", "scripts": [{"type": "Latch", "fields": {"Next": "Hall/Back"}}]`, `"parent": "Tree", "active": false`,
		`, "scripts": [{"type": "Latch", "removed": true}]`, `, "without": ["MeshRenderer"]`,
		`{"name": "Rock", "components": {"Collider": {"Shape": "Sphere", "Radius": 1}}}`, `{"name": "Tree"}`)))

	expect.Same(t, key.GetTransform().GetParent(), s.Find("Tree").GetTransform())
	expect.Equal(t, []bool{key.IsActive(), latchIn(file, "Key") == nil, s.Find("Rock") == nil}, []bool{false, true, true})
	expect.Equal(t, []any{latchIn(file, "Cellar").inits, s.Find("Cellar").GetMeshRenderer() == nil}, []any{1, true})
	expect.Equal(t, []any{s.Physics().Gravity(), s.Physics().Sleeping()}, []any{mgl32.Vec3{0, -1, 0}, false})
}

func TestABrokenFileIsNamedAndTheLastGoodVersionStays(t *testing.T) {
	for name, c := range map[string]struct{ file, from, to, mention string }{
		"half written":         {"prefabs/door.json", "\n]}", "", "door.json: line 9"},
		"an unknown field":     {"prefabs/door.json", `"Speed"`, `"Sped"`, "door.json: line 8"},
		"out of range":         {"house.json", `"Range": 9`, `"Range": -9`, `"Hall/Front"`},
		"contains itself":      {"prefabs/room.json", `"door.json"`, `"room.json"`, "contains itself"},
		"missing":              {"prefabs/room.json", `"door.json"`, `"gate.json"`, "gate.json"},
		"two roots":            {"prefabs/door.json", `"parent": "Door", `, "", "needs one"},
		"an unknown member":    {"house.json", `"Back": {`, `"Bak": {`, `"Back"`},
		"a lost script":        {"house.json", `"without": ["Light"]`, `"scripts": [{"type": "Latch", "removed": true}]`, `"Key"`},
		"a removed parent":     {"house.json", `"Hall/Front/Handle"`, `"Hall/Back/Handle"`, "removed"},
		"a reparented member":  {"house.json", `"without": ["Light"]`, `"parent": "Rock"`, "prefab's own file"},
		"degrees and rotation": {"prefabs/room.json", `"degrees"`, `"rotation": [0, 0, 0, 1], "degrees"`, "one of the two"},
	} {
		t.Run(name, func(t *testing.T) {
			house := newHouse(t)
			s, file := house.open()
			hash := s.Engine().Hash()
			good, err := os.ReadFile(house.path(c.file))
			expect.NoError(t, err)
			expect.Error(t, s.Reload(house.edit(c.file, c.from, c.to)), c.mention)
			expect.Equal(t, []any{s.Engine().Hash(), len(file.Objects())}, []any{hash, 8})
			expect.Error(t, latchScene().LoadFile(house.path("house.json")), c.mention)

			house.write(c.file, string(good))
			expect.NoError(t, s.Reload(house.edit("prefabs/door.json", `"Speed": 1`, `"Speed": 2`)))
			expect.Equal(t, latchIn(file, "Hall/Back").Speed, 2)
		})
	}
}

type tally struct {
	facade.MonoBehaviour
	Counts map[string]int
}

func TestAnUpdateTellsAnEmptyMapFromNone(t *testing.T) {
	const text = `{"format": "facet-scene", "version": 2, "objects": [{"name": "A", "scripts": [{"type": "Tally", "fields": {"Counts": null}}]}]}`
	file, err := facade.NewScene(facade.WithScript[*tally]("Tally")).OpenText("a.json", []byte(text))
	expect.NoError(t, err)
	expect.NoError(t, file.Update([]byte(replaced(t, text, "null", "{}"))))
	expect.Equal(t, facade.GetComponent[*tally](file.Objects()[0].Object).Counts != nil, true)
}

func TestReopeningTakesNewPrefabsAndKeepsThoseThatAreBroken(t *testing.T) {
	house := newHouse(t)
	scene := latchScene()
	file, err := scene.OpenText(house.path("house.json"), []byte(houseFile))
	expect.NoError(t, err)
	count := len(file.Objects())
	first := file.Objects()[0].Object

	house.write("prefabs/door.json", doorFile[:100])
	expect.NoError(t, file.Reopen([]byte(houseFile)))
	expect.Equal(t, first.IsDestroyed(), true)
	expect.Equal(t, len(file.Objects()), count)
	expect.Error(t, errors.Join(file.Problems()...), "door.json")

	expect.Error(t, file.Reopen([]byte("{")), "house.json")
	expect.Equal(t, len(file.Objects()), 0)

	house.write("prefabs/door.json", replaced(t, doorFile, `"objects": [`, `"objects": [{"name": "Bell", "parent": "Door"},`))
	expect.NoError(t, file.Reopen([]byte(houseFile)))
	expect.Equal(t, len(file.Problems()), 0)
	expect.Equal(t, scene.Find("Bell") != nil, true)
}

func TestWhileEditingAReferenceToTheScriptOfAMissingPrefabWaitsForIt(t *testing.T) {
	const text = `{"format": "facet-scene", "version": 2, "relativePaths": true, "objects": [{"name": "Gate", "prefab": "prefabs/late.json"},
		{"name": "Lever", "scripts": [{"type": "Latch", "fields": {"Next": "Gate"}}]}]}`
	house := newHouse(t)
	scene := latchScene()
	scene.SetEditing(true)
	file, err := scene.OpenText(house.path("gate.json"), []byte(text))
	expect.NoError(t, err)
	expect.Error(t, errors.Join(file.Problems()...), "late.json")

	house.write("prefabs/late.json", doorFile)
	expect.NoError(t, scene.Reload(house.path("prefabs/late.json")))
	lever := facade.GetComponent[*latch](scene.Find("Lever"))
	expect.Equal(t, lever.Next.GetGameObject().GetName(), "Gate")
}

func TestPrefabsThatMultiplyAreRefusedBeforeTheyAreMade(t *testing.T) {
	files := fstest.MapFS{"0.json": {Data: []byte(`{"format": "facet-scene", "version": 2, "objects": [{"name": "A"}]}`)}}
	for i := 1; i <= 4; i++ {
		instances := strings.Repeat(fmt.Sprintf(`, {"prefab": "%d.json", "parent": "Root"}`, i-1), 50)
		files[fmt.Sprint(i, ".json")] = &fstest.MapFile{Data: []byte(`{"format": "facet-scene", "version": 2, "objects": [{"id": "Root"}` + instances + `]}`)}
	}
	_, err := latchScene(facade.WithLibrary(asset.NewLibrary(files))).OpenFile("4.json")
	expect.Error(t, err, "2097152")
}

func TestWhileEditingNoHookRunsAndAMissingPrefabLosesNothing(t *testing.T) {
	house := newHouse(t)
	expect.NoError(t, os.Rename(house.path("prefabs/room.json"), house.path("room.bak")))
	s := latchScene()
	s.SetEditing(true)
	file, err := s.OpenText(house.path("house.json"), []byte(houseFile))
	expect.NoError(t, err)
	expect.Error(t, file.Problems()[0], "room.json", "line 2")
	key := latchIn(file, "Key")
	expect.Equal(t, []any{key.GetTransform().GetPosition(), key.Next == nil, key.inits}, []any{mgl32.Vec3{10, 0, 0}, true, 0})

	expect.NoError(t, os.Rename(house.path("room.bak"), house.path("prefabs/room.json")))
	expect.NoError(t, s.Reload(house.path("prefabs/room.json")))
	expect.Equal(t, len(file.Problems()), 0)
	expect.Same(t, key.Next, latchIn(file, "Hall/Back"))

	expect.Error(t, s.Reload(house.edit("prefabs/room.json", "\n]}", "")), "room.json")
	expect.NoError(t, file.Update([]byte(replaced(t, houseFile, `"Range": 9`, `"Range": 7`))))
	expect.Equal(t, []any{objectIn(file, "Hall/Front").GetLight().GetRange(), key.Next.inits}, []any{float32(7), 0})
	s.SetEditing(false)
	expect.Equal(t, []int{key.inits, key.Next.inits}, []int{1, 1})

	file.Close()
	expect.Equal(t, s.World().Len(), 0)
	expect.Error(t, file.Update([]byte(houseFile)), "closed")
}

func TestAFileTellsItsReferencesAndEncodesValuesAsItHasThem(t *testing.T) {
	house := newHouse(t)
	s, file := house.open()
	expect.Equal(t, file.References(), []facade.FileReference{{Offset: strings.Index(houseFile, `"Hall/Back"}`), ID: "Hall/Back"}})
	encode := func(pointer any) string {
		text, err := file.Encode(pointer)
		expect.NoError(t, err)
		return string(text)
	}
	expect.Equal(t, encode(&latchIn(file, "Hall/Front").Handle), `"Hall/Front/Handle"`)
	expect.Equal(t, encode(new(objectIn(file, "Cellar/Handle").GetModelRenderer().GetModel())), `{"file": "arm.gltf"}`)
	expect.Equal(t, encode(new(time.Second)), `"1s"`)
	_, err := file.Encode(new(&asset.Material{}))
	expect.Error(t, err, `"assets"`)
	_, err = file.Encode(new(s.NewGameObject("Stray")))
	expect.Error(t, err, "refers")
}

func TestAPrefabFileIsAFieldByItsPathAndIsReloadedInPlace(t *testing.T) {
	house := newHouse(t)
	house.edit("prefabs/door.json", `"Speed": 1`, `"Speed": 1, "Drop": {"file": "door.json"}`)
	s := latchScene(facade.WithScriptState())
	prefab, err := s.LoadPrefab(house.path("prefabs/door.json"))
	expect.NoError(t, err)
	first := facade.GetComponent[*latch](s.Instantiate(prefab, facade.Placement{}))
	expect.Same(t, first.Drop, prefab)
	expect.Same(t, first.Handle.GetTransform().GetParent(), first.GetTransform())

	expect.Error(t, s.Reload(house.edit("prefabs/door.json", `"Speed": 1`, `"Speed": x`)), "door.json", "line 8")
	expect.NoError(t, s.Reload(house.edit("prefabs/door.json", `"Speed": x`, `"Speed": 6`, `"objects": [`, `"objects": [{"name": "Knocker", "parent": "Door"},`)))
	second := s.Instantiate(prefab, facade.Placement{})
	expect.Equal(t, []any{first.Speed, facade.GetComponent[*latch](second).Speed, len(second.GetTransform().GetChildren())}, []any{float32(1), float32(6), 2})

	var saved bytes.Buffer
	expect.NoError(t, s.Save(&saved))
	loaded := latchScene(facade.WithScriptState())
	expect.NoError(t, loaded.Load(&saved))
	drop := facade.GetComponent[*latch](loaded.Find("Door")).Drop
	expect.Equal(t, facade.GetComponent[*latch](loaded.Instantiate(drop, facade.Placement{})).Speed, 6)
	send(t, s, loaded)
	expect.Same(t, facade.GetComponent[*latch](loaded.Find("Door")).Drop, drop)

	_, err = s.LoadPrefab(house.path("house.json"))
	expect.Error(t, err, "house.json", "needs one")
}

// lookOf has a line for each object.
func lookOf(s *facade.Scene) (names []string) {
	for _, o := range s.FindByLayer(0) {
		line := fmt.Sprint(o.GetName(), o.GetTransform().GetPosition(), o.IsActive(), o.GetLight() != nil, len(o.GetTransform().GetChildren()))
		if script := facade.GetComponent[*latch](o); script != nil {
			line += fmt.Sprint(script.Speed, script.Locked, script.Next != nil, script.Handle != nil)
		}
		names = append(names, line)
	}
	return names
}

func TestASaveLeavesOutTheSceneryThatIsAsTheLevelHasIt(t *testing.T) {
	house := newHouse(t)
	var walls strings.Builder
	for i := range 500 {
		fmt.Fprintf(&walls, `{"name": "Wall", "position": [%d, 0, 9], "components": {"Collider": {"Shape": "Box", "Size": [1, 1, 1]}}},`, i)
	}
	house.edit("house.json", `"objects": [`, `"objects": [`+walls.String())
	s, file := house.open()
	s.Advance(time.Second)
	objectIn(file, "Wall#3").Destroy()
	objectIn(file, "Wall#4").GetTransform().Translate(up)
	objectIn(file, "Wall#5").SetActive(false)
	objectIn(file, "Wall#6").AddComponent(facade.NewLight())
	expect.NoError(t, objectIn(file, "Wall#7").GetTransform().SetParentLocal(objectIn(file, "Wall#8").GetTransform()))
	s.NewGameObject("Hero", &latch{Handle: objectIn(file, "Wall#9")})
	latchIn(file, "Hall/Back").Speed = 8

	for range 2 {
		var saved bytes.Buffer
		expect.NoError(t, s.Save(&saved))
		expect.Equal(t, strings.Count(saved.String(), `"name": "Wall"`), 4)
		next := latchScene()
		expect.NoError(t, next.Load(&saved))
		expect.Equal(t, lookOf(next), lookOf(s))
		expect.Equal(t, facade.GetComponent[*latch](next.Find("Hero")).Handle.GetTransform().GetPosition(), mgl32.Vec3{8, 0, 9})
		s = next
	}

	// The level is open in the scene that has loaded the save.
	expect.NoError(t, s.Reload(house.edit("prefabs/door.json", `"Speed": 1`, `"Speed": 1, "Locked": true`)))
	back := facade.GetComponents[*latch](s.Find("Back"))
	expect.Equal(t, []any{len(back), back[0].Speed, back[0].Locked, len(s.FindAll("Wall"))}, []any{1, float32(8), true, 499})
}

func TestASaveHasSceneryWhoseMaterialHasChanged(t *testing.T) {
	s, _ := newHouse(t).open()
	s.Find("Cellar").GetMeshRenderer().GetMaterial().Gloss = 0.25
	var saved bytes.Buffer
	expect.NoError(t, s.Save(&saved))
	next := latchScene()
	expect.NoError(t, next.Load(&saved))
	expect.Equal(t, next.Find("Cellar").GetMeshRenderer().GetMaterial().Gloss, 0.25)
}

func TestASaveThatRefersToItsLevelOpens(t *testing.T) {
	house := newHouse(t)
	house.write("save.json", houseSave)
	s := latchScene()
	expect.NoError(t, s.LoadFile(house.path("save.json")))
	hero := facade.GetComponent[*latch](s.Find("Hero"))
	expect.Same(t, hero.Next, facade.GetComponent[*latch](s.Find("Front")))
	expect.Equal(t, []any{s.Find("Rock").GetTransform().GetPosition(), s.Find("Cellar") == nil, s.World().Len()}, []any{mgl32.Vec3{4, 0, 0}, true, 7})
}

// A save from Windows must open on the other systems, to which a backslash is part of a name.
func TestASaveHasSlashesInItsPathsOnEverySystem(t *testing.T) {
	house := newHouse(t)
	s, _ := house.open()
	arm := house.path("second arm.gltf")
	house.write("second arm.gltf", string(testmodel.File()))
	s.NewGameObject("Arm", facade.NewModelRenderer(must(asset.LoadModel(arm))))
	var saved strings.Builder
	expect.NoError(t, s.Save(&saved))
	expect.Mentions(t, saved.String(), filepath.ToSlash(arm), filepath.ToSlash(house.path("house.json")))
}

// randomLevel returns a file with some of eight objects, each beneath any that has a lower number.
func randomLevel(t *rapid.T) []byte {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
	var entries, names []string
	for i := range 8 {
		if pick("in", "in", "in", "out") == "out" {
			continue
		}
		name := fmt.Sprintf(`"N%d"`, i)
		other := pick(append([]string{"null"}, names...)...)
		names = append(names, name)
		entries = append(entries, fmt.Sprintf(`{"name": %s, "parent": %s, "position": [%s, 0, 0], "active": %s%s%s%s}`,
			name, other, pick("1", "1", "2"), pick("true", "true", "false"),
			pick("", "", `, "prefab": "prefabs/door.json"`, `, "prefab": "prefabs/room.json", "overrides": {"Front": {"removed": true}}`),
			pick("", "", `, "components": {"Light": {}}`),
			pick("", `, "scripts": [{"type": "Latch"}]`, `, "scripts": [{"type": "Latch", "fields": {"Speed": 3, "Handle": `+other+`}}]`)))
	}
	entries = rapid.Permutation(entries).Draw(t, "order")
	return []byte(`{"format": "facet-scene", "version": 2, "relativePaths": true, "objects": [` + strings.Join(entries, ",") + `]}`)
}

// lookByID has all that randomLevel varies, with the order of siblings.
func lookByID(s *facade.Scene, file *facade.File) (lines []string) {
	ids := map[*facade.GameObject]string{}
	for _, listed := range file.Objects() {
		ids[listed.Object] = listed.ID
	}
	for _, listed := range file.Objects() {
		o := listed.Object
		line := fmt.Sprint(listed.ID, o.GetName(), o.GetTransform().GetPosition(), o.IsActiveInHierarchy(), o.GetLight() != nil, o.GetMeshRenderer() != nil)
		for _, child := range o.GetTransform().GetChildren() {
			line += " " + ids[child.GetGameObject()]
		}
		for _, script := range facade.GetComponents[*latch](o) {
			line += fmt.Sprint(" ", script.Speed, ids[script.Handle], script.Handle == nil, script.Next == nil)
		}
		lines = append(lines, line)
	}
	return append(lines, fmt.Sprint(s.World().Len()))
}

func TestAnUpdatedFileIsAsAFreshLoad(t *testing.T) {
	path := newHouse(t).path("level.json")
	seeded.Check(t, func(t *rapid.T) {
		s := latchScene()
		s.SetEditing(rapid.Bool().Draw(t, "editing"))
		file, err := s.OpenText(path, randomLevel(t))
		expect.NoError(t, err)
		for range 4 {
			text := randomLevel(t)
			expect.NoError(t, file.Update(text))
			fresh := latchScene()
			freshFile, err := fresh.OpenText(path, text)
			expect.NoError(t, err)
			expect.Equal(t, lookByID(s, file), lookByID(fresh, freshFile))
		}
	})
}

// mourner calls a func as it is torn down.
type mourner struct {
	facade.MonoBehaviour
	call func()
}

func (m *mourner) OnDestroy() { m.call() }

func TestTheLastHooksOfAnUpdateSeeTheNewVersionOfTheFile(t *testing.T) {
	text := func(name string) []byte {
		return fmt.Appendf(nil, `{"format": "facet-scene", "version": 2, "objects": [{"name": %q}]}`, name)
	}
	s := facade.NewScene()
	file, err := s.OpenText("level.json", text("Old"))
	expect.NoError(t, err)
	expect.Equal(t, file.Objects()[0].ID, "Old")
	var listed string
	s.Find("Old").AddComponent(&mourner{call: func() {
		listed = file.Objects()[0].ID
		expect.NoError(t, file.Update(text("New")))
	}})
	expect.NoError(t, file.Update(text("New")))
	expect.Equal(t, listed, "New")
	expect.Equal(t, len(s.FindAll("New")), 1)
}
